"""Turn one problem's picture, text or both into CDL."""

import argparse
import json
from pathlib import Path
from typing import Any

from fgeo_parser.batch.rows import further_keys
from fgeo_parser.cdl.problem import CDL_KEYS, Problem
from fgeo_parser.cli.common import add_model_options, add_result_options, print_lists, refuse_overwriting
from fgeo_parser.cli.worksheets import DIAGRAM_HELP, add_worksheet_options, parse_one, run_all, show_printed_text
from fgeo_parser.errors import InputError
from fgeo_parser.files import atomic_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("diagram", nargs="?", metavar="DIAGRAM", help=DIAGRAM_HELP)
    parser.add_argument("--text", help="the problem's text, in English or Chinese")
    parser.add_argument("--json", action="store_true", help="print the problem as JSON")
    parser.add_argument("--draw", type=Path, metavar="OUT.png", help="lay what was read over the picture")
    parser.add_argument("--ggb", type=Path, metavar="OUT.ggb", help="save the figure as an editable GeoGebra file")
    add_worksheet_options(parser)
    add_result_options(parser)
    add_model_options(parser)


def run(args: argparse.Namespace) -> int:
    for target, suffix in ((args.draw, ".png"), (args.ggb, ".ggb")):
        if target and target.suffix.lower() != suffix:
            raise InputError(f"{target} must end in {suffix}.")
        if target and args.diagram:
            refuse_overwriting(Path(args.diagram), target)
    if args.all:
        if args.draw or args.ggb:
            raise InputError("--draw and --ggb save one figure. Choose its problem with --number.")
        return run_all(args, lambda each: each.to_dict() | _added(each, args), lambda each: _show(each, args))
    problem = parse_one(args)
    if args.json:
        print(json.dumps(problem.to_dict() | _added(problem, args), indent=2))
    else:
        _show(problem, args)
    if args.draw:
        from fgeo_parser.report.overlay import draw_reading

        with atomic_path(args.draw) as temporary:
            draw_reading(problem, problem.diagram).save(temporary)
    if args.ggb:
        from fgeo_parser.figure.geogebra import write_ggb
        from fgeo_parser.report.overlay import figure_of

        write_ggb(figure_of(problem), args.ggb)
    return 0


def _added(problem: Problem, args: argparse.Namespace) -> dict[str, Any]:
    added = further_keys(problem, args.format == "intergps", args.timeout if args.solve else None)
    return added | ({"text": problem.draft.text} if problem.draft and problem.draft.text_from_picture else {})


def _show(problem: Problem, args: argparse.Namespace) -> None:
    added = _added(problem, args)
    lists = {key: problem.statements(key) for key in CDL_KEYS}
    if args.format == "intergps":  # the forms are of the diagram alone
        lists = {key: added[key] for key in ("diagram_logic_forms", "line_instances", "circle_instances")}
        lists["point_positions"] = [f"{name} {x:g} {y:g}" for name, (x, y) in added["point_positions"].items()]
    lists |= {key: [added[key]] for key in ("status", "answer", "reason") if added.get(key)}
    show_printed_text(problem)
    print_lists(lists, added["warnings"])
