"""The stream of batches. A batch depends only on the seed and its step, so that a run can resume at any step,
and gets the same samples however many workers share it."""

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from torch import Tensor

from models.trainer.augment import Augmenter, Pictures, Sample
from models.trainer.crops import CropAugmenter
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


class Batches:
    def __init__(
        self, items: Sequence[Item], recipe: Recipe, size: int, stride: int, classifying: bool = False
    ) -> None:
        self._recipe, self._stride = recipe, stride
        self._crop = recipe.crop or size
        self._weights = np.array([item.source.weight for item in items])
        # Room to zoom in, without which samples would be softer than the frames that the model will see.
        # Warping smooths them again, unless it too skips pixels.
        room = recipe.augment.zoom * (2 if recipe.aliased else 1)
        pictures = Pictures(round(size * room), recipe.cache_gb * 1e9, recipe.aliased)
        self.read_pictures = functools.partial(pictures.read_all, items)
        self._augmenter = (
            CropAugmenter(items, pictures, recipe.augment)
            if classifying
            else Augmenter(items, pictures, recipe.augment, size, self._crop)
        )
        self._order = functools.lru_cache(maxsize=2)(self._epoch_order)
        self.epoch_images = math.ceil(self._weights.sum() - 1e-6)
        self.per_epoch = math.ceil(self.epoch_images / recipe.batch)
        self.total = self.per_epoch * recipe.epochs
        # Every batch is of one size, at least half full, so that a GPU can replay its work.
        self._count = max(math.ceil(self.epoch_images / self.per_epoch), recipe.batch // 2)
        self.largest_side = self._side(1)
        share = recipe.augment.plain_end
        self._plain_from = self.total * (
            1 - (min(0.8, PLAIN_EPOCHS / recipe.epochs) if share is None else share)
        )

    def slots(self, rank: int, workers: int) -> range:
        """A worker's places in a batch."""
        return range(rank, self._count, workers)

    def side(self, step: int) -> int:
        return self._side(np.random.default_rng([self._recipe.seed, 1, step]).uniform(-1, 1))

    def samples(self, step: int, rank: int = 0, workers: int = 1) -> list[Sample]:
        epoch, place = divmod(step, self.per_epoch)
        order, side = self._order(epoch), self.side(step)
        return [
            self._augmenter.sample(
                order[(place * self._count + slot) % len(order)],
                np.random.default_rng([self._recipe.seed, 2, step, slot]),
                side,
                plain=step >= self._plain_from,
            )
            for slot in self.slots(rank, workers)
        ]

    def _side(self, swing: float) -> int:
        gain = 1 + self._recipe.augment.multi_scale * swing
        return max(2, round(self._crop * gain / self._stride)) * self._stride

    def _epoch_order(self, epoch: int) -> np.ndarray:
        random = np.random.default_rng([self._recipe.seed, 0, epoch])
        shuffled = random.permutation(len(self._weights))
        # Evenly spaced draws, so that an image of weight 1 comes exactly once.
        cumulative = np.cumsum(self._weights[shuffled])
        count = self.epoch_images
        draws = (np.arange(count) + random.random()) * cumulative[-1] / count
        return random.permutation(shuffled[cumulative.searchsorted(draws)])
