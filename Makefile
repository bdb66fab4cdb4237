# Every target sets up what it needs: a .venv with the versions in constraints.txt.
PYTHON ?= python3
DATASETS ?=
OPTIONS ?=
CONTEXTUAL ?=
TOOLKIT ?=
BIN := .venv/bin

# make would ignore a mistyped variable and run with the defaults.
KNOWN := PYTHON DATASETS OPTIONS CONTEXTUAL TOOLKIT LSCD_DATA LSCD_CACHE
GIVEN := $(foreach name,$(.VARIABLES),$(if $(findstring command line,$(origin $(name))),$(name)))
ifneq ($(filter-out $(KNOWN),$(GIVEN)),)
$(error Unknown variable $(filter-out $(KNOWN),$(GIVEN)). Known: $(KNOWN))
endif

WITH_TORCH := $(filter-out 0 no false,$(CONTEXTUAL))
WITH_TOOLKIT := $(filter-out 0 no false,$(TOOLKIT))

.PHONY: help reproduce test lab lint notebooks benchmark measure

help: ## List these targets
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/make \1:	\2/p' $(MAKEFILE_LIST) | expand -t 19

reproduce: .venv/.base $(if $(WITH_TORCH),.venv/.contextual) ## Run the notebooks and write reports/ [DATASETS="name-or-path ..." OPTIONS="--ct 80" CONTEXTUAL=1]
	$(BIN)/lscd reproduce $(DATASETS) --out reports $(if $(WITH_TORCH),--contextual) $(OPTIONS)

test: .venv/.base ## Run the tests; those that need torch, Chromium or ../shared are skipped without them
	$(BIN)/pytest --ignore tests/course --numprocesses 2 --dist loadfile $(OPTIONS)

lab: .venv/.base $(if $(WITH_TORCH),.venv/.contextual) ## Open the notebooks in JupyterLab
	$(BIN)/jupyter lab notebooks $(OPTIONS)

lint: .venv/.base ## Check style and types
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

notebooks: .venv/.contextual ## Refresh the outputs stored in notebooks/
	$(BIN)/python -m lscd.reporting.execute notebooks/[0-9]*.ipynb

benchmark: .venv/.base $(if $(WITH_TORCH),.venv/.contextual) $(if $(WITH_TOOLKIT),.toolkit/.ready) ## Time everything into reports/benchmarks/ [OPTIONS="case ..." CONTEXTUAL=1 TOOLKIT=1]
	$(BIN)/python benchmarks/speed.py $(if $(WITH_TORCH),--contextual) $(if $(WITH_TOOLKIT),--toolkit) $(OPTIONS)

measure: .venv/.contextual ## Measure quality and false alarms into reports/benchmarks/ (an hour; needs LSCD_DATA)
	for script in quality ablation false_alarms senses; do $(BIN)/python benchmarks/$$script.py || exit; done

.venv/.base: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("lscd needs Python 3.11 or later: make PYTHON=python3.11 ...")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

.venv/.contextual: .venv/.base
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[contextual]'
	touch $@

# LSCDetection is GPL-licensed and needs old libraries, so it has an environment of its own.
.toolkit/.ready:
	micromamba create --yes --quiet --prefix $(CURDIR)/.toolkit --channel conda-forge python=3.8 pip
	.toolkit/bin/pip install --quiet lscdetection-languagechange gensim==3.8.3 numpy==1.19.5 \
		scipy==1.3.3 scikit-learn==0.22.2.post1
	touch $@

include course.mk
