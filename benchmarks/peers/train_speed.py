"""Runs in the peers' environment: Ultralytics trains with mosaics, and prints its images a second.

    train_speed.py WEIGHTS DATA DEVICE EPOCHS BATCH

It gets its best: a loader for each core, images in memory, fp16, and no determinism, validation or saving.
The first epoch is not timed.
"""

import contextlib
import os
import sys
import time
from pathlib import Path

import ultralytics.data.utils
import ultralytics.engine.trainer
from ultralytics import YOLO

weights, data, device, (epochs, batch) = *sys.argv[1:4], map(int, sys.argv[4:])
ultralytics.data.utils.check_font = lambda *_: None  # it would fetch one, for plots that are not drawn
ultralytics.engine.trainer.check_amp = lambda _: device != "cpu"  # it would fetch a model to try fp16 on
ends = []


def on_epoch_end(trainer):
    ends.append(time.perf_counter())
    if len(ends) == epochs:
        print(len(trainer.train_loader.dataset) * (epochs - 1) / (ends[-1] - ends[0]))
        raise StopIteration


model = YOLO(weights)
model.add_callback("on_train_epoch_end", on_epoch_end)
options = {
    "workers": os.cpu_count(),
    "cache": "ram",
    "amp": True,
    "deterministic": False,
    "close_mosaic": 0,
}
options |= {"val": False, "save": False, "plots": False, "project": Path.cwd() / "theirs"}
with contextlib.suppress(StopIteration):
    model.train(data=data, epochs=epochs, batch=batch, imgsz=640, device=device, **options)
