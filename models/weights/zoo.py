"""Models that are known by name, and downloaded from their makers on first use."""

import http.client
import sys
import urllib.request
from pathlib import Path
from typing import NamedTuple

from models import cache
from models.errors import ModelError
from models.weights.unpickle import read_checkpoint


class Release(NamedTuple):
    url: str
    licence: str


YOLOX = "https://github.com/Megvii-BaseDetection/YOLOX/releases/download/0.1.1rc0"
YOLOV5 = "https://github.com/ultralytics/yolov5/releases/download/v7.0"
YOLOV8 = "https://github.com/ultralytics/assets/releases/download/v8.1.0"
RELEASES = {
    **{f"yolox-{s}": Release(f"{YOLOX}/yolox_{s}.pth", "Apache-2.0") for s in ("nano", "tiny", *"smlx")},
    **{f"yolov5{s}": Release(f"{YOLOV5}/yolov5{s}.pt", "GPL-3.0") for s in "nsmlx"},
    **{f"yolov8{s}": Release(f"{YOLOV8}/yolov8{s}.pt", "AGPL-3.0") for s in "nsmlx"},
}


def fetch(name: str) -> Path:
    url, licence = RELEASES[name]
    path = cache.folder() / url.rsplit("/", 1)[1]
    if path.exists():
        return path

    from rich import console, progress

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
            read_checkpoint(draft)  # keeps half a file, or a proxy's sign-in page, out of the cache
    except (OSError, http.client.HTTPException, ModelError) as error:
        cause = "what arrived is not a whole checkpoint" if isinstance(error, ModelError) else error
        raise ModelError(f"cannot download {name} from {url} ({cause}); save that file as {path}") from error
    return path
