"""`python -m fgeo_parser` is the `fgeo-parser` command."""

import sys

from fgeo_parser.cli import main

if __name__ == "__main__":
    sys.exit(main())
