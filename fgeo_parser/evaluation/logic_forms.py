"""Scoring a file of predicted logic forms against Geometry3K's labels."""

import re
from pathlib import Path
from typing import Any

from fgeo_parser.cdl import Problem
from fgeo_parser.cdl.problem import CDL_KEYS
from fgeo_parser.datasets.dataset import Dataset, default_folder
from fgeo_parser.datasets.geometry3k import (
    OFFICIAL_SPLITS,
    find_labels,
    geometry3k_id,
    holds_labels,
    read_diagram_file,
    read_gold,
)
from fgeo_parser.errors import InputError
from fgeo_parser.evaluation.predictions import read_by_problem
from fgeo_parser.files import MAX_JSONL_BYTES, read_text
from fgeo_parser.intergps import Diagram, to_diagram
from fgeo_parser.intergps.diagram import FORMS_KEY
from fgeo_parser.intergps.forms import readable
from fgeo_parser.metrics.intergps import FormsReport, evaluate_forms


def score_forms(path: Path, data: str | Path | None, split: str, gold: str = "refined") -> FormsReport:
    """`data` is the FormalGeo7K folder or that of Geometry3K's labels, and the file's ids are that dataset's.

    Ids that all lie in the split only if they are the other dataset's are read as such. The problems are those with
    a picture in FormalGeo7K, unless both the folder and the ids are Geometry3K's.
    """
    predictions = read_form_predictions(path)
    folder = Path(data or default_folder()).expanduser().resolve()
    official = holds_labels(folder)
    dataset = _dataset_beside(folder) if official else Dataset(folder)
    labels = read_gold(find_labels(folder), gold)
    in_split = dataset.records(split) if dataset and (not official or split in dataset.splits) else []
    sources = {record.id: key for record in in_split if (key := geometry3k_id(record)) is not None and key in labels}

    fit_theirs = predictions.keys() <= {*OFFICIAL_SPLITS.get(split, ()), *sources.values()}
    fit_ours = predictions.keys() <= {record.id for record in in_split}
    their_ids = official if fit_theirs == fit_ours else fit_theirs
    if official and their_ids:
        if split not in OFFICIAL_SPLITS:
            raise InputError(f"Geometry3K has no split '{split}'. It has: {', '.join(OFFICIAL_SPLITS)}.")
        wanted = {key: labels[key] for key in OFFICIAL_SPLITS[split] if key in labels}
    else:
        wanted = {key if their_ids else ours: labels[key] for ours, key in sources.items()}
    if not wanted:
        raise InputError(f"The '{split}' split of {folder} has no problem with Geometry3K labels.")

    scored = {key: diagram for key, diagram in predictions.items() if diagram and key in wanted}
    report = evaluate_forms(scored, wanted)
    report.setting = {
        "data": str(folder),
        "split": split,
        "split_origin": dataset.split_origin(split) if dataset and not (official and their_ids) else "Geometry3K's",
        "gold": gold,
        "ids": "Geometry3K" if their_ids else "FormalGeo7K",
        "ignored_predictions": len(predictions.keys() - wanted.keys()),
        "ignored_forms": sum(len(diagram.forms) - len(readable(diagram.forms)) for diagram in scored.values()),
    }
    return report


def read_form_predictions(path: Path) -> dict[int, Diagram | None]:
    """From JSON Lines or from the solver's diagram file. A row with CDL is converted, and one with an error is None."""
    if re.match(r'\s*\{\s*"[0-9]+"\s*:\s*\{', read_text(path, MAX_JSONL_BYTES)):
        return dict(read_diagram_file(path))
    return read_by_problem(path, _diagram)


def _diagram(row: dict[str, Any]) -> Diagram | None:
    if row.get("error"):
        return None
    is_cdl = FORMS_KEY not in row and row.keys() & set(CDL_KEYS)
    return to_diagram(Problem.from_dict(row)) if is_cdl else Diagram.from_dict(row)


def _dataset_beside(labels: Path) -> Dataset | None:
    folders = [default_folder(), *sorted(labels.parent.glob("formalgeo7k*"))]
    return next((Dataset(folder) for folder in folders if (folder / "problems").is_dir()), None)
