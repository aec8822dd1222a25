"""The one scoring loop, behind validation, `fgeo_parser.evaluate` and `fgeo-parser score`."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from sacrebleu.metrics import BLEU

from fgeo_parser.cdl import Construction, Problem
from fgeo_parser.errors import InputError
from fgeo_parser.metrics.answers import score_answers, source_of
from fgeo_parser.metrics.authors import authors_scores
from fgeo_parser.metrics.parts import PARTS, split_into_parts
from fgeo_parser.metrics.scores import Difference, Report

_SET_METRICS = ("match", "perfect", "precision", "exact")


@dataclass(frozen=True)
class _Comparison:
    """One part of one problem."""

    predicted: set[str]
    gold: set[str]
    answered: bool

    def scores(self) -> dict[str, float]:
        if not self.answered:
            return dict.fromkeys(_SET_METRICS, 0.0)
        found = len(self.predicted & self.gold)
        return {
            "match": found / len(self.gold) if self.gold else 1.0,
            "perfect": float(self.gold <= self.predicted),
            # Saying nothing is precise only when there was nothing to say.
            "precision": found / len(self.predicted) if self.predicted else float(not self.gold),
            "exact": float(self.gold == self.predicted),
        }


def evaluate(
    predictions: Mapping[int, Problem], gold: Mapping[int, Problem], parts: Sequence[str] = PARTS, authors: bool = False
) -> Report:
    """Score every problem of `gold`, in the given parts.

    A problem with no prediction, or whose prediction has an `error` in its `extra`, scores zero.
    Predictions for other ids are ignored. Answers are scored too, if any prediction has one.
    With `authors`, the report also has the scores that the paper's authors would give.
    """
    if not gold:
        raise InputError("There are no problems to score.")
    ids = sorted(gold)
    unanswered_ids = []
    comparisons: dict[str, list[_Comparison]] = {part: [] for part in parts}
    differences: dict[int, dict[str, Difference]] = {}
    for problem_id in ids:
        prediction = predictions.get(problem_id)
        if prediction is None or prediction.extra.get("error"):
            prediction, answered = Problem(), False
            unanswered_ids.append(problem_id)
        else:
            answered = True
        along = Construction(gold[problem_id].construction_cdl)
        wanted, predicted = split_into_parts(gold[problem_id], along), split_into_parts(prediction, along)
        for part in parts:
            comparisons[part].append(_Comparison(predicted[part], wanted[part], answered))
            if predicted[part] != wanted[part] or not answered:
                differences.setdefault(problem_id, {})[part] = Difference(
                    missing=sorted(wanted[part] - predicted[part]),
                    extra=sorted(predicted[part] - wanted[part]),
                )

    bleu = BLEU(force=True)
    scores = {part: {"bleu4": _bleu(bleu, rows), **_average(rows)} for part, rows in comparisons.items()}
    sources = [source_of(gold[problem_id]) for problem_id in ids]
    with_image = [comparison for comparison in comparisons.get("image", ()) if comparison.gold]
    return Report(
        parts=scores,
        by_difficulty={part: _by_difficulty(rows) for part, rows in comparisons.items()},
        differences=differences,
        ids=ids,
        unanswered_ids=unanswered_ids,
        bleu_signature=str(bleu.get_signature()) if parts else "",
        by_source={source: _of_source(source, sources, comparisons) for source in sorted(set(sources)) if parts},
        image_where_any={"problems": len(with_image), **_average(with_image)} if with_image else {},
        authors=authors_scores(predictions, gold, parts) if authors else {},
        answers=score_answers(predictions, gold),
    )


def _average(comparisons: list[_Comparison]) -> dict[str, float]:
    scores = [comparison.scores() for comparison in comparisons]
    return {metric: 100 * fmean(score[metric] for score in scores) for metric in _SET_METRICS}


def _by_difficulty(comparisons: list[_Comparison]) -> dict[int, dict[str, float]]:
    levels = defaultdict(list)
    for comparison in comparisons:
        levels[len(comparison.gold)].append(comparison)
    return {level: {"problems": len(rows), **_average(rows)} for level, rows in sorted(levels.items())}


def _of_source(
    source: str, sources: list[str], comparisons: dict[str, list[_Comparison]]
) -> dict[str, dict[str, float]]:
    places = [place for place, other in enumerate(sources) if other == source]
    return {
        part: {"problems": len(places), **_average([rows[i] for i in places])} for part, rows in comparisons.items()
    }


def _bleu(bleu: BLEU, comparisons: list[_Comparison]) -> float:
    """Corpus BLEU over sorted normal forms, so that neither order nor spelling counts."""
    hypotheses = [" ".join(sorted(comparison.predicted)) for comparison in comparisons]
    references = [" ".join(sorted(comparison.gold)) for comparison in comparisons]
    score = bleu.corpus_score(hypotheses, [references]).score
    if not any(references):  # BLEU is undefined with no reference words; only silence is right.
        return _average(comparisons)["exact"]
    return round(score, 10)  # sacrebleu gives 100.00000000000004 for equal corpora
