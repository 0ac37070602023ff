"""Reads a CSV of manual counts, as people and spreadsheets write it."""

import contextlib
import csv
import difflib
import re
import unicodedata
from pathlib import Path

from models.errors import suggest
from pipeline.errors import ConfigError

MOST_BYTES = 20_000_000
COLUMNS = ("camera", "date", "start", "end", "line", "direction", "from", "to", "class", "count")
SYNONYMS = {
    **dict.fromkeys(("time", "start time"), "start"),
    **dict.fromkeys(("volume", "manual"), "count"),
    **dict.fromkeys(("vehicle class", "vehicle type"), "class"),
    "end time": "end",
    "dir": "direction",
}
_PLAINLY = str.maketrans(
    "_\u2018\u2019\u2013", " ''-"
)  # office programs curl apostrophes, and lengthen hyphens
TOTALS = {"total", "totals", "grand total"}


def read_sheet(path: Path) -> list[tuple[int, dict[str, str]]]:
    """A row for each count, with its line. Whatever is above the headings is a title."""
    try:
        if path.stat().st_size > MOST_BYTES:
            raise ConfigError(f"{path} is larger than manual counts may be ({MOST_BYTES:,} bytes)")
        with path.open(encoding="utf-8-sig", newline="") as file:
            lines = file.readlines()
    except OSError as error:
        raise ConfigError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise ConfigError(f"{path} is not UTF-8 text: save it as 'CSV UTF-8'") from None
    try:
        readings = [
            (above, delimiter, [SYNONYMS.get(cell, cell) for cell in map(tidy, cells)])
            for above, line in enumerate(lines[:20], 1)
            for delimiter in ",;\t"
            for cells in csv.reader([line], delimiter=delimiter)
        ]
        for above, delimiter, headings in readings:
            if {"start", "count"} <= set(headings):
                return _records(path, lines, above, delimiter, headings)
        # The widest, since a title may have a cell "Time" too.
        readings = [reading for reading in readings if "start" in reading[2] and "class" not in reading[2]]
        if readings:
            above, delimiter, headings = max(readings, key=lambda reading: sum(map(bool, reading[2])))
            if rows := _by_class(_records(path, lines, above, delimiter, headings)):
                return rows
    except csv.Error as error:
        raise ConfigError(f"{path} is not a CSV file: {error}") from None
    raise ConfigError(
        f"{path} needs a row of headings: start, line, direction, count; or start, from, to, count. "
        "In place of count, it may have a column for each class"
    )


def _by_class(rows: list[tuple[int, dict[str, str]]]) -> list[tuple[int, dict[str, str]]]:
    """Of a sheet with a column for each class. Any column with a number is one, so that none is passed over."""
    headings = [heading for heading in rows[0][1] if heading and heading not in COLUMNS]
    classes = [
        name for name in headings if any(re.fullmatch(r"[\d.,' eE+-]*\d", row[name]) for _, row in rows)
    ]
    return [(number, row | {"class": name, "count": row[name]}) for number, row in rows for name in classes]


def _records(
    path: Path, lines: list[str], above: int, delimiter: str, headings: list[str]
) -> list[tuple[int, dict[str, str]]]:
    for heading in filter(None, headings):
        if headings.count(heading) > 1:
            raise ConfigError(f"{path}:{above}: there are two '{heading}' columns")
        if heading not in COLUMNS and difflib.get_close_matches(
            heading, set(COLUMNS) - set(headings), cutoff=0.8
        ):
            raise ConfigError(f"{path}:{above}: unknown column '{heading}'; {suggest(heading, COLUMNS)}")
    reader = csv.reader(lines[above:], delimiter=delimiter, skipinitialspace=True)
    rows, number = [], above + 1
    last_needed = headings.index("count") if "count" in headings else 0
    for cells in reader:
        row = dict.fromkeys(headings, "") | dict(zip(headings, map(str.strip, cells), strict=False))
        if any(cell.strip() for cell in cells[len(headings) :]):
            raise ConfigError(f"{path}:{number}: it has more cells than there are headings")
        # A remark may have several lines, but one that holds whole rows has swallowed them.
        below = (part for cell in cells for part in cell.splitlines()[1:] if re.search(r"\d", part))
        if any(part.count(delimiter) >= max(2, last_needed) for part in below):
            raise ConfigError(f'{path}:{number}: a " is never closed, so the rows below would be lost')
        if _is_count(row, headings[0]):
            rows.append((number, row))
        number = above + reader.line_num + 1
    if not rows:
        raise ConfigError(f"{path} holds no counts")
    return rows


def _is_count(row: dict[str, str], first: str) -> bool:
    """Not empty, a comment or a total. A line may be called #1 or Total, and ### is a cell too narrow in Excel."""
    timed = any(map(str.isdigit, row["start"]))
    named = timed and first in ("camera", "line", "direction", "from", "to", "class")
    if row[first].startswith("#"):
        return bool(row.get("count", timed or not row[first].strip("#"))) and (
            named or not row[first].strip("#")
        )
    labels = () if named else [row[first]] if timed else row.values()
    return any(row.values()) and TOTALS.isdisjoint(tidy(cell).rstrip(":") for cell in labels)


def whole_number(typed: str) -> int:
    """A count has no fraction, so a mark before three digits parts the thousands."""
    if re.fullmatch(r"[1-9]\d{0,2}([,.'\s]\d{3}){1,2}", typed):
        return int(re.sub(r"\D", "", typed))
    with contextlib.suppress(ValueError):
        if 0 <= (number := float(typed.replace(",", "."))) < 1e9 and number.is_integer():
            return int(number)
    raise ValueError(f"the count should be a whole number, not '{typed}'")


def tidy(text: str) -> str:
    plain = unicodedata.normalize("NFC", text).translate(_PLAINLY)
    return " ".join(plain.casefold().split())
