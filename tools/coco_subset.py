"""Writes the COCO photos of traffic-nano's training pool as COCO JSON.

    coco_subset.py coco-train-labels.json POOL/coco_yolo

The input maps each file name to its "path" and its "anns", which are COCO's own val2017 annotations.
"""

import json
import sys
from pathlib import Path

CATEGORIES = {1: "person", 2: "bicycle", 3: "car", 4: "motorcycle", 6: "bus", 8: "truck"}

photos = list(json.loads(Path(sys.argv[1]).read_bytes()).values())
table = {
    "images": [{"id": number, "file_name": photo["path"]} for number, photo in enumerate(photos)],
    "annotations": [
        label | {"image_id": number}
        for number, photo in enumerate(photos)
        for label in photo["anns"]
        if label["category_id"] in CATEGORIES
    ],
    "categories": [{"id": number, "name": name} for number, name in CATEGORIES.items()],
}
Path(sys.argv[2], "instances.json").write_text(json.dumps(table))
