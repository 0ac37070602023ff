"""A classifier's pictures, in a folder for each class: FOLDER/CLASS/, or FOLDER/train/CLASS/ and FOLDER/val/CLASS/."""

from pathlib import Path

from models.trainer.data.dataset import IMAGE_SUFFIXES, SPLIT_WORDS, Dataset, Label
from models.trainer.data.paths import files_under
from models.trainer.data.splitting import hold_out


def read(folder: Path) -> Dataset | None:
    """Each picture is one object. None if the folder is not laid out so."""
    places = {}
    for image in files_under(folder, IMAGE_SUFFIXES):
        *above, _ = image.relative_to(folder).parts
        split = SPLIT_WORDS[above.pop(0).lower()] if above and above[0].lower() in SPLIT_WORDS else "train"
        if not above or above[0].lower() == "images":
            return None
        places[image] = split, above[0]
    names = {name.lower(): name for _, name in places.values()}
    if len(names) < 2:
        return None
    order = sorted(names)
    dataset = Dataset([names[name] for name in order])
    for image, (split, name) in places.items():
        if shape := dataset.measure(image):
            dataset.add(
                split, image, shape, [Label(str(image), order.index(name.lower()), (0, 0, *shape.shown))]
            )
    if set(dataset.splits) == {"train"}:  # held out class by class, so that training loses none whole
        examples, dataset.splits = dataset.splits["train"], {"train": [], "val": []}
        for label in range(len(order)):
            train, val = hold_out([example for example in examples if example.classes[0] == label])
            dataset.splits["train"] += train
            dataset.splits["val"] += val
    return dataset
