PYTHON ?= python3
BIN := .venv/bin

# Most libraries are installed without byte code. Each process would compile torch anew if it could not be cached.
unexport PYTHONDONTWRITEBYTECODE

# uv installs several times faster than pip, but reads none of pip's settings, so it is handed pip's indexes.
pip_setting = $$($(@D)/bin/python -m pip config list | sed -n "s/^.*\.$(1)='\(.*\)'$$/\1/p" | sed 's/\\n/ /g' | tail -n 1 | xargs)

# Installs the folder $(1), whose distribution is called $(2), into the environment that holds the target.
define install
	test -x $(@D)/bin/pip || $(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet 'uv>=0.8,<1'
	index=$(call pip_setting,index-url); others=$(call pip_setting,extra-index-url); \
	$(@D)/bin/uv pip install --python $(@D)/bin/python --index-strategy unsafe-best-match --reinstall-package $(2) \
	    $${index:+--default-index $$index} $$(for url in $$others; do echo --index $$url; done) --editable '$(1)' \
	|| $(@D)/bin/python -m pip install --no-compile --editable '$(1)'
	touch $@
endef

.PHONY: setup demo test lint detector results

setup: .venv/.installed

.venv/.installed: pyproject.toml
	$(call install,.[dev],fgeo-parser)

# The demo needs no training stack, so it has a small environment of its own.
.venv-slim/.installed: pyproject.toml tools/slim/pyproject.toml tools/slim/hatch_build.py
	$(call install,./tools/slim,fgeo-parser-slim)

demo: .venv-slim/.installed
	.venv-slim/bin/fgeo-parser demo

test: setup
	OMP_NUM_THREADS=1 $(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal --durations 10

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy fgeo_parser

# The shipped picture model. It needs $FORMALGEO7K, and resumes if it is stopped.
detector: setup
	$(BIN)/python -m fgeo_parser.train model=detector output_dir=runs/detector/first
	$(BIN)/python -m fgeo_parser.train model=detector output_dir=runs/detector/second init_from=runs/detector/first \
	    model.teacher=runs/detector/first model.real_share=0.4 optimizer.lr=1.6e-3 seed=1

# Measures the shipped models and the solver again, into runs/results/NAME.txt. It needs $FORMALGEO7K, and goes on from
# the last measurement that finished. `make runs/results/NAME.txt` does one.
EVALUATE = -m fgeo_parser.evaluate data.split=test output_dir=$(basename $@)
measure_real := solve=true
measure_printed := solve=true data.wording=printed
measure_redrawn := solve=true data.folder=runs/results/redrawn_data
measure_pictures := parsers=diagram
measure_redrawn_pictures := parsers=diagram data.folder=runs/results/redrawn_data
measure_gold := parsers=none
measure_text_en := parsers=text
measure_text_zh := parsers=text data.language=zh
measure_printed_en := construction=gold data.wording=printed data.source=GeoQA
measure_printed_zh := $(measure_printed_en) data.language=zh
EVALUATIONS := pictures redrawn_pictures real printed redrawn gold text_en text_zh printed_en printed_zh

tool_measure_saving := --split test
tool_measure_solver := --split test --replay
tool_measure_logic_forms := --split test --solve
tool_measure_construction := --split test
tool_measure_text_ceiling := --split test
TOOLS := measure_saving measure_solver measure_logic_forms measure_construction measure_text_ceiling measure_typed \
    measure_predictor measure_newcomer benchmark_start benchmark_pictures benchmark_text benchmark_solver benchmark_figure benchmark_batch

results: $(patsubst %,runs/results/%.txt,$(EVALUATIONS) $(TOOLS))
	tail -n +1 $^

runs/results/redrawn.txt runs/results/redrawn_pictures.txt: | runs/results/redrawn_data.txt
runs/results/redrawn_data.txt: | setup
	mkdir -p $(@D) && $(BIN)/fgeo-parser redraw --split test --out $(basename $@) > $@.part && mv $@.part $@

runs/results/%.txt: | setup
	mkdir -p $(@D)
	OMP_NUM_THREADS=1 $(BIN)/python $(if $(measure_$*),$(EVALUATE) $(measure_$*),tools/$*.py $(tool_$*)) > $@.part
	mv $@.part $@
