"""Serve a web page, to this computer only, that reads and solves problems."""

import argparse
import socket
import sys

from fgeo_parser.cli.common import add_model_options, add_timeout_option, positive_integer
from fgeo_parser.errors import InputError
from fgeo_parser.service.listening import listen, require_extra, serve

_HOST, _USUAL_PORT = "127.0.0.1", 7860


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=positive_integer, help=f"default: {_USUAL_PORT}, or else any free one")
    add_timeout_option(parser)
    add_model_options(parser)


def run(args: argparse.Namespace) -> int:
    require_extra("app")
    from fgeo_parser.app.server import create_app
    from fgeo_parser.service.work import Settings, warm_up

    settings = Settings(args.diagram_model, args.text_model, args.timeout)
    with _listener(args.port) as listener:
        warm_up(settings)
        print("Open this address in a browser. Ctrl-C stops the page.", file=sys.stderr)
        serve(create_app(settings), listener)
    return 0


def _listener(port: int | None) -> socket.socket:
    try:
        return listen(_HOST, port or _USUAL_PORT)
    except InputError:
        if port:
            raise
        return listen(_HOST, 0)
