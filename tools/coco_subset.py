"""Writes the COCO photos of traffic-nano's training pool as COCO JSON.

    coco_subset.py coco-train-labels.json POOL/coco_yolo

The input maps each file name to its "path" and its "anns", which are COCO's own val2017 annotations.
The photos go to bicycles.json, vehicles.json or people.json, so that the scarce ones can be given more weight.
"""

import json
import sys
from pathlib import Path

from PIL import Image

CATEGORIES = {1: "person", 2: "bicycle", 3: "car", 4: "motorcycle", 6: "bus", 8: "truck"}

folder, categories = Path(sys.argv[2]), [{"id": number, "name": name} for number, name in CATEGORIES.items()]
tables = {
    name: {"images": [], "annotations": [], "categories": categories}
    for name in ("bicycles", "vehicles", "people")
}
for number, photo in enumerate(json.loads(Path(sys.argv[1]).read_bytes()).values()):
    labels = [label | {"image_id": number} for label in photo["anns"] if label["category_id"] in CATEGORIES]
    shown = {CATEGORIES[label["category_id"]] for label in labels}
    table = tables["bicycles" if "bicycle" in shown else "vehicles" if shown - {"person"} else "people"]
    width, height = Image.open(folder / photo["path"]).size
    table["images"].append({"id": number, "file_name": photo["path"], "width": width, "height": height})
    table["annotations"] += labels
for name, table in tables.items():
    (folder / f"{name}.json").write_text(json.dumps(table))
