"""Reading users' files with clear errors, and writing files whole or not at all."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from fgeo_parser.errors import InputError

MAX_JSON_BYTES = 16 * 2**20
MAX_JSONL_BYTES = 1024 * 2**20


def read_text(path: str | Path, max_bytes: int = MAX_JSON_BYTES) -> str:
    try:
        if Path(path).stat().st_size > max_bytes:
            raise InputError(f"{path} is larger than the limit of {max_bytes / 2**20:g} MiB.")
        return Path(path).read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error


def decode_json(text: str, where: str) -> Any:
    try:
        return json.loads(text)
    except ValueError as error:
        raise InputError(f"{where} is not valid JSON: {error}.") from error
    except RecursionError as error:
        raise InputError(f"{where} is nested too deeply.") from error


def read_json(path: str | Path) -> Any:
    return decode_json(read_text(path), str(path))


def read_lines(path: str | Path) -> list[tuple[int, str]]:
    """Each line of a JSON Lines file that is not blank, with its number."""
    lines = read_text(path, MAX_JSONL_BYTES).split("\n")
    if lines[0].strip() in ("{", "[") or lines[0].lstrip().startswith("[{"):
        raise InputError(f"{path} is not JSON Lines. Write each row as one object on one line, in no list.")
    return [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]


def read_jsonl(path: str | Path) -> Iterator[tuple[int, Any]]:
    """Each row with its line number. Blank rows are skipped."""
    for number, line in read_lines(path):
        yield number, decode_json(line, f"Line {number} of {path}")


def write_json(path: str | Path, value: Any) -> None:
    _write_values(path, [value], indent=2)


def write_jsonl(path: str | Path, rows: Iterable[Any]) -> None:
    """The file is opened before the first row is asked for, so a path that cannot be written fails at once."""
    _write_values(path, rows, indent=None)


def _write_values(path: str | Path, values: Iterable[Any], indent: int | None) -> None:
    # JSON may hold half a surrogate pair, which UTF-8 cannot. It goes back out as the escape that it came in as.
    with atomic_path(path) as temporary, temporary.open("w", encoding="utf-8", errors="backslashreplace") as file:
        for value in values:
            print(json.dumps(value, indent=indent, ensure_ascii=False), file=file)


@contextmanager
def atomic_path(path: str | Path) -> Iterator[Path]:
    """A temporary path that replaces `path` when the block ends without an error."""
    path = Path(path)
    if os.path.exists(path) and not os.path.isfile(path):
        raise InputError(f"Cannot write {path}: it is a folder or a device, not a file.")
    temporary = path.with_name(f".{path.stem}.{os.getpid()}.part{path.suffix}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield temporary
        temporary.replace(path)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        if os.path.exists(temporary):
            temporary.unlink()
