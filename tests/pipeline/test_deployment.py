import re
import shutil
import zipfile
from pathlib import Path

import pytest
import yaml
from hatchling.build import build_wheel

import pipeline
from tests.support import road
from tests.support.rtsp import free_port

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("name", ["jetson", "motorway", "server"])
def test_a_shipped_config_counts_and_writes_nothing_that_grows_for_ever(name, clip, model, monkeypatch):
    monkeypatch.setenv("CAMERA_PASSWORD", "hunter2")
    monkeypatch.setenv("DASHBOARD_TOKEN", "a-long-enough-token")
    text = (ROOT / f"configs/{name}.yaml").read_text()
    Path("a.yaml").write_text(re.sub(r"rtsp://\S+", str(clip), text))
    settings = {"detector.device": "cpu", "detector.model": str(model), "detector.size": 320}
    summary = pipeline.run(
        "a.yaml",
        out="out",
        settings=settings | {"dashboard.host": "127.0.0.1", "dashboard.port": free_port()},
    )
    assert [road.counts(summary, camera) for camera in summary.cameras] == [road.COUNTS] * text.count(
        "rtsp://"
    )
    assert {path.name for path in Path("out").iterdir() if not path.name.startswith(".")} == {
        "results.db",
        "summary.json",
    }
    assert any("keep_days" in stage["store"] for stage in yaml.safe_load(text)["stages"] if "store" in stage)


def test_the_package_builds_from_what_docker_is_given():
    for name in re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
        Path(name).parent.mkdir(exist_ok=True)
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / name, name)
    with zipfile.ZipFile(Path("dist", build_wheel("dist"))) as wheel:
        assert {"models/shipped/traffic-nano/float.onnx", "pipeline_sample/junction.mp4"} <= set(
            wheel.namelist()
        )
