"""Adapts to each half of the two-way motorway clip, and counts the other half with the student.

The half that is counted is in no way seen: not in training, nor in calibration, nor in the adoption check.
"""

import argparse
import json
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import av
import yaml

import pipeline
from benchmarks import truth
from benchmarks.setting import counting_job, crossings, data, machine

CLIP = "motorway-two-way_720p"
MIDDLE = 15.36  # a key frame, so the halves are the clip's own bytes
MIN_CROSSINGS = 5  # a third of half of this clip is far too little for the default
SHORTCUTS = {"region": "auto", "rate": "auto"}


class Fold(NamedTuple):
    config: str  # with the student, on the unseen half
    unseen: str  # that half
    since: float  # where in the clip it begins
    student: str
    size: int
    adopted: bool
    reasons: list[str]


def halves(folder: Path) -> list[Path]:
    paths = [folder / "first-half.mp4", folder / "second-half.mp4"]
    for second, path in enumerate(paths):
        with av.open(data() / "videos" / f"{CLIP}.mp4") as source, av.open(path, "w") as half:
            stream, later = half.add_stream_from_template(source.streams.video[0]), False
            for packet in source.demux(video=0):
                later |= packet.is_keyframe and packet.pts * packet.time_base > MIDDLE - 0.01
                if packet.size and later == second:
                    shift = second * round(MIDDLE / packet.time_base)
                    packet.pts, packet.dts, packet.stream = packet.pts - shift, packet.dts - shift, stream
                    half.mux(packet)
    return paths


def students(folder: Path, **options) -> list[Fold]:
    """Makes them in `folder`, with their configs and `folds.json`. What is already there is not made again."""
    folder = folder.absolute()
    folder.mkdir(parents=True, exist_ok=True)
    first, second = halves(folder)
    folds = []
    for seen, unseen, since in ((second, first, 0.0), (first, second, MIDDLE)):
        result = pipeline.adapt(
            counting_job(CLIP, "traffic-nano", seen, **SHORTCUTS),
            teacher=data() / "weights/yolov8n.pt",
            out=folder / f"from-{seen.stem}",
            min_crossings=MIN_CROSSINGS,
            **options,
        )
        config = unseen.with_suffix(".yaml")
        config.write_text(
            yaml.safe_dump(counting_job(CLIP, result.student, unseen, **SHORTCUTS), sort_keys=False)
        )
        folds.append(
            Fold(str(config), str(unseen), since, result.student, result.size, result.adopted, result.reasons)
        )
    (folder / "folds.json").write_text(json.dumps([fold._asdict() for fold in folds], indent=2))
    return folds


def count(folds: list[Fold], **detector) -> tuple[truth.Score, float]:
    """Over the whole clip, each half by the student that never saw it; and the CPU's ms a source frame."""
    events, seconds, frames = [], 0.0, 0
    for fold in folds:
        with tempfile.TemporaryDirectory() as out:
            run = pipeline.Run(
                fold.config, out=out, settings={f"detector.{k}": v for k, v in detector.items()}
            )
            began = time.process_time()
            events += [event | {"seconds": event["seconds"] + fold.since} for event in crossings(run)]
            seconds, frames = (
                seconds + time.process_time() - began,
                frames + run.summary.cameras["road"].frames,
            )
    return truth.score(data(), CLIP, events), 1000 * seconds / frames


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--keep", type=Path, metavar="DIR", help="Leave the students, configs and halves here."
    )
    parser.add_argument("--size", type=int)
    parser.add_argument("--steps", type=int)
    arguments = parser.parse_args()
    print(machine())
    with tempfile.TemporaryDirectory() as scratch:
        folds = students(arguments.keep or Path(scratch), size=arguments.size, steps=arguments.steps)
        for fold in folds:
            verdict = "adopted" if fold.adopted else f"not adopted: {'; '.join(fold.reasons)}"
            print(f"For {Path(fold.unseen).stem}: size {fold.size}, {verdict}")
        count(folds)  # compiles
        rows = {
            "student": {},
            "student, every frame and the whole picture": {"rate": "all", "region": "all"},
            "traffic-nano": {"model": "traffic-nano"},
            "traffic-nano at that size": {"model": "traffic-nano", "size": folds[0].size},
        }
        for name, detector in rows.items():
            score, cpu_ms = count(folds, **detector)
            print(
                f"{name:48} missed {[float(row['seconds']) for row in score.missed]}, "
                f"extra {[round(event['seconds'], 2) for event in score.extra]}; "
                f"wrong class {len(score.wrong_class)} of {score.matched}; {cpu_ms:.1f} ms of CPU a frame",
                flush=True,
            )


if __name__ == "__main__":
    main()
