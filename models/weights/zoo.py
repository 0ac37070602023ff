"""Models that are known by name, and downloaded from their makers on first use."""

import http.client
import sys
import urllib.request
from pathlib import Path
from typing import NamedTuple

from models import cache
from models.errors import ModelError
from models.model import Family


class Release(NamedTuple):
    url: str
    licence: str
    family: Family
    millions: float  # of parameters, as the makers count them
    score: str  # as they publish it: COCO AP, unless it says otherwise
    trains: bool = True


def _sizes(
    name: str, url: str, licence: str, family: Family, rows: str, trains: bool = True
) -> dict[str, Release]:
    """Each of `rows` is a size, which goes into `name` and `url`, its millions of parameters, and its score."""
    cells = (row.split(maxsplit=2) for row in rows.split(";"))
    return {
        name.format(size.strip("_")): Release(
            url.format(size.strip("_")), licence, family, float(millions), score, trains
        )
        for size, millions, score in cells
    }


REDMON = "https://pjreddie.com/media/files/{}.weights"
ALEXEY = "https://github.com/AlexeyAB/darknet/releases/download/darknet_yolo_{}.weights"
YOLOR = "https://github.com/WongKinYiu/yolor/releases/download/weights/yolor_{}.pt"
YOLOX = "https://github.com/Megvii-BaseDetection/YOLOX/releases/download/0.1.1rc0/yolox_{}.pth"
YOLOV5 = "https://github.com/ultralytics/yolov5/releases/download/v7.0/yolov5{}.pt"
YOLOV6 = "https://github.com/meituan/YOLOv6/releases/download/0.4.0/yolov6{}.pt"
YOLOV7 = "https://github.com/WongKinYiu/yolov7/releases/download/v0.1/yolov7{}.pt"
PADDLE = "https://paddledet.bj.bcebos.com/models/ppyoloe_{}_coco.pdparams"
FREE, APACHE, GPL, AGPL = "public domain", "Apache-2.0", "GPL-3.0", "AGPL-3.0"


def _ultralytics(name: str, tag: str, family: Family, rows: str, trains: bool = True) -> dict[str, Release]:
    url = f"https://github.com/ultralytics/assets/releases/download/{tag}/{name}.pt"
    return _sizes(name, url, AGPL, family, rows, trains)


RELEASES = {
    **_sizes("{}", REDMON, FREE, "yolov1", "yolov1 194.4 63.4 on VOC07"),
    **_sizes("yolov1-{}", REDMON.format("yolov1/{}-yolov1"), FREE, "yolov1", "tiny 27.1 52.7 on VOC07"),
    **_sizes("{}", REDMON, FREE, "yolov2", "yolov2 51.0 48.1 AP50; yolov2-tiny 11.2 23.7 AP50"),
    **_sizes(
        "{}", REDMON, FREE, "yolov3", "yolov3 61.9 31.0; yolov3-tiny 8.85 33.1 AP50; yolov3-spp 63.0 36.2"
    ),
    **_sizes("{}", ALEXEY.format("v3_optimal/{}"), FREE, "yolov4", "yolov4 64.4 43.5"),
    **_sizes("{}", ALEXEY.format("v4_pre/{}"), FREE, "yolov4", "yolov4-tiny 6.06 21.7"),
    **_sizes("{}", ALEXEY.format("v4_pre/{}"), GPL, "scaled-yolov4", "yolov4-csp 52.9 48.7"),
    **_sizes("yolor-{}", YOLOR, GPL, "yolor", "csp 52.9 49.2"),
    **_sizes(
        "yolov5{}", YOLOV5, GPL, "yolov5", "n 1.87 28.0; s 7.2 37.4; m 21.2 45.4; l 46.5 49.0; x 86.7 50.7"
    ),
    **_sizes("yolox-{}", YOLOX, APACHE, "yolox", "nano 0.91 25.8; tiny 5.06 32.8; s 9.0 40.5; m 25.3 46.9"),
    **_sizes("yolox-{}", YOLOX, APACHE, "yolox", "l 54.2 49.7; x 99.1 51.1"),
    **_sizes("yolov6{}", YOLOV6, GPL, "yolov6", "n 4.65 37.5; s 18.5 45.0; m 34.9 50.0; l 59.6 52.8"),
    **_sizes("yolov7{}", YOLOV7, GPL, "yolov7", "-tiny 6.2 37.4; _ 36.9 51.4; x 71.3 53.1"),
    **_sizes(
        "ppyoloe-{}",
        PADDLE.format("crn_{}_300e"),
        APACHE,
        "ppyoloe",
        "s 7.93 43.0; m 23.43 49.0; l 52.2 51.4; x 98.42 52.3",
    ),
    **_sizes(
        "ppyoloe-plus-{}",
        PADDLE.format("plus_crn_{}_80e"),
        APACHE,
        "ppyoloe+",
        "s 7.93 43.7; m 23.43 49.8; l 52.2 52.9; x 98.42 54.7",
    ),
    **_ultralytics(
        "yolov8{}", "v8.1.0", "yolov8", "n 3.16 37.3; s 11.2 44.9; m 25.9 50.2; l 43.7 52.9; x 68.2 53.9"
    ),
    **_ultralytics(
        "yolov8{}-seg",
        "v8.1.0",
        "yolov8",
        "n 3.4 36.7; s 11.8 44.6; m 27.3 49.9; l 46.0 52.3; x 71.8 53.4",
        False,
    ),
    **_ultralytics(
        "yolov8{}-pose",
        "v8.1.0",
        "yolov8",
        "n 3.3 50.4 of poses; s 11.6 60.0 of poses; m 26.4 65.0 of poses",
        False,
    ),
    **_ultralytics(
        "yolov8{}-cls", "v8.2.0", "yolov8", "n 2.7 69.0 top-1; s 6.4 73.8 top-1; m 17.0 76.8 top-1"
    ),
    **_ultralytics(
        "yolo11{}", "v8.3.0", "yolo11", "n 2.6 39.5; s 9.4 47.0; m 20.1 51.5; l 25.3 53.4; x 56.9 54.7"
    ),
    **_ultralytics(
        "yolo26{}", "v8.4.0", "yolo26", "n 2.4 40.9; s 9.5 48.6; m 20.4 53.1; l 24.8 55.0; x 55.7 57.5"
    ),
}


def fetch(name: str) -> Path:
    url, licence, *_ = RELEASES[name]
    # A Darknet file's name is all that tells which standard network it is for.
    path = cache.folder() / (f"{name}.weights" if url.endswith(".weights") else url.rsplit("/", 1)[1])
    if path.exists():
        return path

    from rich import console, progress

    from models.weights import checkpoint

    print(f"Downloading {name} from {url}\nIts makers license it under {licence}.", file=sys.stderr)
    columns = progress.TextColumn(name), progress.BarColumn(), progress.DownloadColumn()
    try:
        with (
            urllib.request.urlopen(url, timeout=30) as response,
            cache.writing(path) as draft,
            progress.Progress(*columns, console=console.Console(stderr=True)) as bar,
        ):
            task = bar.add_task(name, total=response.length)
            with draft.open("wb") as file:
                while block := response.read(1 << 16):
                    bar.advance(task, file.write(block))
            checkpoint.load(draft)  # keeps half a file, or a proxy's sign-in page, out of the cache
    except (OSError, http.client.HTTPException, ModelError) as error:
        cause = f"what arrived cannot be read: {error}" if isinstance(error, ModelError) else error
        raise ModelError(f"cannot download {name} from {url} ({cause}); save that file as {path}") from error
    return path
