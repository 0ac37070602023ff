"""The stream of batches. A batch depends only on the seed and its step, so that a run can resume at any step,
and gets the same samples however many workers share it."""

import collections
import functools
import math
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor

from models.trainer.augment import Augmenter, Pictures, Sample
from models.trainer.data.mixture import Item
from models.trainer.recipe import Recipe

PLAIN_EPOCHS = 10  # at the end, without mosaics, for the model to settle on whole pictures


class Boxes(NamedTuple):
    images: Tensor  # the place in the batch of each box's image
    corners: Tensor
    kinds: Tensor  # boxes x classes: what each may be


class Batch(NamedTuple):
    rgb: Tensor  # uint8, channels last
    objects: Boxes
    ignored: Boxes


def collate(samples: Sequence[Sample], device: torch.device) -> Batch:
    images = np.repeat(np.arange(len(samples)), [len(sample.boxes) for sample in samples])
    corners = np.concatenate([sample.boxes for sample in samples]).astype(np.float32)
    kinds = np.concatenate([sample.kinds for sample in samples])
    ignored = np.concatenate([sample.ignored for sample in samples])
    objects, areas = (
        Boxes(*(torch.from_numpy(array[rows]).to(device) for array in (images, corners, kinds)))
        for rows in (~ignored, ignored)
    )
    return Batch(torch.from_numpy(np.stack([sample.rgb for sample in samples])).to(device), objects, areas)


class Batches:
    def __init__(self, items: Sequence[Item], recipe: Recipe, size: int, stride: int) -> None:
        self._recipe, self._stride = recipe, stride
        self._crop = recipe.crop or size
        self._weights = np.array([item.source.weight for item in items])
        self._augmenter = Augmenter(
            items, Pictures(size, recipe.cache_gb * 1e9), recipe.augment, size, self._crop
        )
        self._order = functools.lru_cache(maxsize=2)(self._epoch_order)
        self.epoch_images = math.ceil(self._weights.sum() - 1e-6)
        self.per_epoch = math.ceil(self.epoch_images / recipe.batch)
        self.total = self.per_epoch * recipe.epochs
        share = recipe.augment.plain_end
        self._plain_from = self.total * (
            1 - (min(0.8, PLAIN_EPOCHS / recipe.epochs) if share is None else share)
        )

    def samples(self, step: int, rank: int = 0, workers: int = 1) -> list[Sample]:
        recipe, (epoch, place) = self._recipe, divmod(step, self.per_epoch)
        gain = 1 + recipe.augment.multi_scale * np.random.default_rng([recipe.seed, 1, step]).uniform(-1, 1)
        side = max(2, round(self._crop * gain / self._stride)) * self._stride
        plain = step >= self._plain_from
        order = self._order(epoch)
        # An epoch is divided evenly, so no batch is under half full, and every worker gets an image.
        first, end = (number * len(order) // self.per_epoch for number in (place, place + 1))
        count = max(end - first, recipe.batch // 2)
        return [
            self._augmenter.sample(
                order[(first + slot) % len(order)],
                np.random.default_rng([recipe.seed, 2, step, slot]),
                side,
                plain,
            )
            for slot in range(rank, count, workers)
        ]

    def stream(self, start: int, rank: int, workers: int, threads: int) -> Iterator[list[Sample]]:
        """Made ahead by threads, which share one cache of pictures; OpenCV does its work outside the GIL."""
        cv2.setNumThreads(1)
        ahead: collections.deque[Future[list[Sample]]] = collections.deque()
        with ThreadPoolExecutor(threads) as pool:
            for step in range(start, self.total):
                ahead.append(pool.submit(self.samples, step, rank, workers))
                if len(ahead) > threads:
                    yield ahead.popleft().result()
            while ahead:
                yield ahead.popleft().result()

    def _epoch_order(self, epoch: int) -> np.ndarray:
        random = np.random.default_rng([self._recipe.seed, 0, epoch])
        shuffled = random.permutation(len(self._weights))
        # Evenly spaced draws, so that an image of weight 1 comes exactly once.
        cumulative = np.cumsum(self._weights[shuffled])
        count = self.epoch_images
        draws = (np.arange(count) + random.random()) * cumulative[-1] / count
        return random.permutation(shuffled[cumulative.searchsorted(draws)])
