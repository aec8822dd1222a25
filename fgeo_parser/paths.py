"""Where Hydra's configuration and the examples lie, and a default that `--help` needs without the solver."""

from pathlib import Path

DEFAULT_TIMEOUT = 10.0  # seconds

_PACKAGE = Path(__file__).resolve().parent

# A wheel holds these inside the package; a checkout holds them beside the package.
CONF_DIR = _PACKAGE / "conf" if (_PACKAGE / "conf").is_dir() else _PACKAGE.parent / "conf"
EXAMPLES_DIR = _PACKAGE / "examples" if (_PACKAGE / "examples").is_dir() else _PACKAGE.parent / "data" / "examples"
