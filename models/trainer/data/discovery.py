"""From a folder or a file to the data set that it holds."""

from pathlib import Path

from models.trainer.data import archive, coco, folders, voc, yolo
from models.trainer.data.dataset import DataError, Dataset, text_of
from models.trainer.data.paths import files_under, listing

ROBOFLOW_NOTES = "README.roboflow.txt"


def read_dataset(path: Path, classifying: bool = False) -> Dataset:
    """Its `problems` are for the caller to refuse or pass over."""
    path = path.expanduser().absolute()
    if not path.exists():
        raise DataError(f"the data set {path} does not exist")
    listing.cache_clear()
    place = archive.unpacked(path) if path.suffix.lower() == ".zip" and path.is_file() else path
    dataset = _from_folder(place, classifying) if place.is_dir() else _from_file(place)
    dataset.stretched = _says_stretched(place)
    if not any(len(example.boxes) for examples in dataset.splits.values() for example in examples):
        dataset.refuse_problems()
        raise DataError(
            f"{path} holds no labelled objects; YOLO labels go beside the images, or in 'labels' beside 'images'"
        )
    return dataset


def _says_stretched(place: Path) -> bool:
    """Roboflow stretches pictures square unless it is told otherwise, and keeps no record of their shape."""
    folders = [place, *place.iterdir()] if place.is_dir() else [place.parent]
    notes = filter(Path.is_file, (folder / ROBOFLOW_NOTES for folder in folders))
    return any(b"(Stretch)" in note.read_bytes() for note in notes)


def _from_file(path: Path) -> Dataset:
    suffix = path.suffix.lower()
    if suffix in (".yaml", ".yml"):
        return yolo.read_yaml(path)
    if suffix == ".data":
        return yolo.read_darknet(path)
    if suffix == ".json" and (table := coco.table_in(path)):
        return coco.read({path: table}, path.parents[path.parent.name.lower() == "annotations"])
    raise DataError(
        f"{path} is not a zip, a data.yaml, a Darknet .data file or COCO JSON; for the rest, give the folder"
    )


def _from_folder(folder: Path, classifying: bool) -> Dataset:
    files = files_under(folder, {".yaml", ".yml", ".data", ".txt", ".names", ".labels", ".json", ".xml"})
    near = sorted(
        (file for file in files if len(file.relative_to(folder).parts) <= 3), key=lambda file: len(file.parts)
    )

    def ending(*suffixes: str) -> list[Path]:
        return [file for file in near if file.suffix.lower() in suffixes]

    for kind in ([f for f in ending(".yaml", ".yml") if "names" in text_of(f).lower()], ending(".data")):
        if nearest := [file for file in kind if len(file.parts) == len(kind[0].parts)]:
            if len(nearest) > 1:
                raise DataError(
                    f"{folder} holds several data sets; give one of {', '.join(map(str, nearest))}"
                )
            return _from_file(nearest[0])
    names = next((file for file in near if file.name.lower() in yolo.NAME_FILES), None)
    xml = [file for file in files if file.suffix.lower() == ".xml"]
    if names and len(xml) < sum(file.suffix.lower() == ".txt" for file in files):
        return yolo.read_folder(folder, names)
    # COCO's own folder has keypoint files, which repeat the people of the instance files.
    jsons = [file for file in ending(".json") if file.name.startswith("instances")] or ending(".json")
    if tables := {file: table for file in jsons if (table := coco.table_in(file))}:
        return coco.read(tables, folder)
    if xml:
        return voc.read(xml, folder)
    if classifying and (dataset := folders.read(folder)):
        return dataset
    raise DataError(
        f"{folder} holds no labels that are known: data.yaml, classes.txt, Darknet .data, COCO JSON or VOC XML"
        + ", nor a folder of pictures for each class" * classifying
    )
