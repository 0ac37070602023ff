"""Networks, weight loaders, input and output maths, and the engines that run them."""

import os

# OpenVINO, NNCF and the Hugging Face client report usage unless told otherwise before they are imported.
os.environ["OPENVINO_TELEMETRY_OPTOUT"] = "1"
os.environ["NNCF_CI"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
