"""Tells recordings apart without reading them whole."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

PIECES, PIECE_BYTES, MOST_FILES = 16, 16384, 8


def fingerprint(paths: Sequence[Path]) -> str:
    """From the files' sizes and pieces spread through them, so it is the same for a copy under another name."""
    total = hashlib.sha256(str(len(paths)).encode())
    for path in paths[:: max(1, len(paths) // MOST_FILES)]:
        size = path.stat().st_size
        total.update(str(size).encode())
        with path.open("rb") as file:
            for piece in range(PIECES):
                file.seek(max(0, size - PIECE_BYTES) * piece // (PIECES - 1))
                total.update(file.read(PIECE_BYTES))
    return total.hexdigest()[:32]
