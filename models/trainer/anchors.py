"""Fits anchors to the sizes of a data set's boxes."""

import numpy as np
from scipy.cluster.vq import kmeans

from models.networks.network import Anchors
from models.trainer.assigners import ANCHOR_RATIO

ENOUGH_COVERED = 0.98


def covered(anchors: Anchors, sizes: np.ndarray) -> float:
    """The share of boxes that some anchor is near enough in shape to match."""
    misfit = np.abs(np.log(sizes[:, None] / np.reshape(anchors, (1, -1, 2)))).max(axis=2).min(axis=1)
    return float(np.mean(misfit < np.log(ANCHOR_RATIO)))


def fitted(like: Anchors, sizes: np.ndarray) -> Anchors:
    """By k-means on the logarithms, since what matters is the ratio of sizes. The smallest go to the finest level."""
    random, count = np.random.default_rng(0), len(like) * len(like[0])
    # Jitter stands for augmentation's zoom, and gives k-means enough distinct points.
    points = np.log(sizes[random.integers(len(sizes), size=5000)]) + random.normal(0, 0.15, (5000, 1))
    centres = np.resize(np.exp(kmeans(points, count, iter=3, seed=0)[0]), (count, 2))
    levels = centres[np.argsort(centres.prod(axis=1))].round(1).reshape(len(like), -1, 2)
    return tuple(tuple((w, h) for w, h in level) for level in levels.tolist())
