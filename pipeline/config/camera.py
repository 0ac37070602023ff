"""A camera's part of the config, and the geometry drawn on its picture."""

import itertools
import math
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    FiniteFloat,
    model_validator,
)

from models.model import Size
from pipeline import secrets
from pipeline.errors import ConfigError

Point = tuple[FiniteFloat, FiniteFloat]
Positive = Annotated[float, Field(gt=0, allow_inf_nan=False)]
Share = Annotated[float, Field(ge=0, le=1)]
Side = Annotated[int, Field(gt=0, le=16384)]
# A list of names; a lone name stands for a list of one.
Names = Annotated[list[str], BeforeValidator(lambda v: [v] if isinstance(v, str) else v), Field(min_length=1)]

MOST_POINTS = 200
OVERHANG = 0.05  # how far past the picture's edge a point may be drawn, as a share of the picture


class Strict(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        coerce_numbers_to_str=True,
        arbitrary_types_allowed=True,
        hide_input_in_errors=True,
        protected_namespaces=(),
        defer_build=True,
    )


def _turn(a: Point, b: Point, c: Point) -> float:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _crosses_itself(points: list[Point]) -> bool:
    return any(
        _turn(a, b, c) * _turn(a, b, d) < 0 and _turn(c, d, a) * _turn(c, d, b) < 0
        for (a, b), (c, d) in itertools.combinations(itertools.pairwise(points), 2)
    )


def _line(points: list[Point]) -> list[Point]:
    points = [point for point, _ in itertools.groupby(points)]
    if len(points) < 2 or math.dist(points[0], points[-1]) < 1:
        raise ValueError("the line has no length: its ends must be different points")
    if _crosses_itself(points):
        raise ValueError("the line crosses itself")
    return points


def _polygon(points: list[Point]) -> list[Point]:
    if _crosses_itself([*points, points[0]]):
        raise ValueError(
            "the outline crosses itself: list its corners in the order that you would walk round"
        )
    if abs(sum(_turn(points[0], a, b) for a, b in itertools.pairwise(points))) < 1:
        raise ValueError("the outline encloses nothing")
    return points


Polygon = Annotated[list[Point], Field(min_length=3, max_length=MOST_POINTS), AfterValidator(_polygon)]


class Line(Strict):
    points: Annotated[list[Point], Field(min_length=2, max_length=MOST_POINTS), AfterValidator(_line)]
    forward: str = "forward"
    backward: str = "backward"
    classes: Names | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_points(cls, given: Any) -> Any:
        return {"points": given} if isinstance(given, list | tuple) else given

    @model_validator(mode="after")
    def _two_directions(self) -> "Line":
        if self.forward == self.backward:
            raise ValueError(f"both directions are called '{self.forward}'")
        return self


class Camera(Strict):
    name: str = ""  # set from its key under `cameras`
    source: str = Field(min_length=1, repr=False)
    size: tuple[Side, Side] | None = None
    fps: Positive | None = None
    max_delay: Positive | None = None
    anchor: Literal["bottom", "centre"] = "bottom"
    lines: dict[str, Line] = {}
    zones: dict[str, Polygon] = {}
    ignore: list[Polygon] = []

    def model_post_init(self, _: Any) -> None:
        secrets.remember(self.source)

    def on(self, picture: Size) -> "Camera":
        """This camera with its points in pixels of `picture`, on which they must lie."""
        drawn = self.size or picture
        scale = np.divide(picture, drawn)

        def moved(points: list[Point], what: str, *at: str | int) -> list[Point]:
            shares = np.divide(points, drawn)
            low, high = shares.min(axis=0), shares.max(axis=0)
            overhangs = low.min() < -OVERHANG or high.max() > 1 + OVERHANG
            if low.max() >= 1 or high.min() <= 0 or (overhangs and at[0] == "lines"):
                advice = (
                    "" if self.size else "; if it was drawn on a picture of another size, give that as 'size'"
                )
                raise ConfigError(
                    f"{what} of camera '{self.name}' lies outside the {drawn[0]}x{drawn[1]} picture{advice}",
                    ("cameras", self.name, *at),
                )
            return [(x, y) for x, y in np.multiply(points, scale).tolist()]

        lines = {
            name: line.model_copy(update={"points": moved(line.points, f"line '{name}'", "lines", name)})
            for name, line in self.lines.items()
        }
        zones = {name: moved(zone, f"zone '{name}'", "zones", name) for name, zone in self.zones.items()}
        ignore = [moved(area, "an ignored area", "ignore", place) for place, area in enumerate(self.ignore)]
        return self.model_copy(update={"size": picture, "lines": lines, "zones": zones, "ignore": ignore})

    def anchors(self, boxes: np.ndarray) -> np.ndarray:
        """The point of each box that stands for where the object is on the ground."""
        points = (boxes[:, :2] + boxes[:, 2:]) / 2
        if self.anchor == "bottom":
            points[:, 1] = boxes[:, 3]
        return points

    def watches(self, boxes: np.ndarray) -> np.ndarray:
        """For each box, whether its anchor is outside all ignored areas."""
        import cv2

        points = self.anchors(boxes).tolist()
        areas = [np.array(area, np.float32) for area in self.ignore]
        return np.array(
            [all(cv2.pointPolygonTest(a, point, False) < 0 for a in areas) for point in points], bool
        )
