"""Runs in the peers' environment: Ultralytics fine-tunes a checkpoint, and prints where its best weights are.

    train.py WEIGHTS DATA EPOCHS SIZE THREADS

With THREADS of 0, everything is at its default. Otherwise it gets its best: that many threads, where it would
leave a core idle, and its images cached in memory.
"""

import sys
from pathlib import Path

import torch
from ultralytics import YOLO

weights, data, (epochs, size, threads) = sys.argv[1], sys.argv[2], map(int, sys.argv[3:])
model = YOLO(weights)
if threads:
    model.add_callback("on_pretrain_routine_start", lambda _: torch.set_num_threads(threads))
options = {"cache": "ram"} if threads else {}
model.train(
    data=data, epochs=epochs, imgsz=size, device="cpu", project=Path.cwd() / f"theirs{threads}", **options
)
print(model.trainer.best)
