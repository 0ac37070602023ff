"""Every architecture by name."""

import functools
from collections.abc import Callable

from models.networks import traffic, yolov5, yolov8, yolox
from models.networks.network import Network

_FAMILIES: dict[str, tuple[Callable[..., Network], dict]] = {
    "yolox-": (yolox.yolox, yolox.SIZES),
    "yolov5": (yolov5.yolov5, yolov5.SIZES),
    "yolov8": (yolov8.yolov8, yolov8.SIZES),
    "traffic-": (traffic.traffic, traffic.SIZES),
}
# Each takes `classes` and `backbone`.
ARCHITECTURES = {
    prefix + size: functools.partial(build, *numbers)
    for prefix, (build, sizes) in _FAMILIES.items()
    for size, numbers in sizes.items()
}
