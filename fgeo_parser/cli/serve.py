"""Serve parsing and solving over HTTP, for programs."""

import argparse
import ipaddress
import os
import sys
from contextlib import closing

from fgeo_parser.cli.common import add_model_options, add_timeout_option, positive_integer
from fgeo_parser.errors import InputError
from fgeo_parser.service.listening import listen, require_extra, serve

KEY_VARIABLE = "FGEO_PARSER_API_KEY"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help=f"any but this computer's own needs ${KEY_VARIABLE}")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000. With 0, any free one")
    parser.add_argument("--jobs", type=positive_integer, default=1, metavar="N", help="worker processes (default: 1)")
    parser.add_argument("--queue", type=positive_integer, default=32, metavar="N", help="requests that may wait")
    parser.add_argument("--memory", type=positive_integer, default=4096, metavar="MB", help="each worker's cap")
    add_timeout_option(parser)
    add_model_options(parser)


def run(args: argparse.Namespace) -> int:
    require_extra("serve")
    api_key = os.environ.get(KEY_VARIABLE)
    if not api_key and not _is_loopback(args.host):
        raise InputError(f"Other computers could reach {args.host}. Set {KEY_VARIABLE} to a key that they must send.")
    from fgeo_parser.service.api import create_api
    from fgeo_parser.service.pool import Pool
    from fgeo_parser.service.work import Settings

    settings = Settings(args.diagram_model, args.text_model, args.timeout)
    with listen(args.host, args.port) as listener, closing(Pool(args.jobs, settings, args.memory << 20)) as pool:
        print("POST to /solve or /parse at this address. Ctrl-C stops the service.", file=sys.stderr)
        serve(create_api(pool, args.queue, api_key), listener)
    return 0


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
