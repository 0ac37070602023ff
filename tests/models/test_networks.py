import json
from pathlib import Path

import numpy as np
import pytest
import torch

from models.engines import selection
from models.heads import HeadDecoder
from models.networks import yolov5, yolov8, yolox
from models.weights.lookup import open_model
from tests.support import checkpoints

ANSWERS = json.loads(Path(__file__).with_name("makers_answers.json").read_text())


def detect(path, engine, classes=(0, 1, 2), floor=0.0):
    model = open_model(str(path))
    built = selection.build(model, classes, engine, "fp32", 1, selection.Footage(None, lambda _: []))
    return HeadDecoder(model, classes, floor)(built.engine.infer(checkpoints.picture()), (96, 64))


@pytest.mark.parametrize("engine", ["openvino", "torch"])
@pytest.mark.parametrize("kind", checkpoints.BUILDERS)
def test_a_checkpoint_gives_what_the_makers_code_gives(kind, engine):
    boxes, scores, classes = detect(checkpoints.save(kind, Path("best.pt")), engine)
    theirs = np.array(ANSWERS[kind])
    np.testing.assert_allclose(boxes[::-5], theirs[:, :4], atol=0.05)
    np.testing.assert_allclose(scores[::-5], theirs[:, 4], atol=1e-3)
    assert classes[::-5].tolist() == theirs[:, 5].tolist()


@pytest.mark.parametrize("kind", ["yolox", "yolov5", "yolov8"])
def test_cutting_classes_and_thresholding_first_change_no_score(kind):
    path = checkpoints.save(kind, Path("best.pt"))
    whole = detect(path, "torch")
    best = int(np.bincount(whole.classes).argmax())
    alone = detect(path, "openvino", [best])
    np.testing.assert_allclose(
        alone.scores[whole.classes == best], whole.scores[whole.classes == best], atol=1e-5
    )
    floor = float(np.median(whole.scores)) + 1e-6
    np.testing.assert_array_equal(
        detect(path, "torch", floor=floor).boxes, whole.boxes[whole.scores >= floor]
    )


@pytest.mark.parametrize(
    ("build", "sizes", "millions"),
    [
        (yolox.yolox, yolox.SIZES, [0.91, 5.06, 8.97, 25.33, 54.21, 99.07]),
        (yolov5.yolov5, yolov5.SIZES, [1.87, 7.24, 21.19, 46.56, 86.75]),
        (yolov8.yolov8, yolov8.SIZES, [3.16, 11.17, 25.90, 43.69, 68.23]),
    ],
)
def test_every_size_has_as_many_parameters_as_the_makers(build, sizes, millions):
    with torch.device("meta"):
        counts = [
            sum(parameter.numel() for parameter in build(*size).parameters()) / 1e6 for size in sizes.values()
        ]
    assert counts == pytest.approx(millions, abs=0.0051)
