import re
import time
from pathlib import Path

import pytest
import yaml

import pipeline
from pipeline.stage import Concurrency
from tests.support import road
from tests.support.rtsp import wait_for


def played(server, run, clip, **options):
    camera = server.play(clip, **options)
    run.start()
    camera.join()
    run.stop()
    return run.wait()


@pytest.mark.parametrize(("transport", "burst_seconds"), [("tcp", 0), ("udp", 0), ("tcp", 1.2)])
def test_a_stream_gives_the_files_counts(rtsp_server, clip, model, transport, burst_seconds):
    with rtsp_server() as server:
        run = pipeline.Run(road.config(server.url, model), settings={"decode.transport": transport})
        summary = played(server, run, clip, burst_seconds=burst_seconds)
    assert road.counts(summary) == road.COUNTS
    assert summary.cameras["road"].dropped == 0
    assert summary.cameras["road"].frames >= 140


def test_counting_resumes_after_the_server_is_killed_and_the_gap_is_reported(rtsp_server, clip, model):
    larger = road.write_clip("larger.mp4", scale=2)  # it comes back at another resolution
    with rtsp_server() as server:
        run = pipeline.Run(road.config(server.url, model, "jsonl", "video"))
        server.play(clip)
        run.start()
        wait_for(lambda: run.ledger.position["road"] > 2.7)
        server.kill()
        time.sleep(1.5)
        server.start()
        summary = played(server, run, larger)
    camera = summary.cameras["road"]
    assert road.counts(summary) == {("forward", "car"): 3, ("forward", "truck"): 3, ("backward", "car"): 1}
    assert camera.reconnects == 1
    assert 2.7 < camera.gaps[0]["seconds"] < camera.gaps[0]["until"] - 1.4
    assert camera.seconds == pytest.approx(camera.frames / 25, abs=0.3)
    assert '"type":"gap"' in Path("results/road.jsonl").read_text()


def test_with_a_slow_model_delay_stays_bounded_and_drops_are_counted(rtsp_server, clip):
    class SlowModel(pipeline.SharedStage):
        def concurrency(self):
            return Concurrency(1)

        def process(self, packet):
            time.sleep(0.15)
            return packet

    with rtsp_server() as server:
        run = pipeline.Run(
            {"cameras": {"road": {"source": server.url, "max_delay": 1}}, "stages": ["decode", SlowModel]}
        )
        camera = played(server, run, clip).cameras["road"]
    assert camera.dropped > 70
    assert camera.frames > 25
    assert camera.worst_delay < 1


@pytest.mark.parametrize(
    ("password", "typed"), [("p@ss#w/or%d", "p@ss#w/or%d"), ("100%41", "100%41"), ("a@b", "a%40b")]
)
def test_a_password_works_as_typed(rtsp_server, clip, password, typed):
    with rtsp_server(password=password) as server:
        server.play(clip)
        source = server.url.replace("://", f"://viewer:{typed}@")
        checked = pipeline.check({"cameras": {"road": {"source": source}}, "stages": ["decode"]})
    assert (checked.errors, checked.feeds["road"].size) == ([], (320, 192))


@pytest.mark.parametrize("command", ["run", "check"])
def test_a_wrong_password_is_one_message_that_does_not_show_it(rtsp_server, cli, clip, model, command):
    with rtsp_server(password="right") as server:
        server.play(clip)
        Path("a.yaml").write_text(
            yaml.safe_dump(road.config(server.url.replace("://", "://viewer:wr@ng/1@"), model))
        )
        done = cli(command, "a.yaml")
    assert done.returncode == 1
    assert re.fullmatch(
        r"error: camera 'road' cannot read rtsp://viewer:\*\*\*@\S+ unauthorised[^\n]*\n", done.stderr
    )
    assert "wr@ng" not in done.stdout + "".join(path.read_text() for path in Path().rglob("summary.json"))


def test_a_line_off_a_live_picture_is_an_error_at_the_first_frame(rtsp_server, clip, model):
    with rtsp_server() as server:
        server.play(clip)
        with pytest.raises(pipeline.RunError, match="lies outside the 320x192 picture") as caught:
            pipeline.run(road.config(server.url, model, camera={"lines": {"gate": [[0, 500], [900, 500]]}}))
    assert caught.value.exit_status == 2
