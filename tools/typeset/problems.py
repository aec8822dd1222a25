"""FormalGeo7K's problems as printed, cut into words and formulas."""

import json
import random
import re
from dataclasses import dataclass
from pathlib import Path

from fgeo_parser.datasets.dataset import Dataset

_COMMANDS = {"angle": "∠", "triangle": "△", "odot": "⊙", "parallelogram": "▱", "parallel": "∥", "cong": "≅"}
_COMMANDS |= {"sim": "∼", "perp": "⊥", "pi": "π", "sin": "sin", "cos": "cos", "tan": "tan"}
STACKED = re.compile(r"\\(frac|sqrt|widehat)\{([^{}]*)\}(?:\{([^{}]*)\})?")


@dataclass(frozen=True)
class Printed:
    id: int
    text: str  # signs are characters, but for \frac, \sqrt and \widehat
    picture: Path | None
    answer: str

    @property
    def is_chinese(self):
        return bool(re.search("[一-鿿]", self.text))


def sample(data, split, size, seed=0):
    """A third are in Chinese. A larger sample begins with the smaller one."""
    ids = set(Dataset(data).ids(split))
    rows = [json.loads(line) for line in (data / "printed.jsonl").read_text(encoding="utf-8").splitlines()]
    rows = [row for row in rows if row["problem_id"] in ids]
    rng = random.Random(seed)
    rng.shuffle(rows)
    problems = []
    for row in rows:
        text = _tidy(row["text_cn"] if row["text_cn"] and rng.random() < 0.6 else row["text_en"])
        if text and not re.search(r"[\\{}$^_~]", STACKED.sub("", text)):
            picture = data / "diagrams" / f"{row['problem_id']}.png"
            problems.append(Printed(row["problem_id"], text, picture, row["answer"]))
    return problems[:size]


def _tidy(text):
    """The source spaces out its formulas, and mixes LaTeX with characters."""
    text = text.replace("\u200b", "")
    text = re.sub(r"(?<=\b[A-Z]) (?=[A-Z]\b)", "", text)
    text = re.sub(rf"\\({'|'.join(_COMMANDS)})\b", lambda match: _COMMANDS[match[1]], text)
    text = re.sub(r"([∠△⊙▱]) ", r"\1", text).replace("m ∠", "m∠")
    text = re.sub(r"(?:⁀|\\widehat) ?\{?([A-Z]+)\}?", r"\\widehat{\1}", text)
    text = re.sub(r"√\{?(\d+)\}?", r"\\sqrt{\1}", text)
    text = re.sub(r" ?\{ ?([^{}]*?) ?\}", r"{\1}", text)
    return re.sub(r" ?\^ ?2", "²", re.sub(r"(?<=\d) (?=[a-z]\b)", "", text)).strip()
