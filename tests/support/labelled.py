"""Small labelled sets of coloured blocks, whose boxes can be read back from their pixels."""

from pathlib import Path

import cv2
import numpy as np

NAMES = ["red", "blue"]
COLOURS = [(230, 20, 20), (20, 20, 230)]
SIZE = (200, 100)
BOXES = [(0, (20, 10, 60, 50)), (1, (100, 40, 180, 90))]
ROWS = "0 0.2 0.3 0.2 0.4\n1 0.7 0.65 0.4 0.5\n"


def picture(path, boxes=BOXES, size=SIZE):
    rgb = np.full((*size[::-1], 3), 114, np.uint8)
    for label, (left, top, right, bottom) in boxes:
        rgb[top:bottom, left:right] = COLOURS[label]
    write(path, cv2.imencode(Path(path).suffix.lower(), rgb[..., ::-1])[1].tobytes())
    return Path(path)


def write(path, contents):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return Path(path)


def yolo_folder(folder="set", rows=ROWS, stems=("a",), names=NAMES):
    write(f"{folder}/classes.txt", "\n".join(names))
    for stem in stems:
        picture(f"{folder}/images/{stem}.png")
        write(f"{folder}/labels/{stem}.txt", rows)
    return Path(folder)


def scattered_blocks(folder, count, seed=0):
    random = np.random.default_rng(seed)
    write(f"{folder}/classes.txt", "\n".join(NAMES))
    for number in range(count):
        corners = random.integers(2, 20, (2, 2)) + np.array([[0, 0], [48, 40]])
        boxes = np.hstack([corners, corners + random.integers(12, 28, (2, 2))])
        labels = random.integers(2, size=2)
        picture(f"{folder}/images/{number}.png", zip(labels, boxes, strict=True), (96, 96))
        rows = np.column_stack(
            [labels, (boxes[:, :2] + boxes[:, 2:]) / 192, (boxes[:, 2:] - boxes[:, :2]) / 96]
        )
        write(f"{folder}/labels/{number}.txt", "\n".join(" ".join(map(str, row)) for row in rows))
    return Path(folder)
