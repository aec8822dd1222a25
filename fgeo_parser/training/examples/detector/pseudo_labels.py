"""Labels for real pictures: an earlier detector's readings, where they agree with the gold or lead to the answer."""

import logging
import multiprocessing
import re
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from tqdm import tqdm

from fgeo_parser.cdl import Construction
from fgeo_parser.datasets import geometry3k
from fgeo_parser.datasets.dataset import Dataset, Record
from fgeo_parser.errors import InputError
from fgeo_parser.files import read_jsonl, write_jsonl
from fgeo_parser.intergps import Diagram
from fgeo_parser.metrics.marking import outcome, read_gold
from fgeo_parser.parsing.pipeline import Pipeline, Request
from fgeo_parser.solver.solve import solve
from fgeo_parser.training.examples.detector.agreement import STROKES, by_answer, by_gold, rename_marks
from fgeo_parser.training.examples.detector.real import LabelledPicture, pixel_labels
from fgeo_parser.training.examples.detector.targets import DetectorTargets
from fgeo_parser.vision.parser import GroundedParser
from fgeo_parser.vision.picture import load_picture
from fgeo_parser.vision.reading import Reading

log = logging.getLogger(__name__)

Row = dict[str, Any]

_SOLVING_SECONDS = 0.7
_ANSWERED_COPIES = 3  # they are few, and in styles that the dataset lacks


class Effort(NamedTuple):
    workers: int = 0
    minutes: float | None = None  # with workers, pictures that are not reached by then get no labels


_UNHURRIED = Effort()


def real_pictures(config: dict[str, Any], dataset: Dataset, records: Sequence[Record]) -> list[LabelledPicture]:
    """All that a run has labels for. Those of its teacher are kept in its folder."""
    model, folder, workers = config["model"], Path(config["run_dir"]), config["data"]["workers"]
    known = pixel_labels(dataset.folder, records)
    if not (teacher := model["teacher"]):
        return list(known.values())
    _reader(teacher)  # a wrong teacher is refused here, and not passed over at each picture
    _pipeline.cache_clear()  # the workers load their own
    labelled = (
        geometry3k.with_gold(records, geometry3k.read_gold(geometry3k.find_labels(dataset.folder))) if known else ()
    )
    forms = {record.id: diagram for record, diagram in labelled}
    effort = Effort(workers, model["labelling_minutes"])
    gold = labels_by_gold(teacher, records, known, forms, folder / "labels.jsonl", effort)
    answered = labels_by_answer(teacher, model["answered"], model["answered_sets"], folder / "answered.jsonl", effort)
    log.info(f"{len(gold):,} pictures are labelled by their gold, and {len(answered):,} by their answers.")
    return [*gold.values(), *list(answered.values()) * _ANSWERED_COPIES]


def labels_by_gold(
    teacher: str,
    records: Sequence[Record],
    known: dict[int, LabelledPicture],
    forms: dict[int, Diagram],
    file: Path,
    effort: Effort = _UNHURRIED,
) -> dict[int, LabelledPicture]:
    """`known` labels, bettered and added to. `forms` are Geometry3K's. The result is kept in `file`."""
    tasks = [(record, known.get(record.id), forms.get(record.id)) for record in records]
    paths = {record.id: record.diagram for record in records}
    return known | _labels(partial(_by_gold, teacher), tasks, paths, file, effort)


def labels_by_answer(
    teacher: str, problems: Sequence[str], sets: Sequence[str], file: Path, effort: Effort = _UNHURRIED
) -> dict[str, LabelledPicture]:
    """`problems` are files with answers, as `fgeo-parser score` takes. Their rows in `sets` are used, in that order."""
    rows = (row for path in problems for row in read_gold(Path(path)).values())
    tasks = [row for row in rows if row["set"] in sets and row.get("diagram") and row.get("text")]
    tasks.sort(key=lambda row: sets.index(row["set"]))
    return _labels(partial(_by_answer, teacher), tasks, {row["id"]: row["diagram"] for row in tasks}, file, effort)


def _labels(
    label: Callable[[Any], Row | None], tasks: Sequence[Any], paths: Mapping[Any, Path], file: Path, effort: Effort
) -> dict[Any, LabelledPicture]:
    if not file.exists():
        guarded = partial(_guarded, label)
        results = _in_parallel(guarded, tasks, effort) if effort.workers and tasks else map(guarded, tasks)
        found = filter(None, tqdm(results, "Labelling", len(tasks), disable=None))
        write_jsonl(file, sorted(found, key=lambda row: row["id"]))
    rows: list[Any] = [row for _, row in read_jsonl(file)]
    return {row["id"]: LabelledPicture(paths[row["id"]], DetectorTargets.from_dict(row), row["scale"]) for row in rows}


def _guarded(label: Callable[[Any], Row | None], task: Any) -> Row | None:
    try:
        return label(task)
    except Exception as error:  # one picture that cannot be read or solved must not end a run
        log.log(logging.DEBUG if isinstance(error, InputError) else logging.WARNING, f"No labels: {error!r}")
        return None


def _in_parallel(label: Callable[[Any], Row | None], tasks: Sequence[Any], effort: Effort) -> Iterator[Row | None]:
    start = time.monotonic()
    with multiprocessing.Pool(effort.workers) as pool:
        results = pool.imap_unordered(label, tasks)
        for done in range(len(tasks)):
            try:
                yield results.next(effort.minutes and max(start + 60 * effort.minutes - time.monotonic(), 0))
            except multiprocessing.TimeoutError:
                log.warning(f"Labelling ran out of time after {done:,} of {len(tasks):,} pictures.")
                return


@cache
def _pipeline(teacher: str) -> Pipeline:
    return Pipeline(teacher)


def _reader(teacher: str) -> GroundedParser:
    if not isinstance(parser := _pipeline(teacher).diagram_parser, GroundedParser):
        raise InputError(f"model.teacher must be a detector, and {teacher} is not.")
    return parser


def _by_gold(teacher: str, task: tuple[Record, LabelledPicture | None, Diagram | None]) -> Row | None:
    (record, known, forms), reader = task, _reader(teacher)
    gold = Construction(record.problem.construction_cdl)
    reading = reader.read(load_picture(record.diagram), gold.points | gold.circles.keys())
    if forms and rename_marks(reading, forms):
        reading = Reading(reading.page, reading.detections, reading.letters)
    targets, agrees = by_gold(reading, record.problem, forms)
    targets = targets.moved(1 / reading.page.scale, reading.page.origin)
    if known:
        kinds = ("tag",) if agrees else ("tag", "end")
        targets.keypoints += [keypoint for keypoint in known.targets.keypoints if keypoint.kind in kinds]
        if not agrees:
            targets.lines, targets.arcs = known.targets.lines, known.targets.arcs
            targets.unknown -= STROKES - known.targets.unknown
    return {"id": record.id, "scale": reading.page.scale, **targets.to_dict()} if known or agrees else None


def _by_answer(teacher: str, row: Row) -> Row | None:
    picture = load_picture(row["diagram"])
    reading = _reader(teacher).read(picture, set(re.findall(r"[A-Z](?![a-z])", row["text"])))
    if not (targets := by_answer(reading)):
        return None
    solution = solve(_pipeline(teacher).parse(Request(picture, row["text"])), _SOLVING_SECONDS)
    if outcome(solution.to_row(), row) != "right":
        return None
    targets = targets.moved(1 / reading.page.scale, reading.page.origin)
    return {"id": row["id"], "scale": reading.page.scale, **targets.to_dict()}
