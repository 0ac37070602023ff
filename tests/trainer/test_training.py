import csv
import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import cv2
import pytest
import safetensors.torch
import torch
import yaml

import pipeline
from benchmarks.learning import rendered_recipe
from models.trainer.training import Training
from tests.support import checkpoints
from tests.support.labelled import scattered_blocks, write, yolo_folder
from tests.support.rtsp import free_port, wait_for


def blocks_recipe(**changes):
    scattered_blocks("blocks", 40)
    recipe = {
        "model": str(checkpoints.save("yolov8", Path("seed.pt"))),
        "data": "blocks",
        "epochs": 4,
        "batch": 8,
    }
    return str(write("recipe.yaml", yaml.safe_dump(recipe | changes)))


def history(folder):
    with Path(folder, "history.csv").open() as file:
        return [
            {key: float(value) for key, value in row.items() if value and key != "seconds"}
            for row in csv.DictReader(file)
        ]


def test_a_model_learns_rendered_traffic_and_its_export_scores_the_same(cli):
    write("recipe.yaml", json.dumps(rendered_recipe(Path("rendered").absolute(), "traffic-nano")))
    Path("traffic-nano").mkdir()  # a folder of earlier results, say, is not the model
    done = cli("train", "recipe.yaml", "--out", "run", "--json")
    assert json.loads(done.stdout)["ap50"] > 0.8
    for name in ("labels.jpg", "predictions.jpg", "curves.png"):
        assert cv2.imread(f"run/{name}").std() > 10
    assert cli("export", "--model", "run/best.safetensors").returncode == 0
    done = cli(
        "eval", "--model", "run/best.safetensors", "--model", "best.onnx", "--data", "rendered", "--json"
    )
    checkpoint, export = json.loads(done.stdout)["models"]
    assert checkpoint["ap50"] > 0.7
    assert export["ap"] == pytest.approx(checkpoint["ap"], abs=1e-3)


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT])
def test_a_run_that_is_killed_resumes_to_the_very_same_weights(cli, number):
    recipe = blocks_recipe(augment={"multi_scale": 0.3, "mixup": 0.3})
    assert cli("train", recipe, "--out", "whole").returncode == 0
    with subprocess.Popen([sys.executable, "-m", "pipeline", "train", recipe, "--out", "cut"]) as process:
        wait_for(lambda: Path("cut/history.csv").exists() and len(history("cut")) > 1)
        process.send_signal(number)
    assert process.returncode != 0
    assert "resuming at step" in cli("train", recipe, "--out", "cut").stderr
    assert history("cut") == history("whole")
    torch.testing.assert_close(
        *(safetensors.torch.load_file(f"{run}/last.safetensors") for run in ("cut", "whole")), atol=0, rtol=0
    )
    refused = cli("train", recipe, "--out", "cut", "--epochs", 9)
    assert (refused.returncode, "holds a run with other epochs" in refused.stderr) == (2, True)


def test_two_torchrun_workers_learn_what_one_does(cli):
    # With every BatchNorm but the heads' frozen, little depends on how a batch is divided.
    recipe = blocks_recipe(freeze=21, optimizer="sgd", batch=16, epochs=3)
    cli("train", recipe, "--out", "one")
    launch = ["--nproc-per-node=2", "--master-addr=127.0.0.1", f"--master-port={free_port()}"]
    command = [
        sys.executable,
        "-m",
        "torch.distributed.run",
        *launch,
        "-m",
        "pipeline",
        "train",
        recipe,
        "--out",
        "two",
    ]
    subprocess.run(command, check=True, timeout=600, env=os.environ | {"GLOO_SOCKET_IFNAME": "lo"})
    seed = torch.load("seed.pt", weights_only=False)["model"].model[22].cv2[0][2].weight.detach()
    one, two = (
        safetensors.torch.load_file(f"{run}/last.safetensors")["heads.0.box.2.weight"] - seed
        for run in ("one", "two")
    )
    assert (one - two).norm() < 0.15 * one.norm()
    assert history("two")[-1]["box_loss"] == pytest.approx(history("one")[-1]["box_loss"], rel=0.03)


def test_training_stops_early_when_validation_stops_improving(monkeypatch):
    scores = iter([0.1, 0.3, 0.2, 0.25, 0.9])
    monkeypatch.setattr(Training, "_validate", lambda *_: [next(scores), 0.0])
    result = pipeline.train(blocks_recipe(), out="run", epochs=9, patience=2, batch=34, validate_every=1)
    assert (result["complete"], result["epochs"], result["epoch"], result["ap"]) == (True, 4, 2, 0.3)
    assert Path("run/best.safetensors").read_bytes() != Path("run/last.safetensors").read_bytes()


@pytest.mark.parametrize("precision", ["bf16", "fp16"])
def test_mixed_precision_gives_nearly_the_loss_of_float32(precision):
    options = {
        "model": "yolov5n",
        "pretrained": False,
        "data": yolo_folder(),
        "size": 64,
        "batch": 2,
        "epochs": 1,
    }
    full, mixed = (pipeline.train(out=p, precision=p, **options) for p in ("fp32", precision))
    assert mixed["objectness_loss"] == pytest.approx(full["objectness_loss"], rel=0.1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "give the labelled images with --data"),
        (["--data", "nowhere"], "does not exist"),
        (["--data", "bad"], r"a\.txt:1: unknown class id 5"),
        (["--data", "set", "--classes", "rd"], "no class 'rd'; did you mean 'red'"),
        (["--data", "set", "--set", "augment.mosiac=0"], "unknown key 'mosiac'; did you mean 'mosaic'"),
        (["--data", "set", "--scratch", "--model", "yolov8z"], "must name an architecture"),
        (["typo.yaml"], r"typo\.yaml:3: unknown key 'wieght'; did you mean 'weight'"),
    ],
)
def test_a_mistake_is_named_before_anything_is_written(cli, arguments, message):
    yolo_folder(), yolo_folder("bad", "5 0.5 0.5 0.1 0.1")
    write("typo.yaml", "data:\n- path: set\n  wieght: 2")
    done = cli("train", *arguments)
    assert (done.returncode, "Traceback" in done.stderr, Path("results").exists()) == (2, False, False)
    assert re.search(f"error: .*{message}", done.stderr)
