"""Whole runs of one recording and of 32, with the stages that `pipeline init` writes."""

import json

from benchmarks.width.costs import command
from benchmarks.width.frames import SIZES, job, write_clip

FRAMES = 25


def measure(folder):
    clip = write_clip(folder / "road.mp4", SIZES["720p"], FRAMES)
    for count, shown in ((1, False), (1, True), (32, True)):
        config = job(clip, count)
        config["stages"] += ["store", "jsonl"]
        (folder / "site.yaml").write_text(json.dumps(config))
        command(shown and f"run {count} x {FRAMES} frames at 720p", folder, "run", "site.yaml")
