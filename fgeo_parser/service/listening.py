"""Opening a port and serving on it, for the service and the web page."""

import socket
from importlib.util import find_spec
from typing import Any

from fgeo_parser.errors import InputError


def require_extra(extra: str) -> None:
    if not all(map(find_spec, ("fastapi", "uvicorn", "python_multipart"))):
        raise InputError(f"This needs an extra. In a clone: pip install './tools/slim[{extra}]', or '.[{extra}]'")


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise InputError(f"Port {port} of {host} cannot be used ({error}). Choose another with --port.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply waits for an acknowledgement
    return listener


def serve(app: Any, listener: socket.socket) -> None:
    """Prints the address, and runs until the process is told to stop."""
    import uvicorn

    host, port = listener.getsockname()[:2]
    print(f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/", flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="warning", access_log=False)).run([listener])
