"""Where pixels stay while their handle travels.

Each stage that makes pixels has a shelf for each camera, with one slot for each of the camera's credits.
A slot is written again only after its credit has come back, so no reader ever loses a frame.
"""

import mmap
import os
from collections.abc import Sequence
from pathlib import Path

import msgspec
import numpy as np

from pipeline.errors import PipelineError
from pipeline.picture import Pixels


class Handle(msgspec.Struct, array_like=True):
    shelf: str
    place: int  # the slot, or in shared memory its offset in bytes
    shapes: list[tuple[int, ...]] | None = None  # only for shared memory


class Pool:
    """One process's view of the pool. Between threads a slot is just a reference to the arrays."""

    def __init__(self, slots: int, folder: Path | None) -> None:
        self._slots = slots
        self._folder = folder
        self._held: dict[tuple[str, int], Sequence[np.ndarray]] = {}
        self._maps: dict[str, np.ndarray] = {}
        self._regions: dict[str, tuple[int, int]] = {}  # start and bytes a slot, for the shelves written here
        self._decode = msgspec.msgpack.Decoder(Handle).decode

    def put(self, pixels: Pixels, shelf: str, sequence: int, shared: bool) -> Pixels:
        slot = sequence % self._slots
        if not shared:
            for array in pixels.arrays:
                array.flags.writeable = False
            self._held[shelf, slot] = pixels.arrays
            return Pixels(pixels.arrays, msgspec.msgpack.encode(Handle(shelf, slot)))
        needed = sum(array.size for array in pixels.arrays)
        start, room = self._regions.get(shelf, (0, 0))
        if needed > room:
            start, room = self._regions[shelf] = self._reserve(shelf, max(needed, room * 3 // 2))
        handle = Handle(shelf, start + slot * room, [array.shape for array in pixels.arrays])
        for view, array in zip(self._views(handle), pixels.arrays, strict=True):
            view[...] = array
        return Pixels(pixels.arrays, msgspec.msgpack.encode(handle))

    def get(self, packed: bytes) -> Pixels:
        handle = self._decode(packed)
        if handle.shapes is None:
            return Pixels(self._held[handle.shelf, handle.place], packed)
        views = self._views(handle)
        for view in views:
            view.flags.writeable = False
        return Pixels(views, packed, borrowed=True)

    def clear(self) -> None:
        self._held.clear()
        self._maps.clear()

    def _reserve(self, shelf: str, room: int) -> tuple[int, int]:
        """Append room for all slots. Memory that is only mapped, and then not there, kills with SIGBUS."""
        assert self._folder is not None
        total = room * self._slots
        try:
            with (self._folder / shelf).open("ab") as file:
                start = file.tell()
                if hasattr(os, "posix_fallocate"):
                    os.posix_fallocate(file.fileno(), start, total)
                else:
                    file.truncate(start + total)
        except OSError as error:
            raise PipelineError(
                f"cannot reserve {total / 1e6:.0f} MB of shared memory in {self._folder.parent} ({error.strerror}): "
                "enlarge it (in Docker, with --shm-size), or place every stage in a thread"
            ) from None
        return start, room

    def _views(self, handle: Handle) -> list[np.ndarray]:
        assert self._folder is not None and handle.shapes is not None
        memory = self._maps.get(handle.shelf)
        if memory is None or handle.place >= len(memory):
            with (self._folder / handle.shelf).open("r+b") as file:
                memory = self._maps[handle.shelf] = np.frombuffer(mmap.mmap(file.fileno(), 0), np.uint8)
        views, offset = [], handle.place
        for shape in handle.shapes:
            views.append(np.ndarray(shape, np.uint8, memory, offset))
            offset += views[-1].size
        return views
