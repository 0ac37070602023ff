"""Our boxes and scores against the makers' own code, for every family and size, on one input tensor."""

import argparse
import json
import shutil
import sys
import tempfile
from pathlib import Path

import av
import numpy as np
import torch

from benchmarks.setting import data, run_peer
from models.engines import selection
from models.heads import HeadDecoder
from models.weights.lookup import open_model
from tests.support import checkpoints

ANSWERS = Path(__file__).parents[1] / "tests/models/makers_answers.json"


def worst_errors(checkpoint, pixels, theirs, engine):
    model = open_model(str(checkpoint))
    classes = range(len(model.names))
    built = selection.build(model, classes, engine, "fp32", 1, selection.Footage(None, lambda _: []))
    ours = HeadDecoder(model, classes, 0.0)(built.engine.infer(pixels), pixels.shape[1::-1])
    at_our_class = theirs["scores"][np.arange(len(ours.classes)), ours.classes]
    score_error = np.abs(ours.scores - [at_our_class, theirs["scores"].max(axis=1)]).max()
    return score_error, np.abs(ours.boxes - theirs["boxes"]).max()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", required=True, help="the Python of the peers' environment")
    parser.add_argument("--yolov5", required=True, type=Path, help="a checkout of ultralytics/yolov5 at v7.0")
    parser.add_argument("--yolox", required=True, type=Path, help="a checkout of Megvii-BaseDetection/YOLOX")
    parser.add_argument(
        "--reference", action="store_true", help="also rewrite the answers that the tests use"
    )
    arguments = parser.parse_args()
    with av.open(str(data() / "videos/motorway-two-way_720p.mp4")) as clip:
        pixels = np.ascontiguousarray(
            next(clip.decode(video=0)).to_ndarray(format="rgb24", width=640, height=384)
        )

    answers, passed = {}, True
    for family, checkout in {"yolox": arguments.yolox, "yolov5": arguments.yolov5, "yolov8": Path()}.items():
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            np.save(folder / "picture.npy", pixels)
            np.save(folder / "small.npy", checkpoints.picture())
            if family != "yolox":
                shutil.copyfile(data() / f"weights/{family}n.pt", folder / "real.pt")
            kinds = [kind for kind in checkpoints.BUILDERS if kind.startswith(family)]
            for kind in kinds:
                held = torch.load(checkpoints.save(kind, folder / "saved"), weights_only=False)["model"]
                torch.save(held if family == "yolox" else held.state_dict(), folder / f"{kind}.arrays")
            where = folder if family == "yolov8" else checkout.absolute()
            run_peer(
                arguments.peers,
                "makers.py",
                family,
                where,
                folder,
                folder=folder,
                TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD="1",
            )
            for checkpoint in sorted(folder.glob("*.pt")):
                theirs = np.load(checkpoint.with_suffix(".npz"))
                for engine in ("openvino", "torch"):
                    scores, boxes = worst_errors(checkpoint, pixels, theirs, engine)
                    passed &= bool(scores <= 1e-3 and boxes <= 0.05)
                    print(
                        f"{family} {checkpoint.stem:16} {engine:9} scores {scores:.1e}  boxes {boxes:.4f} px",
                        flush=True,
                    )
            for kind in kinds:
                theirs = np.load(folder / f"test-{kind}.npz")
                rows = np.column_stack(
                    [theirs["boxes"], theirs["scores"].max(axis=1), theirs["scores"].argmax(axis=1)]
                )
                answers[kind] = rows[::-5].round(4).tolist()
    if arguments.reference:
        ANSWERS.write_text(json.dumps(answers) + "\n")
    sys.exit(0 if passed else "Some differ by more than 1e-3 or 0.05 px.")


if __name__ == "__main__":
    main()
