"""Tables as CSV. Users' text stays text."""

import csv
import functools
from pathlib import Path

from pipeline.study.table import Table


def write_csv(table: Table, path: Path) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the mark to read UTF-8
        writer = csv.writer(file)
        writer.writerow(map(_inert, table.columns))
        writer.writerows([_inert(cell) if type(cell) is str else cell for cell in row] for row in table.rows)


@functools.lru_cache(maxsize=4096)
def _inert(text: str) -> str:
    """A spreadsheet would run it as a formula, but for the apostrophe."""
    return (
        "'" + text
        if text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r"))
        else text
    )
