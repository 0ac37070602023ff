import collections
import json
from pathlib import Path

import pipeline
from models.weights.lookup import SHIPPED
from tests.support import road, stored

ROOT = Path(__file__).parents[2]


def test_the_sample_project_counts_exactly_what_was_rendered(cli):
    assert cli("init", "--out", "project").returncode == 0
    summary = json.loads(cli("run", "project/traffic.yaml", "--json").stdout)
    truth = json.loads((ROOT / "samples/junction.truth.json").read_text())
    lines = {"north", "east", "south", "west"}
    assert summary["cameras"]["junction"]["counts"] == [
        count for count in truth["counts"] if count["line"] in lines
    ]
    assert summary["precision"] == "int8"
    assert cli("report", "project/results/traffic").returncode == 0
    keys, rows = ("from", "to", "turn"), stored.table("movements-by-class", "project/results/traffic")
    assert collections.Counter({tuple(row[key] for key in keys): int(row["total"]) for row in rows}) == (
        collections.Counter(tuple(movement[key] for key in keys) for movement in truth["movements"])
    )


def test_the_shipped_model_and_the_sample_are_small():
    assert sum(path.stat().st_size for path in SHIPPED["traffic-nano"].rglob("*")) < 8e6
    assert (ROOT / "samples/junction.mp4").stat().st_size < 3e6


def test_init_writes_a_config_that_runs_on_a_source_and_never_writes_over_one(cli, model):
    road.write_clip(name := "high street: #1.mp4", traffic=road.TRAFFIC[:1])
    assert cli("init", name, "--out", "site").returncode == 0
    assert road.counts(pipeline.run("site/traffic.yaml", model=model), "camera") == {("forward", "car"): 1}
    again = cli("init", "--out", "site")
    assert (again.returncode, "already exists" in again.stderr, Path("site/junction.mp4").exists()) == (
        2,
        True,
        False,
    )


def test_init_leaves_a_password_to_the_environment(cli, rtsp_server, clip):
    with rtsp_server(password="hunter2") as server:
        server.play(clip)
        done = cli("init", server.url.replace("://", "://viewer:hunter2@"))
    assert "rtsp://viewer:${CAMERA_PASSWORD}@" in Path("traffic.yaml").read_text()
    assert "Set CAMERA_PASSWORD" in done.stdout
    assert "hunter2" not in done.stdout + done.stderr + Path("traffic.yaml").read_text()
