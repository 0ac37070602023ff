"""Counts a rendered junction at all its lines, crosswalks too, against its truth."""

import argparse
import collections
import json
import tempfile
from pathlib import Path

import pipeline


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", nargs="*", type=Path, default=[Path("samples/junction.mp4")])
    parser.add_argument("--model", default="traffic-nano")
    arguments = parser.parse_args()
    for clip in arguments.clips:
        truth = json.loads(clip.with_suffix(".truth.json").read_text())
        stages = ["decode", "preprocess", {"detector": {"model": arguments.model}}, "nms", "tracker", "count"]
        with tempfile.TemporaryDirectory() as out:
            config = {"cameras": {"junction": {"source": clip, "lines": truth["lines"]}}, "stages": stages}
            counts = pipeline.run(config, out=out).cameras["junction"].counts
        ours = collections.Counter({(c.line, c.direction, c.class_name): c.count for c in counts})
        true = collections.Counter(
            {(c["line"], c["direction"], c["class"]): c["count"] for c in truth["counts"]}
        )
        for group, walking in (("vehicles", False), ("pedestrians", True)):
            total, short, over = (
                sum(count for key, count in tally.items() if (key[2] == "person") == walking)
                for tally in (true, true - ours, ours - true)
            )
            print(
                f"{clip.name}, {group}: {total} crossings; by line, direction and class, {short} short and {over} over"
            )


if __name__ == "__main__":
    main()
