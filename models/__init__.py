"""Networks, weight loaders, input and output maths, and the engines that run them."""

import os

# OpenVINO and NNCF report usage unless told otherwise before they are imported.
os.environ["OPENVINO_TELEMETRY_OPTOUT"] = "1"
os.environ["NNCF_CI"] = "1"
