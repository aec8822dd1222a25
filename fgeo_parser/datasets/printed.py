"""The problems' texts as the textbooks print them, from FormalGeo's first annotation (FGPS's data/problems/)."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fgeo_parser.errors import InputError
from fgeo_parser.files import read_json

_PLACEHOLDER = re.compile(r"N_([0-9]+)")
# A number with its unit. The digit in an angle's or a point's name is none: ∠1, O_{1}, L~1~.
_NUMBER = re.compile(r"(?<![∠0-9.A-Z~])(?<!_\{)([0-9]+(?:\.[0-9]+)?)(°|[cmdk]?m|厘米|米)?")
_UNITS = {"厘米": "cm", "米": "m"}


def printed_rows(folder: Path) -> Iterator[dict[str, Any]]:
    """The rows of printed.jsonl."""
    paths = sorted((path for path in folder.glob("*.json") if path.stem.isdecimal()), key=lambda path: int(path.stem))
    if not paths:
        raise InputError(f"{folder} holds no <id>.json. Give the folder data/problems of github.com/BitSecret/FGPS.")
    for path in paths:
        problem = read_json(path)
        try:
            english, chinese = problem["problem_text_en"], problem["problem_text_cn"]
            row = {"problem_id": int(path.stem), "text_en": with_numbers(english, chinese), "text_cn": chinese}
            row |= {key: problem[key] for key in ("text_cdl", "image_cdl", "goal_cdl")}
            yield row | {"answer": problem["problem_answer"]}
        except (KeyError, TypeError):
            raise InputError(f"{path} is not a problem of the first annotation.") from None


def with_numbers(english: str, chinese: str) -> str:
    """GeoQA's English has N_0, N_1 and so on for the Chinese text's numbers. Where the counts differ, it is dropped."""
    wanted = {int(index) for index in _PLACEHOLDER.findall(english)}
    numbers = [number + _UNITS.get(unit, unit) for number, unit in _NUMBER.findall(chinese)]
    if wanted and wanted != set(range(len(numbers))):
        return ""
    return _PLACEHOLDER.sub(lambda match: numbers[int(match[1])], english)
