"""Tables as CSV and XLSX. Users' text stays text."""

import csv
import functools
from collections.abc import Sequence
from pathlib import Path

import xlsxwriter

from pipeline.study.table import Table

SHEET_ROWS = 1_048_575  # under the headings; a longer table goes on in another sheet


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


def write_xlsx(tables: Sequence[Table], path: Path) -> None:
    with path.open("wb") as file, xlsxwriter.Workbook(file, {"constant_memory": True}) as book:
        bold = book.add_format({"bold": True})
        for table in tables:
            for part, first in enumerate(range(0, len(table.rows), SHEET_ROWS), 1):
                sheet = book.add_worksheet(table.name if part == 1 else f"{table.name} {part}")
                sheet.freeze_panes(1, 0)
                for column, heading in enumerate(table.columns):
                    widest = max(len(str(row[column])) for row in [table.columns, *table.rows[:100]])
                    sheet.set_column(column, column, min(widest + 2, 50))
                    sheet.write_string(0, column, heading, bold)
                for number, row in enumerate(table.rows[first : first + SHEET_ROWS], 1):
                    for column, cell in enumerate(row):
                        if cell is not None:
                            (sheet.write_string if type(cell) is str else sheet.write_number)(
                                number, column, cell
                            )
