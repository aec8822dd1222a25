PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed

# Most libraries are installed without byte code. Each process would compile torch anew if it could not be cached.
unexport PYTHONDONTWRITEBYTECODE

# uv installs several times faster than pip, but reads none of pip's settings, so it is handed pip's indexes.
pip_setting = $$($(BIN)/python -m pip config list | sed -n "s/^.*\.$(1)='\(.*\)'$$/\1/p" | sed 's/\\n/ /g' | tail -n 1 | xargs)

.PHONY: setup demo test lint

setup: $(INSTALLED)

$(INSTALLED): pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet 'uv>=0.8,<1'
	index=$(call pip_setting,index-url); others=$(call pip_setting,extra-index-url); \
	$(BIN)/uv pip install --python $(BIN)/python --index-strategy unsafe-best-match \
	    $${index:+--default-index $$index} $$(for url in $$others; do echo --index $$url; done) --editable '.[dev]' \
	|| $(BIN)/python -m pip install --no-compile --editable '.[dev]'
	touch $@

demo: setup
	$(BIN)/fgeo-parser demo

test: setup
	OMP_NUM_THREADS=1 $(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal --durations 10

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy fgeo_parser
