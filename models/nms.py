"""Non-maximum suppression. Boxes compete only with boxes of the same group."""

import numpy as np

from models.boxes import diou, iou
from models.kernel import kernel


def greedy(
    boxes: np.ndarray, scores: np.ndarray, groups: np.ndarray, threshold: float, by_distance: bool
) -> np.ndarray:
    """Indices, best first, of the boxes that overlap no better kept box by more than `threshold`.

    Overlap is IoU, or DIoU with `by_distance`. Of equal scores, the earlier box is the better.
    """
    return _greedy(boxes, groups, _best_first(scores), boxes[:, 0].argsort(), float(threshold), by_distance)


def _best_first(scores: np.ndarray) -> np.ndarray:
    return (-scores).argsort(kind="stable")


@kernel
def _greedy(
    boxes: np.ndarray,
    groups: np.ndarray,
    order: np.ndarray,
    across: np.ndarray,
    threshold: float,
    by_distance: bool,
) -> np.ndarray:
    """`across` has the boxes by their left sides. One that is kept looks each way along it, as far as any can touch."""
    places, widest = np.full(len(boxes), 0), 0.0
    for place in range(len(boxes)):
        places[across[place]] = place
        width = np.float64(boxes[place, 2]) - boxes[place, 0]
        if width > widest:
            widest = width
    kept, count, settled = np.full(len(boxes), 0), 0, np.full(len(boxes), False)
    for best in order:
        if settled[best]:
            continue
        kept[count], settled[best], count = best, True, count + 1
        for step in (-1, 1):
            for place in range(places[best] + step, len(boxes) if step > 0 else -1, step):
                other = across[place]
                if not boxes[best, 0] - widest <= boxes[other, 0] < boxes[best, 2]:
                    break
                if not settled[other] and groups[other] == groups[best]:
                    a, b = boxes[best], boxes[other]
                    settled[other] = (diou(a, b) if by_distance else iou(a, b)) > threshold
    return kept[:count]


def matrix(boxes: np.ndarray, scores: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Each box's score after linear Matrix NMS (Wang et al., SOLOv2, 2020).

    A box j keeps the share min over better boxes i of (1 - IoU(i, j)) / (1 - worst(i)), where worst(i)
    is i's own largest IoU with a box better than itself.
    """
    return _matrix(boxes, scores, groups, _best_first(scores))


@kernel
def _matrix(boxes: np.ndarray, scores: np.ndarray, groups: np.ndarray, order: np.ndarray) -> np.ndarray:
    worst = np.zeros(len(scores))
    decayed = scores.copy()
    for rank in range(len(order)):
        candidate, share = order[rank], 1.0
        for better in order[:rank]:
            if groups[better] == groups[candidate]:
                overlap = iou(boxes[better], boxes[candidate])
                worst[candidate] = max(worst[candidate], overlap)
                if worst[better] < 1:
                    share = min(share, float((1 - overlap) / (1 - worst[better])))
        decayed[candidate] *= share
    return decayed
