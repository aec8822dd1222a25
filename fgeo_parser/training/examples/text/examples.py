"""What the text parser learns from: a record's texts, varied, each with its target."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from string import ascii_uppercase

from fgeo_parser.cdl import Construction, Problem
from fgeo_parser.cdl.sequence import text_target
from fgeo_parser.datasets.dataset import Record
from fgeo_parser.errors import InputError
from fgeo_parser.figure.grounding.scene import Scene
from fgeo_parser.files import read_jsonl
from fgeo_parser.text.normalise import normalise
from fgeo_parser.text.passage import Passage
from fgeo_parser.text.reading import ground
from fgeo_parser.text.slots import NAME_SLOTS, Slot
from fgeo_parser.training.examples.augment import augment
from fgeo_parser.training.examples.text.labelling import label
from fgeo_parser.training.examples.text.paraphrase import paraphrase as paraphrased

_INVENTED = 0.5  # of a paraphrase's statements
_NO_QUESTION = 0.08  # of paraphrases, as in the early pieces of a long text
_REORDERED = 0.4
_SLOTS_SHIFTED = 0.15  # the rest count from 0, as they do in use
_PRINTED_WEIGHT = 2  # real wording takes longer to learn than templates do
_POINTS = re.compile(r"[A-Z](?![a-z])")


class TextExamples:
    """With the defaults this is the paper's data: the dataset's English, and its gold CDL respelled and reordered."""

    def __init__(
        self,
        records: Sequence[Record],
        wordings: Sequence[str] = ("templated",),
        languages: Sequence[str] = ("en",),
        slots: bool = False,
        reletter: bool = False,
        reorder: bool = False,
        paraphrase: float = 0.0,
        rewrites: Path | None = None,
        vary_target: bool = True,
    ) -> None:
        self.vary_target = vary_target
        self.records, self.languages = records, list(languages)
        self.slots, self.reletter, self.reorder, self.paraphrase = slots, reletter, reorder, paraphrase
        if not set(wordings) <= {"templated", "printed"} or not set(languages) <= {"en", "zh"} or not languages:
            raise InputError("Wordings are 'templated' and 'printed', and languages are 'en' and 'zh'.")
        rewritten = _rewrites(rewrites, languages) if rewrites else {}
        # Each record's texts, with whether they are as printed. Its own come first.
        self._texts = [
            [
                (record.texts[w, tongue], w == "printed")
                for w in wordings
                for tongue in languages
                if (w, tongue) in record.texts
            ]
            + [(text, False) for text in rewritten.get(record.id, ())]
            for record in records
        ]
        self._labels: dict[tuple[int, str], Passage] = {}

    def __len__(self) -> int:
        return len(self.records)

    def draw(self, index: int, rng: random.Random | None) -> tuple[str, str]:
        """A source and its target. Without `rng`, the record's first text as it is."""
        problem, texts = self.records[index].problem, self._texts[index]
        passage = None
        if not texts or (rng and rng.random() < self.paraphrase):
            passage = self._paraphrase(problem, rng or random.Random(index))
        if passage is None:
            weights = [_PRINTED_WEIGHT if printed and len(text) > 30 else 1 for text, printed in texts]
            text, printed = (rng.choices(texts, weights) if rng and texts else texts or [("", False)])[0]
            if not (self.slots or printed or (rng and self.reorder)):
                return self._lettered(normalise(text), problem, rng)
            if (index, text) not in self._labels:
                self._labels[index, text] = label(text, problem, printed)
            passage = self._labels[index, text]
            if rng and self.reorder and rng.random() < _REORDERED:
                passage = passage.shuffled(rng)
        if self.slots:
            # The model sees no letters, so giving a name another slot is what re-lettering comes to.
            shifted = rng and self.reletter and rng.random() < _SLOTS_SHIFTED
            return passage.pair(rng.randrange(NAME_SLOTS) if rng and shifted else 0)
        said = ground(passage.tokens, passage.conditions, passage.goals, Scene(Construction(problem.construction_cdl)))
        text = " ".join(token.content if isinstance(token, Slot) else token for token in passage.tokens)
        return self._lettered(normalise(text), said, rng)

    def _paraphrase(self, problem: Problem, rng: random.Random) -> Passage | None:
        if rng.random() < _NO_QUESTION:
            problem = replace(problem, goal_cdl=None)
        worded = paraphrased(problem, rng.choice(self.languages), rng, _INVENTED * self.slots)
        return worded[1] if worded else None

    def _lettered(self, text: str, problem: Problem, rng: random.Random | None) -> tuple[str, str]:
        target = text_target(augment(problem, rng) if rng and self.vary_target else problem)
        if not (rng and self.reletter):
            return text, target
        letters = dict(zip(ascii_uppercase, rng.sample(ascii_uppercase, 26), strict=True))
        return _POINTS.sub(lambda m: letters[m[0]], text), _POINTS.sub(lambda m: letters[m[0]], target)


def _rewrites(path: Path, languages: Sequence[str]) -> dict[int, list[str]]:
    texts = defaultdict(list)
    for number, row in read_jsonl(path):
        if not isinstance(row, dict) or "id" not in row:
            raise InputError(f"Line {number} of {path} is not a rewrite: it has no id.")
        if row.get("text") and row.get("language") in languages:
            texts[row["id"]].append(row["text"])
    return texts
