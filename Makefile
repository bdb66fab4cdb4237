# Every target sets up what it needs: a .venv with the versions in constraints.txt.
PYTHON ?= python3
DATASETS ?=
OPTIONS ?=
BIN := .venv/bin

# make would ignore a mistyped variable and run with the defaults.
KNOWN := PYTHON DATASETS OPTIONS LSCD_DATA LSCD_CACHE
GIVEN := $(foreach name,$(.VARIABLES),$(if $(findstring command line,$(origin $(name))),$(name)))
ifneq ($(filter-out $(KNOWN),$(GIVEN)),)
$(error Unknown variable $(filter-out $(KNOWN),$(GIVEN)). Known: $(KNOWN))
endif

.PHONY: help reproduce test lab lint notebooks pins

help: ## List these targets
	@sed -n 's/^\([a-z]*\):.*## \(.*\)/make \1:	\2/p' Makefile | expand -t 17

reproduce: .venv/.base ## Run the notebooks and write reports/ [DATASETS="name-or-path ..." OPTIONS="--ct 80"]
	$(BIN)/lscd reproduce $(DATASETS) --out reports $(OPTIONS)

test: .venv/.base ## Run the tests
	$(BIN)/pytest

lab: .venv/.base ## Open the notebooks in JupyterLab
	$(BIN)/jupyter lab notebooks $(OPTIONS)

lint: .venv/.base ## Check style and types
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

notebooks: .venv/.base ## Refresh the outputs stored in notebooks/
	$(BIN)/python -m lscd.reporting.execute notebooks/[0-9]*.ipynb

pins: .venv/.base ## Write the versions now in .venv to constraints.txt
	$(BIN)/pip freeze --exclude-editable > constraints.txt

.venv/.base: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("lscd needs Python 3.11 or later: make PYTHON=python3.11 ...")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@
