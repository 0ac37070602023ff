"""The `traffic` family: MobileNetV4 under YOLOv5's neck and a thin distribution head.

Every activation is ReLU, which costs nothing in INT8, where SiLU takes a third of the time.
"""

from torch import nn

from models.networks.backbones import mobilenet_v4_small
from models.networks.blocks import C3, Conv, set_activation
from models.networks.network import Backbone, Head, Network
from models.networks.yolov5 import TAPS, neck
from models.networks.yolov8 import BINS

# The neck's channels at strides 8, 16 and 32, and its depth.
SIZES = {"nano": (64, 96, 128, 1), "small": (96, 160, 256, 2)}


def traffic(
    p3: int, p4: int, p5: int, depth: int, classes: int = 6, backbone: Backbone | None = None
) -> Network:
    layers, inputs = backbone or mobilenet_v4_small()
    heads = {
        tap: Head(
            stem=Conv(channels, p3, 3),
            box=[Conv(p3, p3 // 2, 3), nn.Conv2d(p3 // 2, 4 * BINS, 1)],
            cls=[Conv(p3, p3), nn.Conv2d(p3, classes, 1)],
        )
        for tap, channels in zip(TAPS, (p3, p4, p5), strict=True)
    }
    top = neck(inputs, p3, p4, p5, depth)
    for module in (*top, *heads.values()):
        set_activation(module, "ReLU")
    return Network("traffic", layers + top, heads)


def shortened(network: Network) -> Network:
    """Without stride 32 and the neck's way back up, and with what the rest has learnt. It takes `network` over.

    Those parts are for large objects and for context, which a small picture of one known scene can do without.
    A network that is not a whole `traffic` one is returned as it is.
    """
    if network.family != "traffic" or network.taps != TAPS:
        return network
    layers, (fine, coarse, _) = list(network.layers), network.levels
    whole = layers[13]
    assert isinstance(whole, C3)
    # That block read stride 32's channels, and then stride 16's.
    lost = whole.arguments["outputs"]
    short = C3(**whole.arguments | {"inputs": whole.arguments["inputs"] - lost})
    state = whole.state_dict()
    short.load_state_dict(
        state | {key: state[key][:, lost:] for key in ("cv1.conv.weight", "cv2.conv.weight")}
    )
    set_activation(short, "ReLU")
    kept = [*layers[:7], short, *layers[14:18]]
    return Network("traffic", kept, {11: fine, 7: coarse}, (8, 16), preprocessing=network.preprocessing)
