"""From FFmpeg's frames to pictures as a player shows them, without copying where that is possible."""

from fractions import Fraction

import av
import cv2
import numpy as np

from pipeline.picture import Picture, Pixels

PLANAR = {f"yuv{j}{chroma}p" for j in ("", "j") for chroma in (420, 422, 444)}
MATRICES = {1: "bt709", 5: "bt601", 6: "bt601", 9: "bt2020", 10: "bt2020"}  # by FFmpeg's AVColorSpace
FULL_RANGE = 2  # FFmpeg's AVCOL_RANGE_JPEG
ANTICLOCKWISE = {1: cv2.ROTATE_90_COUNTERCLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_CLOCKWISE}


def picture_of(frame: av.VideoFrame, pixel_aspect: Fraction | None) -> Picture:
    turns = round(frame.rotation / 90) % 4
    size = round(frame.width * (pixel_aspect or 1)), frame.height
    # Players take untagged video to be BT.709 from 720p up.
    matrix = MATRICES.get(
        frame.colorspace, "bt709" if frame.width >= 1280 or frame.height >= 720 else "bt601"
    )
    full_range = frame.color_range == FULL_RANGE or frame.format.name.startswith("yuvj")
    if frame.format.name in PLANAR:
        planes = _planes(frame)
    elif frame.format.name.startswith(("yuv", "yuy", "uyv", "nv", "p01")):
        planes = _planes(frame.reformat(format="yuv420p"))
    else:
        converted = Picture.from_rgb(frame.to_ndarray(format="rgb24"))
        planes, matrix, full_range = list(converted.planes.arrays), converted.matrix, converted.full_range
    if turns:
        planes = [cv2.rotate(plane, ANTICLOCKWISE[turns]) for plane in planes]
    return Picture(Pixels(planes), (size[1], size[0]) if turns % 2 else size, matrix, full_range)


def _planes(frame: av.VideoFrame) -> list[np.ndarray]:
    return [
        np.ndarray((plane.height, plane.width), np.uint8, memoryview(plane), strides=(plane.line_size, 1))
        for plane in frame.planes
    ]
