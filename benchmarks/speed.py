"""Decode to count on every frame of a motorway clip with YOLOv8n: us, Ultralytics and the limit, in turn."""

import argparse
import collections
import json
import shutil
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import av
import numpy as np

import pipeline
from benchmarks import truth
from benchmarks.setting import counting_job, crossings, data, machine, run_peer
from pipeline.preparation import prepare

CLIP = "motorway-two-way_720p"


def ours(precision, folder, model="yolov8n.pt"):
    run = pipeline.Run(counting_job(CLIP, model, precision=precision), out=folder)
    events = crossings(run)
    assert (run.summary.precision == "int8") == (precision == "int8"), run.summary.notes
    return {"fps": run.summary.fps, "events": events}


def limit(precision, folder):
    """Decoding, and one inference of the same compiled network for each frame, with nothing else done."""
    graph = pipeline.Run(counting_job(CLIP, "yolov8n.pt", precision=precision), out=folder).graph
    (detector,) = prepare(graph).models.values()
    with av.open(str(data() / f"videos/{CLIP}.mp4")) as clip, ThreadPoolExecutor(graph.cpus) as threads:
        pixels = np.random.default_rng(0).integers(0, 256, (384, 640, 3), np.uint8)
        list(threads.map(detector._built.engine.infer, [pixels] * 4 * graph.cpus))
        clip.streams.video[0].thread_count = 1
        began = time.perf_counter()
        frames = len(
            list(
                threads.map(
                    lambda _: len(detector._built.engine.infer(pixels)), (0 for _ in clip.decode(video=0))
                )
            )
        )
        return {"fps": frames / (time.perf_counter() - began)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--peers", help="the Python of the peers' environment; without it, only our INT8 models run"
    )
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    clip, line = data() / f"videos/{CLIP}.mp4", json.dumps(truth.LINES[CLIP])
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        weights = shutil.copyfile(data() / "weights/yolov8n.pt", folder / "yolov8n.pt")
        export = arguments.peers and run_peer(
            arguments.peers, "track.py", "export", weights, clip, folder=folder
        )

        def theirs(mode, model):
            return json.loads(run_peer(arguments.peers, "track.py", mode, model, clip, line, folder=folder))

        contestants = {
            "Ultralytics, defaults": lambda: theirs("defaults", weights),
            "ours, defaults": lambda: ours("auto", folder),
            "limit, defaults": lambda: limit("auto", folder),
            "Ultralytics, INT8": lambda: theirs("int8", export),
            "ours, INT8": lambda: ours("int8", folder),
            "limit, INT8": lambda: limit("int8", folder),
            "ours, traffic-nano": lambda: ours("int8", folder, "traffic-nano"),
        }
        if not arguments.peers:
            contestants = {name: contestants[name] for name in ("ours, INT8", "ours, traffic-nano")}
        results = collections.defaultdict(list)
        for _ in range(arguments.rounds):
            for contestant, measure in contestants.items():
                results[contestant].append(measure())

    print(machine())
    medians = {name: statistics.median(r["fps"] for r in rounds) for name, rounds in results.items()}
    for name, rounds in results.items():
        counted = ""
        if events := rounds[0].get("events"):
            directions = collections.Counter(event["direction"] for event in events)
            miscounts = truth.score(data(), CLIP, events).miscounts
            counted = f"counted {directions['forward']} and {directions['backward']}, {miscounts} miscounted"
        each = ", ".join(f"{r['fps']:.1f}" for r in rounds)
        print(f"{name:22} {medians[name]:6.1f} frames/s ({each})  {counted}")
    print(f"traffic-nano: {medians['ours, traffic-nano'] / medians['ours, INT8']:.2f}x our YOLOv8n in INT8")
    for kind in ("defaults", "INT8") if arguments.peers else ():
        own, peer, most = (medians[f"{who}, {kind}"] for who in ("ours", "Ultralytics", "limit"))
        print(f"{kind}: {own / peer:.2f}x Ultralytics, {own / most:.0%} of the limit")


if __name__ == "__main__":
    main()
