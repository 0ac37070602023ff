"""Real clips and weights, from the folder that PIPELINE_TEST_DATA names."""

import numpy as np
import pytest

import pipeline
from benchmarks import truth
from benchmarks.setting import counting_job, crossings
from models.boxes import iou


@pytest.mark.parametrize(
    ("weights", "precision", "most_miscounts"),
    [
        ("traffic-nano", "int8", 4),
        ("yolov8n.pt", "auto", 2),
        ("yolov8n.pt", "int8", 2),
        ("yolov5n.pt", "auto", 5),
        ("yolov5n.onnx", "auto", 5),
        ("yolox_nano.onnx", "auto", 5),
    ],
)
def test_the_motorways_are_counted(data, weights, precision, most_miscounts):
    scores = []
    for clip in truth.LINES:
        run = pipeline.Run(counting_job(clip, weights, precision=precision))
        scores.append(truth.score(data, clip, crossings(run)))
        assert (run.summary.precision == "int8") == (precision == "int8")
    assert sum(score.miscounts for score in scores) <= most_miscounts
    if weights == "yolov8n.pt":
        assert sum(score.matched - len(score.wrong_class) for score in scores) >= 0.95 * 83
        assert not any(score.lorries_called_cars for score in scores)


def test_an_ultralytics_openvino_folder_runs_as_exported(data):
    run = pipeline.Run(counting_job("motorway-oncoming_720p", "yolov8n_int8_openvino_model"))
    assert truth.score(data, "motorway-oncoming_720p", crossings(run)).miscounts == 0
    assert run.summary.precision == "int8"


@pytest.mark.parametrize(
    ("name", "fps", "frames", "size", "seconds"),
    [
        ("anamorphic_mpeg1.mpg", None, 36, (501, 288), 1.5),
        ("fragmented.mp4", None, 30, (1080, 720), 1.0),
        ("full-range_bt709.mp4", None, 30, (1280, 720), 1.0),
        ("interlaced.h264", 25, 250, (320, 240), 10),
        ("mjpeg.avi", None, 3, (160, 120), 0.3),
        ("odd-size_161x121.webm", None, 30, (161, 121), 1.0),
        ("raw_no-timestamps_traffic.h264", 20, 60, (800, 600), 3.0),
        ("resolution-change_vp9.ivf", None, 500, (640, 360), None),
        ("rotate180_traffic.mp4", None, 60, (800, 600), 3.0),
        ("rotate90_iphone.mov", None, 14, (720, 1280), 0.5),
        ("vfr_audio-first.mov", None, 123, (640, 480), 7.3),
        ("wrong-fps-header.mkv", None, 30, (1080, 720), 1.0),
    ],
)
def test_an_odd_video_gives_its_frames_size_and_length(data, model, name, fps, frames, size, seconds):
    config = road_without_lines(data / "odd-videos" / name, model, fps)
    config["stages"].append("video")
    camera = pipeline.run(config).cameras["road"]
    assert (camera.frames, camera.size, camera.gaps) == (frames, size, [])
    assert camera.seconds == pytest.approx(seconds, abs=0.065)


def road_without_lines(source, model, fps=None):
    stages = ["decode", "preprocess", {"detector": {"model": str(model)}}, "nms", "tracker"]
    return {"cameras": {"road": {"source": str(source), "fps": fps}}, "stages": stages}


def test_rotated_and_raw_copies_give_the_tracks_of_their_original(data):
    def tracks(name):
        found = {}
        for packet in pipeline.Run(road_without_lines(data / name, data / "weights/yolov8n.pt", fps=20)):
            for track, box in zip(packet.detections.tracks.tolist(), packet.detections.boxes, strict=True):
                found.setdefault(track, {})[round(packet.seconds, 3)] = box.tolist()
        return found

    def alike(one, other):
        shared = [t for t in one.keys() & other.keys() if iou(np.float32(one[t]), np.float32(other[t])) > 0.7]
        return len(shared) > 0.8 * len(one.keys() | other.keys())

    original = tracks("videos/otc_cars-cyclist.mp4")
    assert len(original) >= 4
    assert tracks("odd-videos/raw_no-timestamps_traffic.h264") == original
    rotated = tracks("odd-videos/rotate180_traffic.mp4")  # encoded again, so its pixels differ a little
    assert len(rotated) == len(original)
    assert all(any(alike(track, other) for other in rotated.values()) for track in original.values())
