"""Turn one problem's picture, text or both into CDL."""

import argparse
import json
from pathlib import Path

from fgeo_parser.batch.rows import further_keys
from fgeo_parser.cdl.problem import CDL_KEYS
from fgeo_parser.cli.common import add_model_options, add_result_options, print_lists, refuse_overwriting
from fgeo_parser.errors import InputError
from fgeo_parser.files import atomic_path
from fgeo_parser.parsing.pipeline import parse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("diagram", nargs="?", metavar="DIAGRAM", help="the problem's picture, or a GeoGebra .ggb file")
    parser.add_argument("--text", help="the problem's text, in English or Chinese")
    parser.add_argument("--json", action="store_true", help="print the problem as JSON")
    parser.add_argument("--draw", type=Path, metavar="OUT.png", help="lay what was read over the picture")
    parser.add_argument("--ggb", type=Path, metavar="OUT.ggb", help="save the figure as an editable GeoGebra file")
    add_result_options(parser)
    add_model_options(parser)


def run(args: argparse.Namespace) -> int:
    for target, suffix in ((args.draw, ".png"), (args.ggb, ".ggb")):
        if target and target.suffix.lower() != suffix:
            raise InputError(f"{target} must end in {suffix}.")
        if target and args.diagram:
            refuse_overwriting(Path(args.diagram), target)
    problem = parse(args.diagram or None, args.text, diagram_model=args.diagram_model, text_model=args.text_model)
    added = further_keys(problem, args.format == "intergps", args.timeout if args.solve else None)
    if args.json:
        print(json.dumps(problem.to_dict() | added, indent=2))
    else:
        lists = {key: problem.statements(key) for key in CDL_KEYS}
        if args.format == "intergps":  # the forms are of the diagram alone
            lists = {key: added[key] for key in ("diagram_logic_forms", "line_instances", "circle_instances")}
            lists["point_positions"] = [f"{name} {x:g} {y:g}" for name, (x, y) in added["point_positions"].items()]
        lists |= {key: [added[key]] for key in ("status", "answer", "reason") if added.get(key)}
        print_lists(lists, added["warnings"])
    if args.draw:
        from fgeo_parser.report.overlay import draw_reading

        with atomic_path(args.draw) as temporary:
            draw_reading(problem, args.diagram or None).save(temporary)
    if args.ggb:
        from fgeo_parser.figure.geogebra import write_ggb
        from fgeo_parser.report.overlay import figure_of

        write_ggb(figure_of(problem), args.ggb)
    return 0
