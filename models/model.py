"""What is known about a model without running it."""

import math
from typing import Literal

import msgspec

from models.errors import ModelError

Family = Literal["yolox", "yolov5", "yolov8", "traffic"]
# How the outputs read: our own networks end at the raw heads, the rest are the makers' exports.
ExportLayout = Literal["yolov5", "yolov8", "yolox", "yolox-decoded"]
Size = tuple[int, int]  # width, height in pixels


class Preprocessing(msgspec.Struct, frozen=True):
    """How a family wants its pictures."""

    bgr: bool
    centred: bool  # otherwise the picture sits at the top left
    scale: float  # applied to 0-255 values inside the engine
    pad: int = 114


CENTRED_RGB = Preprocessing(bgr=False, centred=True, scale=1 / 255)
PREPROCESSING: dict[Family, Preprocessing] = {
    "yolox": Preprocessing(bgr=True, centred=False, scale=1.0),
    "yolov5": CENTRED_RGB,
    "yolov8": CENTRED_RGB,
    "traffic": CENTRED_RGB,
}


class InputSpec(msgspec.Struct, frozen=True):
    """The rule that turns a picture's size into the network's input."""

    preprocessing: Preprocessing
    bounds: Size  # the picture is scaled to fit inside this
    stride: int
    fixed: bool  # pad to `bounds`, rather than to the next multiple of `stride`

    def scaled(self, picture: Size) -> Size:
        ratio = min(self.bounds[0] / picture[0], self.bounds[1] / picture[1])
        return max(1, round(picture[0] * ratio)), max(1, round(picture[1] * ratio))

    def shape(self, picture: Size) -> Size:
        width, height = self.bounds if self.fixed else self.scaled(picture)
        return math.ceil(width / self.stride) * self.stride, math.ceil(height / self.stride) * self.stride


class Model(msgspec.Struct, frozen=True, kw_only=True):
    path: str
    digest: str
    family: Family
    names: tuple[str, ...]
    size: Size  # what it was trained or exported at
    strides: tuple[int, ...]
    anchors: tuple[tuple[tuple[float, float], ...], ...] = ()  # per level, in pixels
    export: ExportLayout | Literal["heads"] | None = None  # "heads" for our own; None for a checkpoint
    fixed: bool = False  # the file admits no input size but `size`
    quantised: bool = False
    int8: "Model | None" = None  # the twin that a shipped model comes with

    def input_spec(self, size: int | Size | None = None) -> InputSpec:
        """`size` is the long side, an exact width and height, or None for the model's own."""
        stride = max(self.strides)
        if self.fixed and size not in (None, self.size, max(self.size)):
            raise ModelError(
                f"this export only takes {self.size[0]}x{self.size[1]} pictures: "
                "leave out 'size', or export the model again at that size"
            )
        if isinstance(size, tuple) and (size[0] % stride or size[1] % stride):
            raise ModelError(f"size {list(size)} must be multiples of {stride}, this model's stride")
        bounds = self.size if self.fixed or size is None else (size, size) if isinstance(size, int) else size
        return InputSpec(PREPROCESSING[self.family], bounds, stride, self.fixed or isinstance(size, tuple))
