"""Scoring as the code of the FGeo-Parser paper's authors does, rebuilt from a description of it.

It differs from our evaluator in three ways.
A `Collinear` or `Cocircular` counts only in the gold's own spelling. A part whose gold is empty earns nothing.
BLEU is over the characters of the statements as they were written.
"""

from collections.abc import Mapping, Sequence
from statistics import fmean

from sacrebleu.metrics import BLEU

from fgeo_parser.cdl import Construction, Problem, normal_form
from fgeo_parser.metrics.parts import PART_KEYS

_SPELT_ONE_WAY = ("Collinear(", "Cocircular(")


def authors_scores(
    predictions: Mapping[int, Problem], gold: Mapping[int, Problem], parts: Sequence[str]
) -> dict[str, dict[str, float]]:
    """Each part's `bleu4`, `match` and `perfect`, in percent."""
    lines = [Construction(problem.construction_cdl) for problem in gold.values()]
    scores = {}
    for part in parts:
        wanted = [_statements(problem, part) for problem in gold.values()]
        written = [_statements(predictions.get(key), part) for key in gold]
        shares = [_share_found(*row) for row in zip(written, wanted, lines, strict=True)]
        bleu = BLEU(tokenize="char").corpus_score([*map(";".join, written)], [[*map(";".join, wanted)]])
        scores[part] = {
            "bleu4": round(bleu.score, 10),
            "match": 100 * fmean(shares),
            "perfect": 100 * fmean(share == 1 for share in shares),
        }
    return scores


def _statements(problem: Problem | None, part: str) -> list[str]:
    if problem is None or problem.extra.get("error"):
        return []
    return list(dict.fromkeys(statement for key in PART_KEYS[part] for statement in problem.statements(key)))


def _share_found(written: list[str], wanted: list[str], along: Construction) -> float:
    def forms(statements: list[str]) -> set[str]:
        return {each if each.startswith(_SPELT_ONE_WAY) else normal_form(each, along) for each in statements}

    gold = forms(wanted)
    return len(forms(written) & gold) / len(gold) if gold else 0.0
