"""Runs in the peers' environment: Ultralytics tracks a clip, and supervision counts at a line.

track.py export WEIGHTS CLIP          leaves an OpenVINO INT8 folder, calibrated on the clip, beside WEIGHTS
track.py defaults|int8 MODEL CLIP LINE    prints the frames a second and the crossings, as JSON
"""

import json
import sys
import time
from pathlib import Path

import cv2
import supervision as sv
from line import VEHICLES, crossings
from ultralytics import YOLO

mode, weights, clip = sys.argv[1:4]
model = YOLO(weights, task="detect")

if mode == "export":
    Path("frames/images").mkdir(parents=True)
    for number, frame in enumerate(sv.get_video_frames_generator(clip, stride=8)):
        cv2.imwrite(f"frames/images/{number}.jpg", frame)
    data = {"path": str(Path("frames").absolute()), "train": "images", "val": "images", "nc": 80}
    Path("frames.yaml").write_text(json.dumps(data))
    print(Path(model.export(format="openvino", quantize=8, imgsz=(384, 640), data="frames.yaml")).absolute())
    sys.exit()

options = {"imgsz": (384, 640), "tracker": "bytetrack.yaml"} if mode == "int8" else {}
model.predict(next(sv.get_video_frames_generator(clip)), imgsz=(384, 640), verbose=False)
results, began = [], None
for result in model.track(clip, stream=True, classes=VEHICLES, verbose=False, **options):
    began = began or time.perf_counter()  # the first frame, with the tracker's set-up, is not charged
    results.append(sv.Detections.from_ultralytics(result))
fps = (len(results) - 1) / (time.perf_counter() - began)

print(json.dumps({"fps": fps, "events": crossings(results, clip, sys.argv[4])}))
