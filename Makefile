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

# The shipped picture model. It needs $FORMALGEO7K and $OUTSIDE_PROBLEMS, and resumes if it is stopped.
DETECTOR_START ?= runs/detector/second/weights
TRAIN_DETECTOR = $(BIN)/python -m fgeo_parser.train model=detector

detector: setup
ifeq ($(origin DETECTOR_START),file)
	$(TRAIN_DETECTOR) output_dir=runs/detector/first
	$(TRAIN_DETECTOR) output_dir=runs/detector/second init_from=runs/detector/first \
	    model.teacher=runs/detector/first model.real_share=0.4 optimizer.lr=1.6e-3 seed=1
endif
	$(TRAIN_DETECTOR) output_dir=runs/detector/third init_from=$(DETECTOR_START) model.teacher=$(DETECTOR_START) \
	    'model.answered=[$(OUTSIDE_PROBLEMS)/dev.jsonl]' 'model.answered_sets=[dynamath,geolaux]' \
	    data.train_problems=2000 model.real_share=0.25 optimizer.lr=1.6e-3 seed=2 \
	    trainer.max_steps=100000 trainer.max_minutes=46 trainer.precision=bf16-mixed \
	    validation.every_steps=100000 validation.problems=10 wandb.mode=disabled

# Measures the shipped models and the solver again, into runs/results/NAME.txt. It goes on from the last measurement
# that finished, and skips by name those whose data is absent. `make runs/results/NAME.txt` does one.
# The solver's time limit is by the clock, so give `make -j` no more jobs than there are idle cores.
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
ANSWERS = tools/measure_answers.py --out $(basename $@).jsonl
PAGES = tools/measure_pages.py --split $(SPLIT) --pages $(RESULTS_DIR)/typeset
REDRAWN = data.folder=$(RESULTS_DIR)/redrawn_data data.problems=200

# A row is `result_NAME = Python's arguments`. The headline rows take a whole split, and start first.
HEADLINES = outside printed real gold pictures logic_forms text_en text_zh school traps reported practice exam
result_outside = $(ANSWERS) $(needs_outside)
result_printed = $(ANSWERS) $(SPLIT)
result_real = $(EVALUATE) solve=true
result_gold = $(EVALUATE) parsers=none
result_pictures = $(EVALUATE) parsers=diagram
result_logic_forms = tools/measure_logic_forms.py --split $(SPLIT)
result_text_en = $(EVALUATE) parsers=text
result_text_zh = $(EVALUATE) parsers=text data.language=zh
result_school = $(ANSWERS) data/school/school.jsonl
result_traps = $(ANSWERS) data/school/traps.jsonl
result_reported = $(ANSWERS) data/school/reported.jsonl
result_practice = $(ANSWERS) data/school/practice/practice.jsonl
result_exam = $(ANSWERS) data/school/exam/exam.jsonl

# The others take a sample, or cost little.
result_printed_by_formalgeo = -m fgeo_parser score $(RESULTS_DIR)/printed.jsonl --split $(SPLIT) --authors-scorer
result_confidence = tools/fit_confidence.py $(RESULTS_DIR)/outside.jsonl --plot $(basename $@).png
result_clauses = tools/list_unread.py $(needs_outside) --no-pictures --top 0
result_printed_zh = $(ANSWERS) $(SPLIT) --language zh --sets GeoQA --limit 100
result_negations = tools/measure_negations.py $(SPLIT) --limit 150
result_redrawn_data = -m fgeo_parser redraw --split $(SPLIT) --out $(basename $@)
result_redrawn_pictures = $(EVALUATE) parsers=diagram $(REDRAWN)
result_redrawn = $(EVALUATE) solve=true $(REDRAWN)
result_plug_in = tools/measure_logic_forms.py --split $(SPLIT) --solve --sample 60
result_proofs = tools/measure_solver.py --split $(SPLIT) --problems 100 --replay 40
result_predictor = tools/measure_predictor.py --problems 60
result_construction = tools/measure_construction.py --split $(SPLIT)
result_text_ceiling = tools/measure_text_ceiling.py --split $(SPLIT)
result_saving = tools/measure_saving.py --split $(SPLIT) --problems 70
result_watermark = tools/measure_watermark.py --split $(SPLIT) --problems 160
result_typefaces = tools/measure_typefaces.py --pages 10
result_pages = $(PAGES) answers --limit 60
result_pages_photographed = $(PAGES) answers --photos --limit 20
result_pages_time = $(PAGES) time --limit 12
result_worksheets = $(PAGES) worksheets
result_benchmark_start = tools/benchmark_start.py --runs 3 --problems 100
result_benchmark_pictures = tools/benchmark_pictures.py --problems 1
result_benchmark_text = tools/benchmark_text.py --problems 4
result_benchmark_solver = tools/benchmark_solver.py --problems 8 --timeout 5
result_benchmark_figure = tools/benchmark_figure.py --figures 100
result_benchmark_batch = tools/benchmark_batch.py --rows 100 1000
result_benchmark_service = tools/benchmark_service.py --requests 2000
result_versions = -m pip list --format freeze

# `needs_NAME` is a row's data, which by default is the dataset. `after_NAME` is a row whose files it uses.
WITH_PRINTED = printed printed_by_formalgeo printed_zh negations watermark pages pages_photographed pages_time worksheets
SELF_CONTAINED = school traps reported practice exam typefaces benchmark_figure benchmark_batch benchmark_service versions
$(foreach name,$(WITH_PRINTED),$(eval needs_$(name) = $$(DATASET) $$(PRINTED)))
$(foreach name,$(SELF_CONTAINED),$(eval needs_$(name) = .))
needs_outside = $(OUTSIDE_PROBLEMS)/test.jsonl
needs_confidence = $(needs_outside)
needs_clauses = $(needs_outside)
needs_logic_forms = $(DATASET) $(LOGIC_FORMS)
needs_plug_in = $(needs_logic_forms) $(PRINTED)
needs_construction = $(DATASET) $(PIXELS)
after_printed_by_formalgeo = printed
after_confidence = outside
after_redrawn = redrawn_data
after_redrawn_pictures = redrawn_data
after_pages_photographed = pages
after_pages_time = pages_photographed

RESULTS := $(HEADLINES) $(filter-out $(HEADLINES),$(sort $(patsubst result_%,%,$(filter result_%,$(.VARIABLES)))))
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
