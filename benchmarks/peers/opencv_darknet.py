"""Runs in the peers' environment: OpenCV 4's Darknet reader on labelled images.

opencv_darknet.py CFG WEIGHTS SIDE IMAGES LABELS OUT NAMES, where LABELS is from `pipeline eval`.
"""

import json
import sys
from pathlib import Path

import cv2
import numpy as np

config, weights, side, images, labels, out, names = sys.argv[1:]
net, table, found = cv2.dnn.readNetFromDarknet(config, weights), json.loads(Path(labels).read_text()), []
ids = {category["name"]: category["id"] for category in table["categories"]}
paths = {path.name: path for path in Path(images).rglob("*.jpg")}
for image in table["images"]:
    net.setInput(
        cv2.dnn.blobFromImage(
            cv2.imread(str(paths[image["file_name"]])), 1 / 255, (int(side),) * 2, swapRB=True
        )
    )
    rows = np.vstack(net.forward(net.getUnconnectedOutLayersNames()))
    corners = np.hstack([rows[:, :2] - rows[:, 2:4] / 2, rows[:, :2] + rows[:, 2:4] / 2]).clip(0, 1)
    boxes = np.hstack([corners[:, :2], corners[:, 2:] - corners[:, :2]]) * (
        [image["width"], image["height"]] * 2
    )
    for scores, name in zip(rows[:, 5:].T, names.split(","), strict=True):
        for row in cv2.dnn.NMSBoxes(boxes, scores, 0.001, 0.65) if name in ids else ():
            entry = {"bbox": boxes[row].tolist(), "score": float(scores[row])}
            found.append({"image_id": image["id"], "category_id": ids[name]} | entry)
Path(out).write_text(json.dumps(found))
print("OpenCV", cv2.__version__)
