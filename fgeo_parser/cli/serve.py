"""Serve parsing and solving over HTTP, for programs."""

import argparse
import ipaddress
import os
import socket
import sys
from contextlib import closing
from importlib.util import find_spec

from fgeo_parser.cli.common import add_model_options, add_timeout_option, positive_integer
from fgeo_parser.errors import InputError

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
    if not all(map(find_spec, ("fastapi", "uvicorn", "python_multipart"))):
        raise InputError("The service needs its extra. In a clone: pip install '.[serve]', or './tools/slim[serve]'")
    api_key = os.environ.get(KEY_VARIABLE)
    if not api_key and not _is_loopback(args.host):
        raise InputError(f"Other computers could reach {args.host}. Set {KEY_VARIABLE} to a key that they must send.")
    import uvicorn

    from fgeo_parser.service.api import create_api
    from fgeo_parser.service.pool import Pool
    from fgeo_parser.service.work import Settings

    settings = Settings(args.diagram_model, args.text_model, args.timeout)
    with _listener(args.host, args.port) as listener, closing(Pool(args.jobs, settings, args.memory << 20)) as pool:
        host = f"[{args.host}]" if ":" in args.host else args.host
        print(f"http://{host}:{listener.getsockname()[1]}", flush=True)
        print("POST to /solve or /parse. Ctrl-C stops the service.", file=sys.stderr)
        api = create_api(pool, args.queue, api_key)
        uvicorn.Server(uvicorn.Config(api, log_level="warning", access_log=False)).run([listener])
    return 0


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _listener(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise InputError(f"Port {port} of {host} cannot be used ({error}). Choose another with --port.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply waits for an acknowledgement
    return listener
