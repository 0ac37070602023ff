"""Non-maximum suppression. Boxes compete only with boxes of the same group."""

import numpy as np

from models.boxes import diou, iou
from models.kernel import kernel


@kernel
def greedy(
    boxes: np.ndarray, scores: np.ndarray, groups: np.ndarray, threshold: float, by_distance: bool
) -> np.ndarray:
    """Indices, best first, of the boxes that overlap no better kept box by more than `threshold`.

    Overlap is IoU, or DIoU with `by_distance`. Of equal scores, the earlier box is the better.
    """
    kept = np.empty(len(scores), np.int64)
    count = 0
    for candidate in np.argsort(-scores, kind="mergesort"):
        for better in kept[:count]:
            if groups[better] == groups[candidate]:
                a, b = boxes[better], boxes[candidate]
                if (diou(a, b) if by_distance else iou(a, b)) > threshold:
                    break
        else:
            kept[count] = candidate
            count += 1
    return kept[:count]


@kernel
def matrix(boxes: np.ndarray, scores: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Each box's score after linear Matrix NMS (Wang et al., SOLOv2, 2020).

    A box j keeps the share min over better boxes i of (1 - IoU(i, j)) / (1 - worst(i)), where worst(i)
    is i's own largest IoU with a box better than itself.
    """
    order = np.argsort(-scores, kind="mergesort")
    worst = np.zeros(len(scores))
    decayed = scores.copy()
    for rank, candidate in enumerate(order):
        share = 1.0
        for better in order[:rank]:
            if groups[better] == groups[candidate]:
                overlap = iou(boxes[better], boxes[candidate])
                worst[candidate] = max(worst[candidate], overlap)
                if worst[better] < 1:
                    share = min(share, (1 - overlap) / (1 - worst[better]))
        decayed[candidate] *= share
    return decayed
