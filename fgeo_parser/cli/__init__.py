"""The `fgeo-parser` command.

Each subcommand is a module with a one-line docstring, `add_arguments(parser)`, and `run(args)`, which returns the exit
status. It imports heavy libraries inside `run`, so that the other subcommands do not wait for them.
"""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from fgeo_parser import __version__
from fgeo_parser.cli import (
    app,
    batch,
    check,
    demo,
    draw,
    gdf86k,
    generate,
    parse,
    prepare,
    redraw,
    score,
    serve,
    solve,
    tables,
)
from fgeo_parser.errors import InputError

_COMMANDS = {
    "parse": parse,
    "solve": solve,
    "batch": batch,
    "check": check,
    "score": score,
    "demo": demo,
    "app": app,
    "serve": serve,
    "draw": draw,
    "generate": generate,
    "redraw": redraw,
    "gdf86k": gdf86k,
    "prepare": prepare,
    "tables": tables,
}


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal that lacks "∠" gets an escape, not a traceback
        sys.stdout.reconfigure(errors="backslashreplace")
    args = _argument_parser().parse_args(argv)
    try:
        status: int = args.run(args)
        sys.stdout.flush()
        return status
    except InputError as error:
        print("error:", *str(error).splitlines(), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader has left, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _argument_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="fgeo-parser", description="Read plane-geometry problems into FormalGeo CDL.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, module in _COMMANDS.items():
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser
