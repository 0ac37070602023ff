"""Sightings as bytes, without loss. docs/database.md gives the format."""

import zlib

import numpy as np

from models.kernel import kernel
from pipeline.sightings import CLASS, COLUMNS, SEEN, TOLD, TRACK


def pack(rows: np.ndarray) -> bytes:
    return zlib.compress(_to_varints(rows).tobytes())


def unpack(packed: bytes) -> np.ndarray:
    return _from_varints(np.frombuffer(zlib.decompress(packed), np.uint8))


@kernel
def _earlier(rows: np.ndarray) -> np.ndarray:
    """For each row, the one before it of the same track, or -1."""
    earlier, latest = np.empty(len(rows), np.int64), {-1: -1}
    for row in range(len(rows)):
        earlier[row] = latest.setdefault(rows[row, TRACK], -1)
        latest[rows[row, TRACK]] = row
    return earlier


@kernel
def _guess(rows: np.ndarray, earlier: np.ndarray, row: int, column: int) -> int:
    """What a value is stored as a difference from."""
    if column == SEEN:
        return rows[row, TOLD]
    other = row - 1 if column < SEEN else earlier[row]
    return rows[other, column] if other >= 0 else 0


@kernel
def _to_varints(rows: np.ndarray) -> np.ndarray:
    data, count, earlier = np.empty(10 * rows.size, np.uint8), 0, _earlier(rows)
    for column in range(COLUMNS):
        for row in range(len(rows)):
            difference = rows[row, column] - _guess(rows, earlier, row, column)
            zigzag = 2 * difference if difference >= 0 else -2 * difference - 1
            while zigzag >= 128:
                data[count], zigzag, count = zigzag & 127 | 128, zigzag >> 7, count + 1
            data[count], count = zigzag, count + 1
    return data[:count]


@kernel
def _from_varints(data: np.ndarray) -> np.ndarray:
    rows, at = np.empty((np.count_nonzero(data < 128) // COLUMNS, COLUMNS), np.int64), 0
    earlier = np.empty(0, np.int64)
    for column in range(COLUMNS):
        if column == CLASS:
            earlier = _earlier(rows)
        for row in range(len(rows)):
            zigzag = shift = 0
            while True:
                zigzag, shift, at = zigzag | (data[at] & 127) << shift, shift + 7, at + 1
                if data[at - 1] < 128:
                    break
            rows[row, column] = _guess(rows, earlier, row, column) + (zigzag >> 1 ^ -(zigzag & 1))
    return rows
