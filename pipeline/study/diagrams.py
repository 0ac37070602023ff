"""The geometry of the page's drawings. The template turns it into SVG."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pipeline.config.camera import Camera
from pipeline.study.flows import Key
from pipeline.turns import bearings

WIDTH, HEIGHT = 600, 90  # of a chart's plot
LANES = {"u-turn": -78, "left": -34, "through": 10, "right": 54}  # across an approach, from its driver's left


class Bars(NamedTuple):
    path: str
    unobserved: str  # the share of each bar's place that was not observed, hanging from the top
    top: int
    ticks: list[tuple[float, str]]
    flagged: str = ""  # the places of intervals with a blocked or moved view


def bars(
    values: Sequence[float], missing: Sequence[float] = (), ticks: Mapping[float, str] | None = None
) -> Bars:
    """`ticks` are labels by their place in bars from the left."""
    step, top = WIDTH / max(len(values), 12), max(1, math.ceil(max(values, default=0)))
    width = step * (0.9 if step > 4 else 1)
    path = "".join(
        f"M{n * step:.2f} {HEIGHT}v{-v / top * HEIGHT:.1f}h{width:.2f}V{HEIGHT}z"
        for n, v in enumerate(values)
        if v
    )
    lost = "".join(
        f"M{n * step:.2f} 0v{m * HEIGHT:.1f}h{width:.2f}V0z" for n, m in enumerate(missing) if m > 0.005
    )
    return Bars(path, lost, top, [(round(place * step, 1), text) for place, text in (ticks or {}).items()])


class Arrow(NamedTuple):
    turn: str
    across: float
    vehicles: int


class Approach(NamedTuple):
    name: str
    bearing: float
    arrows: list[Arrow]
    entering: int
    leaving: int
    unassigned: int
    label: tuple[float, float]


def approaches(camera: Camera, counts: Mapping[Key, int]) -> list[Approach]:
    """Around the origin, with y down. `counts` are by from, to and turn."""
    found = []
    for name, bearing in bearings(camera).items():
        cos, sin = math.cos(math.radians(bearing)), math.sin(math.radians(bearing))
        by_turn: dict[str, int] = {}
        for (start, _, turn), count in counts.items():
            if start == name and turn:
                by_turn[turn] = by_turn.get(turn, 0) + count
        shift = 0 if "u-turn" in by_turn else -LANES["through"]
        found.append(
            Approach(
                name,
                bearing,
                [Arrow(turn, LANES[turn] + shift, count) for turn, count in by_turn.items()],
                entering=sum(count for key, count in counts.items() if key[0] == name),
                leaving=sum(count for key, count in counts.items() if key[1] == name),
                unassigned=sum(count for key, count in counts.items() if name in key[:2] and not key[2]),
                label=(round(265 * sin), round(-245 * cos)),
            )
        )
    return found
