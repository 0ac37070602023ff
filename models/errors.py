"""What goes wrong with models, in words meant for users."""

import difflib
import importlib.util
from collections.abc import Iterable


class ModelError(Exception):
    """A model cannot be found, read or run as asked."""


def require_torch(purpose: str) -> None:
    if any(importlib.util.find_spec(name) is None for name in ("torch", "onnx", "safetensors")):
        raise ModelError(
            f"{purpose} needs the torch extra: in the project's folder, run pip install '.[torch]'"
        )


def suggest(name: str, valid: Iterable[str]) -> str:
    """The end of a message about an unknown name: the nearest valid one, or else all of them."""
    by_lower = {choice.lower(): choice for choice in valid}
    nearest = difflib.get_close_matches(name.lower(), by_lower, n=1, cutoff=0.65)
    if nearest:
        return f"did you mean '{by_lower[nearest[0]]}'?"
    return f"choose from: {', '.join(by_lower.values())}" if by_lower else "there are none to choose from"
