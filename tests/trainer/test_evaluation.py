import json
from pathlib import Path

import cv2
import numpy as np
import onnx
import pytest
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from models.heads import Candidates
from models.trainer.data.mixture import Mixture
from models.trainer.evaluation import mistakes
from models.trainer.evaluation.precision import average_precision
from models.trainer.recipe import Source
from samples.stills import write_stills
from tests.support.labelled import yolo_folder

CAR, BIKE = [20, 10, 60, 50], [100, 40, 180, 90]


@pytest.fixture(scope="module")
def stills(tmp_path_factory):
    return write_stills(tmp_path_factory.mktemp("stills"), seed=50, count=8)


def found(*rows):
    boxes, scores, classes = zip(*rows, strict=True) if rows else ([], [], [])
    return Candidates(np.float32(boxes).reshape(-1, 4), np.float32(scores), np.int32(classes))


def pycocotools_figures(labels, detections):
    truth = COCO(labels)
    truth.dataset.setdefault("info", {})
    evaluation = COCOeval(truth, truth.loadRes(detections), "bbox")
    evaluation.evaluate(), evaluation.accumulate(), evaluation.summarize()
    keys = "ap", "ap50", "ap75", "ap_small", "ap_medium", "ap_large"
    return dict(zip(keys, evaluation.stats.tolist(), strict=False))


def test_the_figures_equal_pycocotools_on_the_same_detections(cli, stills):
    scores = json.loads(cli("eval", "--model", "traffic-nano", "--data", stills, "--json").stdout)
    theirs = pycocotools_figures("results/eval/labels.json", "results/eval/detections-1.json")
    assert {key: scores[key] for key in theirs} == pytest.approx(theirs, abs=1e-9)
    assert scores["ap50"] > 0.7
    assert cv2.imread("results/eval/scores.png").std() > 10


def test_voc_ap_is_the_mean_of_eleven_points_and_finding_nothing_scores_zero():
    items = Mixture([Source(path=yolo_folder(stems="ab"))]).for_scoring(["red"])
    # Right, wrong, right: precision is 1 up to recall 0.5, and then 2/3.
    detections = [found((CAR, 0.9, 0), (BIKE, 0.8, 0)), found((CAR, 0.7, 0))]
    assert average_precision(items, detections, ["red"]).figures()["voc_ap"] == pytest.approx(
        (6 + 5 * 2 / 3) / 11
    )
    assert average_precision(items, [found(), found()], ["red"]).ap == 0


def test_each_false_detection_is_put_down_to_its_cause():
    names = ["car", "bicycle", "truck"]
    items = Mixture([Source(path=yolo_folder(names=names))]).for_scoring(names)
    detections = found(
        *((CAR, 0.9, 0), (CAR, 0.8, 0), ([40, 10, 80, 50], 0.7, 0)),  # right, a double, and badly placed
        *((CAR, 0.6, 2), (BIKE, 0.6, 0), ([0, 70, 20, 90], 0.6, 1), (BIKE, 0.1, 1)),
    )
    car, bicycle, truck = mistakes.tally(items, [detections], names, 0.3)
    errors = {"localisation": 2, "similar_class": 1, "other_class": 1, "background": 1, "missed": 1}
    assert mistakes.figures(car + bicycle + truck) == {
        "objects": 2,
        "precision": 1 / 6,
        "recall": 0.5,
        "f1": 0.25,
        "errors": errors,
    }


def test_classes_are_paired_by_name_or_the_message_says_how(cli):
    arguments = "eval", "--model", "traffic-nano", "--data", yolo_folder(names=["Mobil", "[b]$a$"])
    assert "Pair them with --rename" in cli(*arguments).stderr
    done = cli(*arguments, "--rename", "mobil=Car")
    assert (done.returncode, "lacks them (see --rename): [b]$a$" in done.stderr) == (0, True)
    assert list(
        json.loads(cli(*arguments, "--rename", "mobil=car", "--classes", "road", "--json").stdout)["classes"]
    ) == ["car"]


def test_exports_carry_their_names_and_preprocessing_and_can_be_cut_to_some_classes(cli, stills):
    assert cli("export", "--model", "traffic-nano", "--out", "out/nano.onnx").returncode == 0
    assert cli("export", "--model", "traffic-nano", "--precision", "int8", "--data", stills).returncode == 0
    onnx.checker.check_model("out/nano.onnx")
    metadata = {entry.key: json.loads(entry.value) for entry in onnx.load("out/nano.onnx").metadata_props}
    assert (metadata["names"][2], metadata["preprocessing"]["colours"]) == ("car", "RGB")
    weights = Path(__file__).parents[2] / "models/shipped/traffic-nano"
    models = [weights / "weights.safetensors", weights / "float.onnx", "out/nano.onnx", "traffic-nano_int8"]
    done = cli(
        "eval", *(f"--model={m}" for m in models), "--data", stills, "--classes", "truck,car", "--json"
    )
    checkpoint, shipped, export, int8 = json.loads(done.stdout)["models"]
    assert [shipped["ap"], export["ap"]] == pytest.approx([checkpoint["ap"]] * 2, abs=2e-3)
    assert (int8["computed_in"], int8["ap"]) == ("int8", pytest.approx(checkpoint["ap"], abs=0.05))
