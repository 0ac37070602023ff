"""The config's `report` key."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, model_validator

from pipeline.config.camera import Names, Strict
from pipeline.detections import WALKERS

DAY = 86400
# Passenger-car units, from Transport for London's Traffic Modelling Guidelines; a truck is its heavy goods vehicle.
USUAL_PCU = {"car": 1.0, "truck": 2.3, "bus": 2.0, "motorcycle": 0.4, "motorbike": 0.4, "bicycle": 0.2}


def _interval(given: Any) -> int:
    match = re.fullmatch(r"(\d{1,5})(?:\.0)? ?(s|m|min|h|d)?", str(given).strip().lower())
    seconds = int(match[1]) * {"m": 60, "min": 60, "h": 3600, "d": DAY}.get(match[2], 1) if match else 0
    if not seconds or DAY % seconds:
        raise ValueError("should divide a day evenly, such as 900 (seconds), 15m or 1h")
    return seconds


class Group(Strict):
    classes: Names  # Those that are reported together
    # Passenger-car units for each vehicle. Default: each class's usual one
    pcu: Annotated[float, Field(ge=0, le=100)] | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_classes(cls, given: Any) -> Any:
        return {"classes": given} if isinstance(given, list | tuple | str | int | float) else given


class ReportOptions(Strict):
    # Seconds, or as `15m` or `1h`. It must divide a day
    interval: Annotated[int, BeforeValidator(_interval)] = 900
    # Classes by a name for them together. A class in no group stands for itself
    groups: dict[str, Group] = {}

    @model_validator(mode="after")
    def _each_class_once(self) -> "ReportOptions":
        classes = [name.lower() for group in self.groups.values() for name in group.classes]
        if twice := next((name for name in classes if classes.count(name) > 1), None):
            raise ValueError(f"the class '{twice}' is in two groups")
        return self

    def group_of(self, label: str) -> tuple[str, float]:
        """A class's group, and its passenger-car units."""
        usual = USUAL_PCU.get(label.lower(), float(label.lower() not in WALKERS))
        for name, group in self.groups.items():
            if label.lower() in map(str.lower, group.classes):
                return name, usual if group.pcu is None else group.pcu
        return label, usual
