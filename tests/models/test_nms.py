import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from models import nms

# Small whole numbers make ties, identical boxes and empty boxes common.
box = st.tuples(*[st.integers(0, 12)] * 4).map(lambda b: (b[0], b[1], b[0] + b[2], b[1] + b[3]))
candidates = st.lists(
    st.tuples(box, st.integers(1, 16).map(lambda n: n / 16), st.integers(0, 2)), max_size=25
)


def arrays(rows):
    boxes, scores, groups = zip(*rows, strict=True) if rows else ((), (), ())
    return (
        np.array(boxes, np.float32).reshape(-1, 4),
        np.array(scores, np.float32),
        np.array(groups, np.int32),
    )


def cells(box):
    return {(x, y) for x in range(box[0], box[2]) for y in range(box[1], box[3])}


def plain_iou(a, b):
    return len(cells(a) & cells(b)) / (len(cells(a) | cells(b)) or 1)


def plain_diou(a, b):
    corners = np.reshape([a, b], (2, 2, 2))
    diagonal = (np.ptp(corners.reshape(4, 2), axis=0) ** 2).sum()
    return plain_iou(a, b) - (np.subtract(*corners.mean(axis=1)) ** 2).sum() / (diagonal or 1)


@given(candidates, st.sampled_from([0.0001, 0.3001, 0.5001, 0.9999]), st.booleans())
def test_greedy_and_diou_match_a_plain_reference(rows, threshold, by_distance):
    overlap = plain_diou if by_distance else plain_iou
    left, expected = sorted(range(len(rows)), key=lambda i: -rows[i][1]), []
    while left:
        expected.append(best := left.pop(0))
        left = [
            i for i in left if rows[i][2] != rows[best][2] or overlap(rows[i][0], rows[best][0]) <= threshold
        ]
    assert nms.greedy(*arrays(rows), threshold, by_distance).tolist() == expected


@given(candidates.filter(len))
def test_matrix_matches_the_papers_formula(rows):
    order = sorted(range(len(rows)), key=lambda i: -rows[i][1])
    overlaps = np.triu(
        [[plain_iou(rows[i][0], rows[j][0]) * (rows[i][2] == rows[j][2]) for j in order] for i in order], 1
    )
    with np.errstate(all="ignore"):
        decay = np.nanmin((1 - overlaps) / (1 - overlaps.max(axis=0))[:, None], axis=0)
    np.testing.assert_allclose(
        nms.matrix(*arrays(rows))[order], decay * [rows[i][1] for i in order], atol=1e-5
    )
