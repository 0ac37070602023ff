"""What a kernel remembers of each track between calls."""

import numpy as np

from models.kernel import kernel

ID, LIVE = 0, 1  # the first two columns of every row


class Memory:
    """A row of numbers for each track, in order of id. A kernel sets LIVE to keep a row, and clears it to forget it."""

    def __init__(self, width: int) -> None:
        self.rows = np.zeros((0, width))

    def places(self, tracks: np.ndarray) -> np.ndarray:
        """Where in `rows` each of `tracks` is. One that is not remembered gets a row of zeros."""
        self.rows, places = _with_room(self.rows, np.ascontiguousarray(tracks, np.int64))
        return places


@kernel
def _with_room(rows: np.ndarray, tracks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    kept = {int(rows[row, ID]): row for row in range(len(rows)) if rows[row, LIVE]}
    unchanged = len(kept) == len(rows)
    for track in tracks:
        if track not in kept:
            kept[track], unchanged = -1, False
    if not unchanged:
        old, rows = rows, np.zeros((len(kept), rows.shape[1]))
        for row, track in enumerate(sorted(kept.keys())):
            for column in range(rows.shape[1] if kept[track] >= 0 else 0):
                rows[row, column] = old[kept[track], column]
            rows[row, ID], kept[track] = track, row
    places = np.empty(len(tracks), np.int64)
    for place, track in enumerate(tracks):
        places[place] = kept[track]
    return rows, places
