"""Run the parsers and the solver on a split, and score them: `python -m fgeo_parser.evaluate`."""

import math
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import hydra
from hydra.core.hydra_config import HydraConfig
from omegaconf import DictConfig, OmegaConf
from tqdm import tqdm

from fgeo_parser.batch.rows import result_row
from fgeo_parser.cdl import Problem
from fgeo_parser.cdl.problem import CDL_KEYS
from fgeo_parser.datasets.dataset import Dataset, Record, evenly_spaced
from fgeo_parser.errors import InputError
from fgeo_parser.files import write_json, write_jsonl
from fgeo_parser.metrics import DIAGRAM_PARTS, LANGUAGE_PARTS, PARTS, Report, evaluate
from fgeo_parser.parsing.pipeline import Pipeline, Request
from fgeo_parser.paths import CONF_DIR, DEFAULT_TIMEOUT
from fgeo_parser.report.difficulty import plot_by_difficulty
from fgeo_parser.report.evaluation import write_evaluation
from fgeo_parser.solver.solve import solve

_SCORED_PARTS = {"both": PARTS, "diagram": DIAGRAM_PARTS, "text": LANGUAGE_PARTS, "none": ()}
# What the text parser may be given, the default first. A merged score must owe nothing to the gold.
_CONSTRUCTIONS = {"both": ("predicted", "none"), "diagram": ("none",), "text": ("none", "gold"), "none": ("gold",)}


@hydra.main(config_path=str(CONF_DIR), config_name="evaluate", version_base="1.3")
def main(config: DictConfig) -> None:
    folder = Path(HydraConfig.get().runtime.output_dir)
    settings: Any = OmegaConf.to_container(config, resolve=True)
    try:
        print(run(settings, folder))
    except InputError as error:
        sys.exit(f"error: {error}")
    print(f"The predictions and reports are in {folder}.")


def run(config: dict[str, Any], folder: Path) -> Report:
    parsers, construction = _checked_mode(config)
    data = config["data"]
    dataset = Dataset(data["folder"] and str(data["folder"]))
    version = (data["wording"], data["language"]) if parsers in ("both", "text") else None
    candidates = _from_source(dataset.records(data["split"]), data["source"])
    usable = [record for record in candidates if version is None or version in record.texts]
    if not usable:
        wanted = f" with {data['wording']} text in '{data['language']}'" if version else ""
        raise InputError(f"The split '{data['split']}' has no problem{wanted}.")
    records = evenly_spaced(usable, data["problems"])

    models = (config[key] and str(config[key]) for key in ("diagram_model", "text_model"))
    pipeline = Pipeline(*models, beams=config["beams"])
    results: dict[int, Problem | Exception]
    if parsers == "none":
        results = {r.id: Problem(**{key: getattr(r.problem, key) for key in CDL_KEYS}) for r in records}
    else:
        results = _predict(pipeline, records, version, parsers, construction, config["batch_size"])
    timeout = config.get("timeout", DEFAULT_TIMEOUT) if config.get("solve") or parsers == "none" else None
    if timeout:
        _add_answers(results, timeout, config.get("predictor", False))
    if parsers == "text" and construction == "gold":  # or `score` would take it for a prediction
        results = {key: replace(r, construction_cdl=[]) if isinstance(r, Problem) else r for key, r in results.items()}
    rows = [result_row(record.id, results[record.id]) for record in records]
    write_jsonl(folder / "predictions.jsonl", rows)
    if failed := [row for row in rows if "error" in row]:
        first = f"Problem {failed[0]['id']}: {failed[0]['error']}"
        print(f"warning: {len(failed)} problems failed, and count as wrong. {first}", file=sys.stderr)

    predictions = {key: result for key, result in results.items() if isinstance(result, Problem)}
    report = evaluate(predictions, {record.id: record.problem for record in records}, _SCORED_PARTS[parsers])
    report.setting = dataset.describe(data["split"]) | {"source": data["source"], "beams": config["beams"]}
    if parsers in ("both", "diagram"):
        report.setting["diagram_model"] = config["diagram_model"] or "shipped"
    if timeout:
        report.setting |= {"parsers": parsers, "timeout": timeout, "predictor": config.get("predictor", False)}
    if version:
        report.setting |= {
            "text_model": config["text_model"] or "shipped",
            "wording": data["wording"],
            "language": data["language"],
            "construction": construction,
            "left_out_for_no_text": len(candidates) - len(usable),
        }
    write_json(folder / "report.json", report.to_dict())
    write_jsonl(folder / "differences.jsonl", report.difference_rows())
    if report.parts:
        plot_by_difficulty(report, folder / "difficulty.png")
    write_evaluation(folder / "report.html", report, predictions, records)
    return report


def _checked_mode(config: dict[str, Any]) -> tuple[str, str]:
    """Check the configuration, and settle `parsers` and `construction` where they are "auto"."""
    counts = {"batch_size": config["batch_size"], "beams": config["beams"], "data.problems": config["data"]["problems"]}
    for key, count in counts.items():
        if not (isinstance(count, int) and count >= 1) and (count is not None or key == "batch_size"):
            raise InputError(f"{key} must be a whole number of at least 1, not {count!r}.")
    _choose("data.wording", config["data"]["wording"], ("templated", "printed"))
    _choose("data.language", config["data"]["language"], ("en", "zh"))
    parsers = _choose("parsers", config["parsers"], ("auto", *_SCORED_PARTS))
    if parsers == "auto":
        is_about_text = config["construction"] in ("none", "gold") or (config["text_model"] and not config.get("solve"))
        parsers = "text" if is_about_text and not config["diagram_model"] else "both"
    timeout = config.get("timeout", DEFAULT_TIMEOUT)
    if isinstance(timeout, bool) or not isinstance(timeout, int | float) or not 0 < timeout < math.inf:
        raise InputError(f"timeout must be a number of seconds above 0, not {timeout!r}.")
    for key in ("solve", "predictor"):
        if not isinstance(config.get(key, False), bool):
            raise InputError(f"{key} must be true or false, not {config[key]!r}.")
    if config.get("solve") and parsers == "diagram":
        raise InputError("solve=true needs the text's question, so it does not go with parsers=diagram.")
    allowed = _CONSTRUCTIONS[parsers]
    construction = _choose(f"With parsers={parsers}, construction", config["construction"], ("auto", *allowed))
    return parsers, allowed[0] if construction == "auto" else construction


def _choose(key: str, value: Any, choices: tuple[str, ...]) -> str:
    if value not in choices:
        raise InputError(f"{key} must be one of {', '.join(choices)}, not {value!r}.")
    return str(value)


def _from_source(records: list[Record], prefix: Any) -> list[Record]:
    sources = [str(record.problem.extra.get("source")) for record in records]
    wanted = str(prefix or "").lower()
    chosen = [record for record, source in zip(records, sources, strict=True) if source.lower().startswith(wanted)]
    if records and not chosen:
        known = sorted({source.split("-")[0] for source in sources})[:10]
        raise InputError(f"No problem's source starts with '{prefix}'. The split has: {', '.join(known)}.")
    return chosen


def _predict(
    pipeline: Pipeline,
    records: list[Record],
    version: tuple[str, str] | None,
    parsers: str,
    construction: str,
    batch_size: int,
) -> dict[int, Problem | Exception]:
    def request(record: Record) -> Request:
        return Request(
            diagram=record.diagram if parsers != "text" else None,
            text=record.texts[version] if version else None,
            given={"construction_cdl": record.problem.construction_cdl} if construction == "gold" else {},
            grounded=construction != "none",
        )

    # Texts of similar length share a batch, which saves padding.
    requests = sorted(((record.id, request(record)) for record in records), key=lambda pair: len(pair[1].text or ""))
    results: dict[int, Problem | Exception] = {}
    with tqdm(total=len(requests), unit="problem", disable=None) as progress:
        for start in range(0, len(requests), batch_size):
            batch = dict(requests[start : start + batch_size])
            results.update(zip(batch, pipeline.parse_batch(list(batch.values())), strict=True))
            progress.update(len(batch))
    return results


def _add_answers(results: dict[int, Problem | Exception], timeout: float, predictor: bool) -> None:
    for result in tqdm(results.values(), "Solving", unit="problem", disable=None):
        if isinstance(result, Problem):
            result.extra = result.extra | solve(result, timeout, predictor=predictor).to_row()


if __name__ == "__main__":
    main()
