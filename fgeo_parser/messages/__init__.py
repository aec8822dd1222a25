"""Every remark that users read, in English and Chinese. Each stage keeps its entries in one TOML file here.

An entry is named by its stable code, and has `en`, `zh` and, if it is a note, a `severity`.
"""

import tomllib
from functools import cache
from importlib.resources import files


@cache
def table() -> dict[str, dict[str, str]]:
    entries: dict[str, dict[str, str]] = {}
    for path in sorted(files(__name__).iterdir(), key=lambda path: path.name):
        if path.name.endswith(".toml"):
            entries |= tomllib.loads(path.read_text(encoding="utf-8"))
    return entries


def message(code: str, language: str = "en", /, **values: object) -> str:
    return table()[code][language].format(**values)
