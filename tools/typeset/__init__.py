"""Typesetting problems as pages, to measure the page reader on. Needs `chromium` and `pdflatex` on the path."""
