"""What the page and the spreadsheets both show."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np


class Table(NamedTuple):
    name: str
    columns: list[str]
    rows: list[Sequence[Any]]  # None is a cell with no value, which is not zero


def blanked(values: np.ndarray, observed: np.ndarray) -> list[Any]:
    """A column with None for the intervals in which nothing was counted, and nothing `observed`."""
    column = values.astype(object)
    column[(observed == 0) & (values == 0)] = None
    return column.tolist()


def joined(tables: Iterable[tuple[str, Table]]) -> list[Table]:
    """Each camera's tables as one of each name, with the camera first. Tables of a name have the same columns."""
    whole: dict[str, Table] = {}
    for camera, table in tables:
        rows = whole.setdefault(table.name, Table(table.name, ["camera", *table.columns], [])).rows
        rows += [(camera, *row) for row in table.rows]
    return [table for table in whole.values() if table.rows]
