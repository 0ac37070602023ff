"""Runs in the peers' environment: Ultralytics detects on images, as it does to score them.

detect.py fp32|int8 WEIGHTS IMAGES    IMAGES is a JSON file that lists those to "score" and to "calibrate" on

It prints each image's rows of box, score and class, as JSON.
"""

import functools
import json
import shutil
import sys
from pathlib import Path

from ultralytics import YOLO
from ultralytics.utils import nms

precision, weights, listing = sys.argv[1:4]
images = json.loads(Path(listing).read_text())
model = YOLO(weights, task="detect")

if precision == "int8":
    Path("chosen/images").mkdir(parents=True)
    for image in images["calibrate"]:
        shutil.copy(image, "chosen/images")
    data = {"path": str(Path("chosen").absolute()), "train": "images", "val": "images", "nc": 80}
    Path("chosen.yaml").write_text(json.dumps(data))
    model = YOLO(model.export(format="openvino", quantize=8, imgsz=640, data="chosen.yaml"), task="detect")

nms.non_max_suppression = functools.partial(nms.non_max_suppression, multi_label=True)  # as `val` has it
options = {"imgsz": 640, "rect": False, "conf": 0.001, "iou": 0.65, "device": "cpu", "verbose": False}
print(json.dumps([model.predict(image, **options)[0].boxes.data.tolist() for image in images["score"]]))
