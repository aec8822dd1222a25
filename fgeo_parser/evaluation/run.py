"""Running the parsers and the solver on a split, and scoring them."""

import random
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from tqdm import tqdm

from fgeo_parser.batch.rows import result_row
from fgeo_parser.cdl import Problem
from fgeo_parser.cdl.problem import CDL_KEYS
from fgeo_parser.datasets.dataset import Dataset, Record, evenly_spaced
from fgeo_parser.datasets.trained_on import count_seen
from fgeo_parser.errors import InputError
from fgeo_parser.evaluation.predictions import read_predictions
from fgeo_parser.evaluation.settings import Evaluation
from fgeo_parser.files import write_json, write_jsonl
from fgeo_parser.metrics import DIAGRAM_PARTS, LANGUAGE_PARTS, PARTS, Report, evaluate
from fgeo_parser.parsing.pipeline import Pipeline, Request
from fgeo_parser.report.difficulty import plot_by_difficulty
from fgeo_parser.report.evaluation import write_evaluation
from fgeo_parser.solver.solve import solve

SCORED_PARTS = {"both": PARTS, "diagram": DIAGRAM_PARTS, "text": LANGUAGE_PARTS, "none": ()}

Results = dict[int, Problem | Exception]


def run_evaluation(settings: Evaluation, folder: Path) -> Report:
    """Writes the predictions and the reports into `folder`."""
    dataset = Dataset(settings.data.folder)
    records, left_out = choose_records(dataset, settings)
    described = describe(settings, dataset, records)
    if settings.version:
        described["left_out_for_no_text"] = left_out

    results = predict(settings, records)
    if settings.solves:
        _add_answers(results, settings)
    if settings.parsers == "text" and settings.construction == "gold":  # or `score` would take it for a prediction
        results = {key: replace(r, construction_cdl=[]) if isinstance(r, Problem) else r for key, r in results.items()}
    write_predictions(folder / "predictions.jsonl", results)

    predictions = {key: result for key, result in results.items() if isinstance(result, Problem)}
    gold = {record.id: record.problem for record in records}
    report = evaluate(predictions, gold, SCORED_PARTS[settings.parsers], authors=settings.authors_scorer)
    report.setting = described
    write_json(folder / "report.json", report.to_dict())
    write_jsonl(folder / "differences.jsonl", report.difference_rows())
    if report.parts:
        plot_by_difficulty(report, folder / "difficulty.png")
    write_evaluation(folder / "report.html", report, predictions, records)
    return report


def choose_records(dataset: Dataset, settings: Evaluation) -> tuple[list[Record], int]:
    """The problems to score, and how many were left out for having no such text."""
    data, version = settings.data, settings.version
    candidates = _from_source(dataset.records(data.split), data.source)
    usable = [record for record in candidates if version is None or version in record.texts]
    if not usable:
        wanted = f" with {data.wording} text in '{data.language}'" if version else ""
        advice = " `fgeo-parser prepare` builds the printed texts." if version and data.wording == "printed" else ""
        raise InputError(f"The split '{data.split}' has no problem{wanted}.{advice}")
    return evenly_spaced(usable, data.problems), len(candidates) - len(usable)


def describe(settings: Evaluation, dataset: Dataset, records: list[Record]) -> dict[str, Any]:
    """A report's `setting`. Warns of a model that was trained on some of the problems."""
    described = dataset.describe(settings.data.split) | {"source": settings.data.source, "beams": settings.beams}
    if settings.shuffle_pictures:
        described["pictures"] = "shuffled"
    if settings.predictions:
        described["predictions"] = settings.predictions
    for key, model in {} if settings.predictions else settings.models.items():
        described[key] = model or "shipped"
        if seen := count_seen(model, dataset, (record.id for record in records)):
            described[f"{key}_trained_on"] = seen
            name = f"{key.replace('_', ' ')} ({described[key]})"
            _warn(f"The {name} was trained on {seen:,} of these {len(records):,} problems, so its scores are too high.")
    if settings.solves:
        described |= {"parsers": settings.parsers, "timeout": settings.timeout, "predictor": settings.predictor}
    if settings.version:
        wording, language = settings.version
        described |= {"wording": wording, "language": language, "construction": settings.construction}
    return described


def predict(settings: Evaluation, records: list[Record]) -> Results:
    if settings.parsers == "none":
        return {r.id: Problem(**{key: getattr(r.problem, key) for key in CDL_KEYS}) for r in records}
    if settings.predictions:
        return _stored(Path(settings.predictions), records, settings.construction == "gold")

    pictures = _shuffled_pictures(records) if settings.shuffle_pictures else {r.id: r.diagram for r in records}

    def request(record: Record) -> Request:
        return Request(
            diagram=pictures[record.id] if settings.parsers != "text" else None,
            text=record.texts[settings.version] if settings.version else None,
            given={"construction_cdl": record.problem.construction_cdl} if settings.construction == "gold" else {},
            grounded=settings.construction != "none",
        )

    pipeline = Pipeline(settings.diagram_model, settings.text_model, beams=settings.beams)
    # Texts of similar length share a batch, which saves padding.
    requests = sorted(((record.id, request(record)) for record in records), key=lambda pair: len(pair[1].text or ""))
    results: Results = {}
    with tqdm(total=len(requests), unit="problem", disable=None) as progress:
        for start in range(0, len(requests), settings.batch_size):
            batch = dict(requests[start : start + settings.batch_size])
            results.update(zip(batch, pipeline.parse_batch(list(batch.values())), strict=True))
            progress.update(len(batch))
    return {record.id: results[record.id] for record in records}


def write_predictions(path: Path, results: Results) -> None:
    rows = [result_row(key, result) for key, result in results.items()]
    write_jsonl(path, rows)
    if failed := [row for row in rows if "error" in row]:
        _warn(f"{len(failed)} problems failed, and count as wrong. Problem {failed[0]['id']}: {failed[0]['error']}")


def _shuffled_pictures(records: list[Record]) -> dict[int, Path]:
    """Another problem's picture for each. What a parser scores on these, it scores without reading."""
    order = random.Random(0).sample(records, len(records))
    return {record.id: other.diagram for record, other in zip(order, order[1:] + order[:1], strict=True)}


def _stored(path: Path, records: list[Record], with_gold_construction: bool) -> Results:
    stored, results = read_predictions(path), Results()
    for record in records:
        problem = stored.get(record.id, Problem(extra={"error": f"{path} has no row for it."}))
        if with_gold_construction:
            problem.construction_cdl = record.problem.construction_cdl
        results[record.id] = InputError(problem.extra["error"]) if problem.extra.get("error") else problem
    return results


def _from_source(records: list[Record], prefix: Any) -> list[Record]:
    sources = [str(record.problem.extra.get("source")) for record in records]
    wanted = str(prefix or "").lower()
    chosen = [record for record, source in zip(records, sources, strict=True) if source.lower().startswith(wanted)]
    if records and not chosen:
        known = sorted({source.split("-")[0] for source in sources})[:10]
        raise InputError(f"No problem's source starts with '{prefix}'. The split has: {', '.join(known)}.")
    return chosen


def _add_answers(results: Results, settings: Evaluation) -> None:
    for result in tqdm(results.values(), "Solving", unit="problem", disable=None):
        if isinstance(result, Problem):
            result.extra = result.extra | solve(result, settings.timeout, predictor=settings.predictor).to_row()


def _warn(message: str) -> None:
    print(f"warning: {message}", file=sys.stderr)
