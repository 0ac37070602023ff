"""How quickly the watched tracks move, which tells `rate: auto` how often to detect."""

from models.model import Region
from pipeline.detections import Detections

Box = list[float]
LEAST = 0.2  # lengths a second; anything slower is a standing object's jitter


class PaceMeter:
    def __init__(self, watched: Region) -> None:
        self._watched = watched
        self._before: dict[int, Box] = {}
        self._seconds = 0.0

    def of(self, found: Detections, seconds: float) -> float:
        """Of the quickest, in its own lengths a second; or 0."""
        assert found.tracks is not None
        left, top, right, bottom = self._watched
        boxes = dict(zip(found.tracks.tolist(), found.boxes.tolist(), strict=True))
        steps = [
            _step(self._before[track], box)
            for track, box in boxes.items()
            if track in self._before and box[0] < right and box[2] > left and box[1] < bottom and box[3] > top
        ]
        pace = max(steps, default=0) / max(seconds - self._seconds, 1e-3)
        self._before, self._seconds = boxes, seconds
        return pace if pace > LEAST else 0.0


def _step(before: Box, after: Box) -> float:
    """How far the centre has moved, across in widths and down in heights."""
    across, down = (
        (after[axis] + after[axis + 2] - before[axis] - before[axis + 2])
        / (after[axis + 2] - after[axis] + before[axis + 2] - before[axis])
        for axis in (0, 1)
    )
    return (across**2 + down**2) ** 0.5
