"""Runs in the peers' environment: the makers' own networks, writing checkpoints and their answers.

    makers.py FAMILY CHECKOUT FOLDER

FOLDER holds picture.npy, small.npy, and any real checkpoint (real.pt) or test arrays (*.arrays) for this
family. Each case leaves NAME.pt and NAME.npz there: every cell's corner box and class scores.
"""

import sys
from pathlib import Path

import numpy as np
import torch

family, checkout, folder = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
sys.path.insert(0, str(checkout))
torch.set_grad_enabled(False)


def tensor(name):
    pixels = torch.from_numpy(np.load(folder / name)).permute(2, 0, 1)[None].float()
    return pixels if family == "yolox" else pixels / 255


def randomised(model):
    """Random weights, with BatchNorm statistics near to those of the picture, so that the signal lives."""
    torch.manual_seed(0)
    norms = [module for module in model.modules() if isinstance(module, torch.nn.BatchNorm2d)]
    for name, parameter in model.named_parameters():
        if parameter.ndim == 1:
            parameter.uniform_(*((0.2, 0.6) if name.endswith("bn.weight") else (-0.5, 0.5)))
    model.eval()
    for norm in norms:
        norm.momentum = 1.0
        norm.train()
    model(tensor("picture.npy"))
    for norm in norms:
        norm.running_var *= torch.empty_like(norm.running_var).uniform_(0.9, 1.3)
        norm.running_mean *= torch.empty_like(norm.running_mean).uniform_(0.9, 1.1)
    return model.eval()


def answer(name, model, picture="picture.npy"):
    given = tensor(picture)
    table = model.float().eval()(given)
    table = (table[0] if isinstance(table, tuple) else table)[0]
    if family == "yolov5":  # theirs lists each anchor's cells in turn, and ours each cell's anchors
        cells = [3 * given[0, 0].numel() // int(stride) ** 2 for stride in model.stride]
        table = torch.cat(
            [level.unflatten(0, (3, -1)).transpose(0, 1).flatten(0, 1) for level in table.split(cells)]
        )
    geometry, scores = (
        (table.T[:, :4], table.T[:, 4:])
        if family == "yolov8"
        else (table[:, :4], table[:, 5:] * table[:, 4:5])
    )
    boxes = torch.cat([geometry[:, :2] - geometry[:, 2:] / 2, geometry[:, :2] + geometry[:, 2:] / 2], 1)
    np.savez(folder / f"{name}.npz", boxes=boxes, scores=scores)


def yolox(size, small=False):
    from yolox.exp import get_exp

    experiment = get_exp(str(checkout / f"exps/default/yolox_{size}.py"))
    if small:
        experiment.depth, experiment.width, experiment.num_classes = 0.33, 0.125, 3
    return experiment.get_model()


def yolov5(size, small=False):
    import yaml
    from models.yolo import DetectionModel

    table = yaml.safe_load(next((checkout / "models").rglob(f"yolov5{size}.yaml")).read_text())
    return DetectionModel(table | ({"width_multiple": 0.125, "nc": 3} if small else {}))


def yolov8(size, small=False):
    from ultralytics.nn.tasks import DetectionModel, yaml_model_load

    table = yaml_model_load(size if size.startswith("yolo") else f"yolov8{size}.yaml")
    return DetectionModel(
        table | ({"scales": {"n": [0.33, 0.125, 1024]}, "nc": 3} if small else {}), verbose=False
    )


build = {"yolox": yolox, "yolov5": yolov5, "yolov8": yolov8}[family]
extra = {"yolox": ["nano", "tiny"], "yolov5": ["n", "n6"], "yolov8": ["n", "n-p2", "yolov5n.yaml"]}[family]
for size in [*extra, *"smlx"]:
    model = randomised(build(size))
    name = f"{family}-{size.replace('yolov5n.yaml', 'v5nu')}"
    torch.save({"model": model.state_dict() if family == "yolox" else model.half()}, folder / f"{name}.pt")
    answer(name, model)
    if size == "n":
        torch.save({"model": model.fuse()}, folder / f"{name}-fused.pt")
        answer(f"{name}-fused", model)

if (folder / "real.pt").exists():
    if family == "yolov5":
        from models.experimental import attempt_load as load

        real = load(str(folder / "real.pt"), fuse=False)
    else:
        real = torch.load(folder / "real.pt", weights_only=False)["model"]
    answer("real", real)

for path in folder.glob("*.arrays"):
    model = build({"yolox": "s", "yolox-separable": "nano"}.get(path.stem, "n"), small=True)
    missing, unexpected = model.load_state_dict(torch.load(path), strict=False)
    assert not unexpected and all("dfl" in name for name in missing), (missing, unexpected)
    answer(f"test-{path.stem}", model, "small.npy")
