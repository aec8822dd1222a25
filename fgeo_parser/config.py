"""Where Hydra's configuration lies."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# A wheel holds conf/ inside the package; a checkout holds it beside the package.
CONF_DIR = _PACKAGE / "conf" if (_PACKAGE / "conf").is_dir() else _PACKAGE.parent / "conf"
