"""A drawn road with known traffic, and a small network that really finds the vehicles on it."""

import warnings
from fractions import Fraction

import av
import numpy as np

WIDTH, HEIGHT, FPS, SECONDS = 320, 192, 25, 6
LINE = [[10, 100], [310, 100]]
SIZES = {"car": (32, 24), "truck": (48, 40)}
COLOURS = {"car": (220, 90, 90), "truck": (90, 90, 220)}
SPEED = 100  # pixels a second
# Class, x, the second at which its bottom edge is on the line, and +1 for down the picture.
TRAFFIC = [
    ("car", 50, 2.0, 1),
    ("truck", 150, 2.5, 1),
    ("car", 260, 3.1, -1),
    ("car", 50, 4.2, 1),
    ("truck", 150, 4.9, 1),
]
COUNTS = {("forward", "car"): 2, ("forward", "truck"): 2, ("backward", "car"): 1}


def boxes_at(seconds, traffic=TRAFFIC):
    for label, x, crossing, direction in traffic:
        width, height = SIZES[label]
        bottom = round(LINE[0][1] + direction * SPEED * (seconds - crossing))
        yield label, (x - width // 2, bottom - height, x + width // 2, bottom)


def scene(seconds, traffic=TRAFFIC):
    rgb = np.full((HEIGHT, WIDTH, 3), 90, np.uint8)
    rgb[:, 100:104] = rgb[:, 204:208] = 200
    for label, (left, top, right, bottom) in boxes_at(seconds, traffic):
        rgb[max(top, 0) : max(bottom, 0), left:right] = COLOURS[label]
    return rgb


def write_clip(
    path,
    traffic=TRAFFIC,
    seconds=SECONDS,
    codec="libx264",
    pix_fmt="yuv420p",
    times=None,
    muxing=None,
    scale=1,
    **encoding,
):
    times = np.arange(round(seconds * FPS)) / FPS if times is None else times
    with av.open(str(path), "w", options=muxing or {}) as file:
        stream = file.add_stream(codec, rate=FPS, options={"g": "10"} | encoding)
        codec = stream.codec_context
        codec.width, codec.height, codec.pix_fmt = WIDTH * scale, HEIGHT * scale, pix_fmt
        for moment in times:
            frame = av.VideoFrame.from_ndarray(scene(moment, traffic), "rgb24")
            frame.pts, frame.time_base = round(moment * FPS), Fraction(1, FPS)
            file.mux(stream.encode(frame))
        file.mux(stream.encode(None))
    return path


def write_model(path):
    """In the layout of a YOLOv8 export. It scores each cell by how much of a vehicle's colour lies around it,
    and puts a box of that class's size on the centre of that colour."""
    import onnx
    import torch
    from torch.nn import functional

    class Finder(torch.nn.Module):
        def forward(self, rgb):
            colours = torch.tensor([[1.0, -1, 0], [0, -1, 1]]).view(2, 3, 1, 1) * 255 / 120
            paint = functional.avg_pool2d(functional.conv2d(rgb, colours, torch.full([2], -0.08)).relu(), 4)
            offsets = (torch.arange(18.0) - 8.5) * 4
            across, down = offsets.expand(18, 18), offsets[:, None].expand(18, 18)
            near = [((across.abs() < w / 2) & (down.abs() < h / 2)) * 16 / (w * h) for w, h in SIZES.values()]
            zero, one = torch.zeros(18, 18), torch.ones(18, 18) / 50
            pairs = [(near[0], zero), (zero, near[1]), (one, one), (across / 500,) * 2, (down / 500,) * 2]
            maps = functional.conv2d(
                paint, torch.stack([torch.stack(pair) for pair in pairs]), stride=2, padding=8
            )
            scores, mass, moments = maps.flatten(2).split([2, 1, 2], 1)
            rows, columns = torch.meshgrid(torch.arange(HEIGHT / 8), torch.arange(WIDTH / 8), indexing="ij")
            centres = (torch.stack([columns, rows]).flatten(1) + 0.5) * 8 + 10 * moments / (mass + 1e-3)
            truck = (scores[:, 1:] > scores[:, :1]).float()
            car_size, truck_size = (torch.tensor(size).view(1, 2, 1) for size in SIZES.values())
            table = torch.cat(
                [centres, car_size + truck * (truck_size - car_size), (2 * scores - 1).clamp(0, 0.95)], 1
            )
            return functional.pad(table, (0, WIDTH * HEIGHT // 16**2 + WIDTH * HEIGHT // 32**2))

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        torch.onnx.export(
            Finder(), (torch.zeros(1, 3, HEIGHT, WIDTH),), str(path), dynamo=False, opset_version=17
        )
    model = onnx.load(path)
    onnx.helper.set_model_props(model, {"names": str(dict(enumerate(SIZES))), "task": "detect"})
    onnx.save(model, path)
    return path


def config(source, model, *sinks, camera=None, **detector):
    return {
        "cameras": {"road": {"source": str(source), "lines": {"gate": LINE}} | (camera or {})},
        "stages": [
            "decode",
            "preprocess",
            {"detector": {"model": str(model)} | detector},
            "nms",
            "tracker",
            "count",
            *sinks,
        ],
    }


def counts(summary, camera="road"):
    return {(count.direction, count.class_name): count.count for count in summary.cameras[camera].counts}
