"""A batch's input, row by row: the lines of a JSONL file, or the pictures and texts of a folder."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fgeo_parser.batch.rows import RowId, keyed
from fgeo_parser.errors import InputError
from fgeo_parser.files import decode_json, read_lines, read_text

_DIAGRAMS = {".ggb", ".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".avif", ".ppm"}
_UNREAD_DIAGRAMS = {".heic", ".svg"}  # they get a row with an error, which is better than silence
FOLDER_SUFFIXES = _DIAGRAMS | _UNREAD_DIAGRAMS | {".txt"}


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


Entry = Line | Files


def read_entries(source: Path) -> Iterator[Entry]:
    if source.is_dir():
        return _in_folder(source)
    return (Line(number, content, source.parent) for number, content in read_lines(source))


def _in_folder(folder: Path) -> Iterator[Files]:
    groups: dict[str, list[str]] = defaultdict(list)
    for path in folder.rglob("*"):
        name = path.relative_to(folder)
        hidden = any(part.startswith((".", "__MACOSX")) for part in name.parts)
        if path.suffix.lower() in FOLDER_SUFFIXES and not hidden and path.is_file():
            groups[name.with_suffix("").as_posix()].append(name.as_posix())
    for stem in sorted(groups, key=_as_people_count):
        names = sorted(groups[stem])
        text = next((name for name in names if name.lower().endswith(".txt")), None)
        diagrams = [name for name in names if not name.lower().endswith(".txt")]
        stamps = tuple((status.st_size, status.st_mtime_ns) for status in ((folder / name).stat() for name in names))
        if not diagrams:
            yield Files(stem, None, text, folder, stamps)
        for diagram in diagrams:
            yield Files(stem if len(diagrams) == 1 else diagram, diagram, text, folder, stamps)


def _as_people_count(name: str) -> tuple[str, str]:
    """Puts q2 before q10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.lower()), name
