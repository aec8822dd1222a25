"""A batch's input, row by row: a JSONL file's lines, a table's rows, or a folder's pictures and texts."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fgeo_parser.batch.rows import RowId, keyed
from fgeo_parser.batch.tables import TABLE_SUFFIXES, read_table
from fgeo_parser.errors import InputError
from fgeo_parser.files import decode_json, read_lines, read_text

_PICTURES = {".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".avif", ".ppm"}
FOLDER_SUFFIXES = _PICTURES | {".heic", ".heif", ".svg", ".pdf", ".ggb", ".txt"}


@dataclass(frozen=True)
class Line:
    number: int
    content: str
    folder: Path

    def row(self) -> dict[str, Any]:
        return keyed(decode_json(self.content, "The row"))

    def fault(self, error: InputError, identifier: RowId | None) -> tuple[RowId | None, InputError]:
        return identifier, InputError(f"Line {self.number}: {error}")


@dataclass(frozen=True)
class Files:
    """Names are relative to `folder`. `stamps` are the files' sizes and times, by which a change is noticed."""

    name: str
    diagram: str | None
    text: str | None
    folder: Path
    stamps: tuple[tuple[int, int], ...]

    def row(self) -> dict[str, Any]:
        return {"id": self.name, "diagram": self.diagram, "text": self.text and read_text(self.folder / self.text)}

    def fault(self, error: InputError, identifier: RowId | None) -> tuple[RowId | None, InputError]:
        return self.name, error


@dataclass(frozen=True)
class TableRow:
    number: int
    cells: dict[str, Any]
    folder: Path

    def row(self) -> dict[str, Any]:
        if None in self.cells.values():
            raise InputError("It has more cells than the header. Put quotes round a text that has commas.")
        return self.cells

    def fault(self, error: InputError, identifier: RowId | None) -> tuple[RowId | None, InputError]:
        return self.cells["id"], InputError(f"Row {self.number}: {error}")


Entry = Line | TableRow | Files


def read_entries(source: Path) -> Iterator[Entry]:
    if source.is_dir():
        return _in_folder(source)
    if source.suffix.lower() in TABLE_SUFFIXES:
        return (TableRow(number, cells, source.parent) for number, cells in read_table(source))
    if source.suffix.lower() in FOLDER_SUFFIXES - {".txt"} and source.is_file():
        return iter([Files(source.stem, source.name, None, source.parent, _stamps([source]))])
    return (Line(number, content, source.parent) for number, content in read_lines(source))


def passed_over(folder: Path) -> list[str]:
    """The files of a folder that are of no kind that a batch reads."""
    return sorted(name.as_posix() for name in _visible_files(folder) if name.suffix.lower() not in FOLDER_SUFFIXES)


def _visible_files(folder: Path) -> Iterator[Path]:
    for path in folder.rglob("*"):
        name = path.relative_to(folder)
        if path.is_file() and not any(part.startswith((".", "__MACOSX")) for part in name.parts):
            yield name


def _stamps(paths: Iterable[Path]) -> tuple[tuple[int, int], ...]:
    return tuple((status.st_size, status.st_mtime_ns) for status in map(Path.stat, paths))


def _in_folder(folder: Path) -> Iterator[Files]:
    groups: dict[str, list[str]] = defaultdict(list)
    for name in _visible_files(folder):
        if name.suffix.lower() in FOLDER_SUFFIXES:
            groups[name.with_suffix("").as_posix().casefold()].append(name.as_posix())
    for key in sorted(groups, key=_as_people_count):
        names = sorted(groups[key])
        text = next((name for name in names if name.lower().endswith(".txt")), None)
        diagrams = [name for name in names if not name.lower().endswith(".txt")]
        stem, stamps = (diagrams or names)[0].rpartition(".")[0], _stamps(folder / name for name in names)
        if not diagrams:
            yield Files(stem, None, text, folder, stamps)
        for diagram in diagrams:
            yield Files(stem if len(diagrams) == 1 else diagram, diagram, text, folder, stamps)


def _as_people_count(name: str) -> tuple[str, str]:
    """Puts q2 before q10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.lower()), name
