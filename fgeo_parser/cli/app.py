"""Serve a web page, to this computer only, that reads and solves problems."""

import argparse
import os
import sys
import tempfile
from contextlib import redirect_stdout
from importlib.util import find_spec
from pathlib import Path

from fgeo_parser.cli.common import add_model_options, add_timeout_option, positive_integer
from fgeo_parser.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=positive_integer, help="default: the first free one from 7860")
    add_timeout_option(parser)
    add_model_options(parser)


def run(args: argparse.Namespace) -> int:
    if not find_spec("gradio"):
        raise InputError("The page needs Gradio. In a clone, install it with: pip install '.[app]'")
    if args.port and args.port > 65535:
        raise InputError("--port must be at most 65535.")
    os.environ["GRADIO_ANALYTICS_ENABLED"] = "False"  # some of Gradio reads this, and not the page's own setting
    print("Loading the models…", file=sys.stderr)
    from fgeo_parser.app.page import Page, Settings

    with tempfile.TemporaryDirectory(prefix="fgeo-parser-") as folder:
        page = Page(Settings(args.diagram_model, args.text_model, args.timeout, Path(folder)))
        page.warm_up()
        try:
            address = page.launch(args.port)
        except OSError as error:
            raise InputError(f"Port {args.port or 7860} cannot be used. Choose another with --port.") from error
        print(address, flush=True)
        print("Open that address in a browser. Ctrl-C stops the page.", file=sys.stderr)
        with redirect_stdout(sys.stderr):
            page.blocks.block_thread()
    return 0
