"""Where Hydra's configuration lies, and a default that `--help` must know without importing the solver."""

from pathlib import Path

DEFAULT_TIMEOUT = 10.0  # seconds

_PACKAGE = Path(__file__).resolve().parent

# A wheel holds conf/ inside the package; a checkout holds it beside the package.
CONF_DIR = _PACKAGE / "conf" if (_PACKAGE / "conf").is_dir() else _PACKAGE.parent / "conf"
