"""Reading users' files with clear errors, and writing files whole or not at all."""

import io
import json
import math
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from fgeo_parser.errors import InputError

MAX_JSON_BYTES = 16 * 2**20
MAX_JSONL_BYTES = 1024 * 2**20
_ENCODINGS = ["utf-8", "gb18030", "windows-1252"]  # tried in this order, where no byte-order mark tells


def read_bytes(path: str | Path, max_bytes: int = MAX_JSON_BYTES) -> bytes:
    with _reading(path, max_bytes) as file:
        content = file.read(max_bytes + 1)  # a pipe or a device states no size
    if len(content) > max_bytes:
        raise _too_large(str(path), max_bytes)
    return content


def read_text(path: str | Path, max_bytes: int = MAX_JSON_BYTES) -> str:
    """As Windows and Excel save it: UTF-8, marked UTF-16, GBK or Western. Line ends become newlines."""
    from bs4 import UnicodeDammit

    content = read_bytes(path, max_bytes)
    text = UnicodeDammit(content, user_encodings=_ENCODINGS).unicode_markup if content else ""
    if text is None or "\0" in text:  # binary, or UTF-16 with no mark
        raise _not_text(path)
    return io.StringIO(text, newline=None).read()


@contextmanager
def _reading(path: str | Path, max_bytes: float) -> Iterator[BinaryIO]:
    try:
        if Path(path).stat().st_size > max_bytes:
            raise _too_large(str(path), max_bytes)
        with open(path, "rb") as file:
            yield file
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise _not_text(path) from error


def _not_text(path: str | Path) -> InputError:
    return InputError(f"{path} is not UTF-8 text, and its encoding cannot be told. Save it as UTF-8.")


def _too_large(name: str, max_bytes: float) -> InputError:
    return InputError(f"{name} is larger than the limit of {max_bytes / 2**20:g} MiB.")


def decode_json(text: str | bytes, where: str) -> Any:
    try:
        return json.loads(text)
    except UnicodeDecodeError as error:
        raise _not_text(where) from error
    except ValueError as error:
        raise InputError(f"{where} is not valid JSON: {error}.") from error
    except RecursionError as error:
        raise InputError(f"{where} is nested too deeply.") from error


def read_json(path: str | Path) -> Any:
    return decode_json(read_bytes(path), str(path))


def read_lines(path: str | Path, max_bytes: float = math.inf) -> Iterator[tuple[int, str]]:
    """Each line of a JSON Lines file that is not blank, with its number.

    A large file or a pipe is streamed, and must be UTF-8.
    """
    with _reading(path, max_bytes) as raw:
        is_small = os.path.isfile(path) and os.path.getsize(path) <= MAX_JSON_BYTES
        file = io.StringIO(read_text(path)) if is_small else io.TextIOWrapper(raw, "utf-8-sig")
        first = True
        for number, line in enumerate(iter(lambda: file.readline(MAX_JSON_BYTES + 1), ""), 1):
            if len(line) > MAX_JSON_BYTES:
                raise _too_large(f"Line {number} of {path}", MAX_JSON_BYTES)
            if not (line := line.strip()):
                continue
            if first and (line in ("{", "[") or line.startswith("[{")):
                raise InputError(f"{path} is not JSON Lines. Write each row as one object on one line, in no list.")
            first = False
            yield number, line


def read_jsonl(path: str | Path) -> Iterator[tuple[int, Any]]:
    """Each row with its line number, for a caller that keeps them all. Blank rows are skipped."""
    for number, line in read_lines(path, MAX_JSONL_BYTES):
        yield number, decode_json(line, f"Line {number} of {path}")


def encode_json(value: Any, indent: int | None = None) -> bytes:
    # JSON may hold half a surrogate pair, which UTF-8 cannot. It goes back out as the escape that it came in as.
    return f"{json.dumps(value, indent=indent, ensure_ascii=False)}\n".encode(errors="backslashreplace")


def write_json(path: str | Path, value: Any) -> None:
    with atomic_path(path) as temporary:
        temporary.write_bytes(encode_json(value, indent=2))


def write_jsonl(path: str | Path, rows: Iterable[Any]) -> None:
    """The file is opened before the first row is asked for, so a path that cannot be written fails at once."""
    with atomic_path(path) as temporary, temporary.open("wb") as file:
        file.writelines(map(encode_json, rows))


@contextmanager
def atomic_path(path: str | Path) -> Iterator[Path]:
    """A temporary path that replaces `path` when the block ends without an error."""
    path = Path(path)
    with writing(path):
        temporary = path.with_name(f".{path.stem}.{os.getpid()}.part{path.suffix}")
        try:
            yield temporary
            temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Makes the file's folder, and words the system's errors."""
    if os.path.exists(path) and not os.path.isfile(path):
        raise InputError(f"Cannot write {path}: it is a folder or a device, not a file.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
