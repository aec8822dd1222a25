"""A list of problems as a spreadsheet saves it: CSV or xlsx, with a header that names the columns."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from fgeo_parser.cdl.problem import CDL_KEYS, STATEMENT_LISTS
from fgeo_parser.errors import InputError
from fgeo_parser.files import read_bytes, read_text

TABLE_SUFFIXES = {".csv", ".tsv", ".xlsx"}
MAX_UNPACKED = 128 * 2**20
MAX_ROWS, MAX_COLUMNS = 2**20, 100
_ABOVE_HEADER = 20  # rows, such as a title
_WHOLE_NUMBER = re.compile(r"([1-9][0-9]{0,14})(\.0)?")  # pandas writes 7 as 7.0
_HEADINGS = {
    "id": ("id", "no", "no.", "number", "#", "编号", "序号", "题号"),
    "text": ("text", "question", "problem", "题目", "题干", "问题"),
    "diagram": ("diagram", "picture", "image", "figure", "file", "图", "图片"),
    **{key: (key,) for key in CDL_KEYS},
}
_KEYS = {heading: key for key, headings in _HEADINGS.items() for heading in headings}

Cells = Sequence[Any]


def read_table(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each row that is not blank, with its number. A cell beyond the header's has the value None."""
    rows = enumerate(_workbook_rows(path) if path.suffix.lower() == ".xlsx" else _csv_rows(path), 1)
    header = next((cells for _, cells in islice(rows, _ABOVE_HEADER) if _is_header(cells)), None)
    if header is None:
        raise InputError(f"{path} has no header. Head one column 'text' or 'diagram', and any ids 'id'.")
    keys = [_key(cell) for cell in header]
    if repeated := [key for key in _HEADINGS if keys.count(key) > 1]:
        raise InputError(f"{path} has two columns for '{repeated[0]}'. Rename one.")
    filled = ((number, cells) for number, cells in rows if any(map(_text, cells)))
    for count, (number, cells) in enumerate(filled, 1):
        row: dict[str, Any] = {
            key: text for key, cell in zip(keys, cells, strict=False) if key and (text := _text(cell))
        }
        row |= {key: row[key].splitlines() for key in STATEMENT_LISTS if key in row}
        identifier = row.get("id", str(count))
        row["id"] = int(whole[1]) if (whole := _WHOLE_NUMBER.fullmatch(identifier)) else identifier
        yield number, row | ({"": None} if any(map(_text, cells[len(keys) :])) else {})


def _text(cell: Any) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None else str(cell).strip()


def _key(cell: Any) -> str:
    heading = unicodedata.normalize("NFKC", _text(cell)).lower()
    return _KEYS.get(heading, heading)


def _is_header(cells: Cells) -> bool:
    return any(_key(cell) in _HEADINGS.keys() - {"id"} for cell in cells)


def _csv_rows(path: Path) -> list[list[str]]:
    """The delimiter is the one that makes a header of most columns."""
    text = read_text(path)

    def rows(delimiter: str) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)

    def width(delimiter: str) -> int:
        return max(map(len, filter(_is_header, islice(rows(delimiter), _ABOVE_HEADER))), default=0)

    try:
        return list(rows(max("\t,;|" if path.suffix.lower() == ".tsv" else ",;\t|", key=width)))
    except csv.Error as error:
        raise InputError(f"{path} cannot be read as CSV: {error}.") from error


def _workbook_rows(path: Path) -> list[Cells]:
    """Of the first sheet that has a header. A formula gives the value that was saved with it."""
    from openpyxl import load_workbook

    file = io.BytesIO(read_bytes(path))
    try:
        if sum(member.file_size for member in zipfile.ZipFile(file).infolist()) > MAX_UNPACKED:
            raise InputError(f"{path} unpacks to more than the limit of {MAX_UNPACKED >> 20} MiB.")
        for sheet in load_workbook(file, read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # some programs state them wrongly
            rows = [row[:MAX_COLUMNS] for row in islice(sheet.values, MAX_ROWS)]
            if any(map(_is_header, rows[:_ABOVE_HEADER])):
                return [(*row, *[None] * (MAX_COLUMNS - len(row))) if _is_header(row) else row for row in rows]
    except InputError:
        raise
    except Exception as error:  # the library raises many kinds for a damaged file
        raise InputError(f"{path} is damaged, or is not an xlsx workbook.") from error
    return []
