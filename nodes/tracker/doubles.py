"""Second boxes on one vehicle, which overlap too little for NMS to remove."""

import numpy as np

from models.boxes import area, intersection, iou
from models.kernel import kernel

OWN, ECHO, PART = range(3)

CLEAR = 1.8  # times the class's confidence: a box that scores this well is no echo
TOUCHING = 0.05  # of the smaller box


@kernel
def classify(
    boxes: np.ndarray,
    scores: np.ndarray,
    groups: np.ndarray,
    merging: np.ndarray,
    confidence: np.ndarray,
    expected: np.ndarray,
) -> np.ndarray:
    """What each box is to the better boxes of its merge group.

    PART: another outline of a better box's object, such as a lorry's cab and the whole lorry. It is ignored.
    Of two such outlines that are both strong, the one that is nearer to an `expected` box is the better.
    ECHO: a doubtful box that touches a better one, as a trailer's or half a car's does. So does that of a
    car that is half hidden, so it is tracked, but a track needs to be more than echoes to be an object.
    """
    kinds = np.full(len(boxes), OWN)
    order = np.argsort(-scores, kind="mergesort")
    for rank, box in enumerate(order):
        if not merging[box]:
            continue
        for better in order[:rank]:
            if groups[better] != groups[box] or kinds[better] == PART:
                continue
            shared = intersection(boxes[box], boxes[better]) / min(area(boxes[box]), area(boxes[better]))
            if shared > 0.8 and _level(boxes[box], boxes[better]):
                strong = scores[box] >= confidence[box]
                if strong and _fit(boxes[box], expected) > _fit(boxes[better], expected):
                    kinds[box], kinds[better] = kinds[better], PART
                else:
                    kinds[box] = PART
                break
            if shared > TOUCHING and scores[box] < CLEAR * confidence[box]:
                kinds[box] = ECHO
    return kinds


@kernel
def _fit(box: np.ndarray, expected: np.ndarray) -> float:
    best = 0.0
    for other in expected:
        best = max(best, iou(box, other))
    return best


@kernel
def _level(a: np.ndarray, b: np.ndarray) -> bool:
    """Whether two boxes stand on the same ground and are not very different in height.

    A car beside a lorry can lie inside its box, but is far lower; one behind it stands further up.
    """
    lower, taller = min(a[3] - a[1], b[3] - b[1]), max(a[3] - a[1], b[3] - b[1])
    return lower > 0.55 * taller and abs(a[3] - b[3]) < 0.15 * taller
