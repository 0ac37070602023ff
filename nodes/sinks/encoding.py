"""Encodes H.264 that browsers play."""

from fractions import Fraction
from typing import Annotated

import av
from pydantic import Field

from pipeline.context import Context

TICKS = 90_000  # a second
BT709 = 1  # FFmpeg's number for its matrix, primaries and transfer curve alike
Quality = Annotated[int, Field(ge=1, le=51)]  # x264's crf; lower is better and larger


def set_up(codec: av.VideoCodecContext, context: Context) -> None:
    assert context.camera.size is not None
    codec.width, codec.height = (side + side % 2 for side in context.camera.size)  # 4:2:0 needs even sides
    codec.pix_fmt, codec.time_base = "yuv420p", Fraction(1, TICKS)
    codec.colorspace = codec.color_primaries = codec.color_trc = BT709
    codec.thread_count = max(1, context.cpus // (2 * context.cameras))
