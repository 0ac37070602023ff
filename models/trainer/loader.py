"""Makes batches ahead of the steps that learn from them, and brings them to the device."""

import collections
import contextlib
import mmap
import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import cv2
import numpy as np
import torch

from models.errors import ModelError
from models.trainer.augment import Sample
from models.trainer.batches import Batch, Batches, Boxes
from models.trainer.workers import Workers

Labels = list[list[np.ndarray]]  # the arrays of a batch's objects, then of its ignored areas

_maker = threading.local()


class Loader:
    """Pictures are written into a ring of batches in shared memory, and only their labels are sent back.

    Threads cannot feed a GPU, as half of a sample's making holds the GIL. Forked processes can, and they
    share the decoded pictures too.
    """

    def __init__(self, batches: Batches, workers: Workers, makers: int, forked: bool) -> None:
        self._batches, self._workers, self._makers, self._forked = batches, workers, makers, forked
        self._count = len(batches.slots(workers.rank, workers.count))
        shape = makers + 2, self._count * batches.largest_side**2 * 3
        self._ring = np.ndarray(shape, np.uint8, mmap.mmap(-1, shape[0] * shape[1]))
        self._uploads = torch.cuda.Stream(workers.device) if workers.on_gpu else None

    def stream(self, start: int) -> Iterator[Batch]:
        """A batch lasts until the next is asked for."""
        cv2.setNumThreads(1)
        total, pool = self._batches.total, self._pool()
        ahead: collections.deque[Future[Labels]] = collections.deque()
        try:
            ahead.extend(pool.submit(_make, step) for step in range(start, total)[: len(self._ring)])
            with self._pinned():  # only now, as forked makers would not inherit pinned pages
                for step in range(start, total):
                    yield self._upload(step, ahead.popleft().result())
                    if step + len(self._ring) < total:
                        ahead.append(pool.submit(_make, step + len(self._ring)))
        except BrokenExecutor:
            raise ModelError("a process that makes batches died, perhaps for lack of memory") from None
        finally:
            pool.shutdown(cancel_futures=True)

    def _pool(self) -> Executor:
        if not self._forked:
            return ThreadPoolExecutor(self._makers, initializer=setattr, initargs=(_maker, "loader", self))
        self._batches.read_pictures(self._makers)
        return ProcessPoolExecutor(self._makers, multiprocessing.get_context("fork"), _serve, (self,))

    @contextlib.contextmanager
    def _pinned(self) -> Iterator[None]:
        """Lets a GPU read the ring directly."""
        runtime, address = self._uploads and torch.cuda.cudart(), self._ring.ctypes.data
        if runtime:
            torch.cuda.check_error(runtime.cudaHostRegister(address, self._ring.nbytes, 0))
        try:
            yield
        finally:
            if runtime:
                runtime.cudaHostUnregister(address)

    def _rgb(self, step: int) -> np.ndarray:
        side = self._batches.side(step)
        return self._ring[step % len(self._ring), : self._count * side**2 * 3].reshape(-1, side, side, 3)

    def make(self, step: int) -> Labels:
        samples = self._batches.samples(step, self._workers.rank, self._workers.count)
        np.stack([sample.rgb for sample in samples], out=self._rgb(step))
        return _labels(samples)

    def _upload(self, step: int, labels: Labels) -> Batch:
        def moved(array: np.ndarray) -> torch.Tensor:
            # On a stream of its own, the copy goes on beside the last step's backward pass.
            with torch.cuda.stream(self._uploads):
                tensor = torch.from_numpy(array).to(self._workers.device)
            if self._uploads:
                tensor.record_stream(torch.cuda.current_stream())
            return tensor

        return Batch(moved(self._rgb(step)), *(Boxes(*map(moved, arrays)) for arrays in labels))


def _labels(samples: Sequence[Sample]) -> Labels:
    images = np.repeat(np.arange(len(samples)), [len(sample.boxes) for sample in samples])
    corners = np.concatenate([sample.boxes for sample in samples]).astype(np.float32)
    kinds = np.concatenate([sample.kinds for sample in samples])
    ignored = np.concatenate([sample.ignored for sample in samples])
    return [[array[rows] for array in (images, corners, kinds)] for rows in (~ignored, ignored)]


def _make(step: int) -> Labels:
    return _maker.loader.make(step)


def _serve(loader: Loader) -> None:
    """Starts a forked maker. Signals are the trainer's to handle, and the maker never outlives it."""
    _maker.loader = loader
    os.setpgid(0, 0)  # out of reach of Ctrl-C
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
