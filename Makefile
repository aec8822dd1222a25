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

# Measures the shipped models and the solver again, into runs/results/NAME.txt. It goes on from the last measurement
# that finished, and skips by name those whose data is absent. `make runs/results/NAME.txt` does one.
# A row is `result_NAME = Python's arguments`, with `needs_NAME` for its data and `after_NAME` for rows that it reads.
FORMALGEO7K ?= data/formalgeo7k
GEOMETRY3K ?= $(FORMALGEO7K)/../geometry3k
OUTSIDE_PROBLEMS ?= data/outside
SPLIT ?= test
RESULTS_DIR ?= runs/results
DATASET = $(FORMALGEO7K)/problems
PRINTED = $(FORMALGEO7K)/printed.jsonl
PIXELS = $(FORMALGEO7K)/geometry3k_pixels.json
LOGIC_FORMS = $(GEOMETRY3K)/diagram_*_refined.json
EVALUATE = -m fgeo_parser.evaluate data.split=$(SPLIT) authors_scorer=true output_dir=$(basename $@)
REDRAWN = data.folder=$(RESULTS_DIR)/redrawn_data

result_pictures = $(EVALUATE) parsers=diagram
result_real = $(EVALUATE) solve=true
result_printed = $(EVALUATE) solve=true data.wording=printed
result_redrawn_data = -m fgeo_parser redraw --split $(SPLIT) --out $(basename $@)
result_redrawn_pictures = $(EVALUATE) parsers=diagram $(REDRAWN)
result_redrawn = $(EVALUATE) solve=true $(REDRAWN)
result_gold = $(EVALUATE) parsers=none
result_text_en = $(EVALUATE) parsers=text
result_text_zh = $(EVALUATE) parsers=text data.language=zh
result_printed_en = $(EVALUATE) construction=gold data.wording=printed data.source=GeoQA
result_printed_zh = $(result_printed_en) data.language=zh
result_measure_saving = tools/measure_saving.py --split $(SPLIT) --problems 70
result_measure_solver = tools/measure_solver.py --split $(SPLIT) --replay
result_measure_logic_forms = tools/measure_logic_forms.py --split $(SPLIT) --solve
result_measure_construction = tools/measure_construction.py --split $(SPLIT)
result_measure_text_ceiling = tools/measure_text_ceiling.py --split $(SPLIT)
result_measure_predictor = tools/measure_predictor.py
result_measure_typed = tools/measure_typed.py
result_measure_newcomer = tools/measure_newcomer.py
result_school = tools/measure_answers.py data/school/school.jsonl
result_traps = tools/measure_answers.py data/school/traps.jsonl
result_reported = tools/measure_answers.py data/school/reported.jsonl
result_outside = tools/measure_answers.py $(needs_outside)
result_benchmark_start = tools/benchmark_start.py
result_benchmark_pictures = tools/benchmark_pictures.py
result_benchmark_text = tools/benchmark_text.py
result_benchmark_solver = tools/benchmark_solver.py
result_benchmark_figure = tools/benchmark_figure.py
result_benchmark_batch = tools/benchmark_batch.py

# A row with no `needs_NAME` needs the dataset alone.
$(foreach name,printed printed_en printed_zh,$(eval needs_$(name) = $$(DATASET) $$(PRINTED)))
$(foreach name,school traps reported measure_typed measure_newcomer benchmark_figure benchmark_batch,$(eval needs_$(name) = .))
needs_outside = $(OUTSIDE_PROBLEMS)/test.jsonl
needs_measure_logic_forms = $(DATASET) $(LOGIC_FORMS)
needs_measure_construction = $(DATASET) $(PIXELS)
after_redrawn = redrawn_data
after_redrawn_pictures = redrawn_data

RESULTS := $(sort $(patsubst result_%,%,$(filter result_%,$(.VARIABLES))))
absent = $(strip $(foreach path,$(or $(needs_$(1)),$(DATASET)),$(if $(wildcard $(path)),,$(path))))
files_of = $(patsubst %,$(RESULTS_DIR)/%.txt,$(1))
MEASURABLE := $(foreach name,$(RESULTS),$(if $(call absent,$(name)),,$(name)))
$(foreach name,$(RESULTS),$(eval $(call files_of,$(name)): | $(call files_of,$(after_$(name)))))

results: $(call files_of,$(MEASURABLE))
	@tail -n +1 $^
	@$(foreach name,$(filter-out $(MEASURABLE),$(RESULTS)),echo 'Skipped $(name): no $(call absent,$(name)). See docs/datasets.md.';)

$(RESULTS_DIR)/%.txt: | setup
	mkdir -p $(@D)
	OMP_NUM_THREADS=1 $(BIN)/python $(result_$*) > $@.part
	mv $@.part $@
