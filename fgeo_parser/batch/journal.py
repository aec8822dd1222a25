"""An output file that is written row by row, and that a later run can go on with."""

import glob
import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

import portalocker

from fgeo_parser.errors import InputError
from fgeo_parser.files import encode_json, writing


class Journal:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file

    def rows(self) -> Iterator[dict[str, Any]]:
        """The rows so far. One that an earlier run was cut off in is removed."""
        self._file.seek(0)
        whole = 0
        with suppress(ValueError):
            for line in self._file:
                if line.endswith(b"\n"):
                    yield json.loads(line)
                    whole += len(line)
        self._file.seek(whole)
        self._file.truncate()

    def append(self, rows: Iterable[dict[str, Any]]) -> None:
        self._file.write(b"".join(map(encode_json, rows)))
        self._file.flush()


@contextmanager
def journal_for(out: Path, fingerprint: str, publish: Callable[[Path, Path], object]) -> Iterator[Journal]:
    """`publish` makes `out` of the journal if the block ends well. If not, a run with this fingerprint goes on."""
    path = out.with_name(f"{out.name}.{fingerprint}.partial")
    with writing(out):
        with path.open("a+b") as file:
            _lock(file, out)
            try:
                for other in set(unfinished(out)) - {path}:  # of a run on another input, which may still live
                    with suppress(FileNotFoundError), other.open("rb") as theirs:
                        _lock(theirs, out)
                yield Journal(file)
            except BaseException:
                if not path.stat().st_size:
                    file.close()
                    path.unlink()
                raise
        publish(path, out)
        path.unlink(missing_ok=True)


def unfinished(out: Path) -> list[Path]:
    return sorted(out.parent.glob(f"{glob.escape(out.name)}.*.partial"))


def _lock(file: BinaryIO, out: Path) -> None:
    try:
        portalocker.lock(file, portalocker.LOCK_EX | portalocker.LOCK_NB)
    except portalocker.AlreadyLocked as error:
        raise InputError(f"Another run is writing {out}.") from error
    except portalocker.LockException:  # some clusters' file systems have no locks
        pass
