# `make help` lists the targets. Each one first builds what it needs of .venv from the pins.

PYTHON ?= $(if $(filter Windows_NT,$(OS)),python,python3)
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PIP := $(BIN)/python -m pip --disable-pip-version-check
BENCHMARKS ?= readable_rules environments speed clicks lessons listing slider notebooks visit browser_coach first_hint

KIT := $(VENV)/.kit-installed
DEV := $(VENV)/.dev-installed
BENCH := $(VENV)/.bench-installed

.PHONY: help lab play quick test lint warm words notebooks rulebook results restamp bench site badges install-check binder-check wheels-check pins

# These write English, whatever their user has chosen.
rulebook results restamp bench site badges: export FORSALE_FURNACE_LANGUAGE = en

help:
	@sed -n 's/^\([a-z-]*\):.*## /make \1|/p' Makefile | awk -F'|' '{ printf "%-20s %s\n", $$1, $$2 }'

lab: $(KIT) ## open the course in JupyterLab, from a copy in my-course/
	$(BIN)/forsale-furnace --folder my-course $(ARGS)

play: $(KIT) ## serve the course, the boards and the companion as an app
	$(BIN)/forsale-furnace play $(ARGS)

quick: $(DEV) ## run the tests that need no compiler and no browser, in a minute or two
	$(BIN)/python -m pytest tests --quick -q -n 2 $(ARGS)

# A notebook's cells share a kernel, so each file stays on one worker. The slowest files go first.
test: $(DEV) warm ## run the tests, the notebooks and the browser tests
	$(BIN)/python -m pytest tests notebooks --nbval --nbval-current-env \
		-n 2 --dist loadscope --no-loadscope-reorder -rfEs $(ARGS)

lint: $(DEV) ## check style, types and the direction of imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

warm: $(KIT) ## compile the kernels and build the experts' lookups now, not at first use
	$(BIN)/python scripts/warm.py

words: $(DEV) ## update and compile the catalogues, and list what they lack (NEW=de starts a language)
	$(BIN)/python scripts/catalogue.py $(NEW)

notebooks: $(KIT) warm ## run the notebooks and save their outputs (ONLY="10 13" for some)
	$(BIN)/python -m scripts.rebuild_notebooks $(ONLY)

rulebook: $(KIT) ## write docs/rulebook.md from the library's text
	$(BIN)/python scripts/rulebook_page.py

results: $(KIT) warm ## play the experts' games that the notebooks and docs/figures.md quote
	$(BIN)/python benchmarks/strength_forsale.py
	$(BIN)/python benchmarks/strength_furnace.py
	$(BIN)/python benchmarks/rules_of_thumb.py
	$(BIN)/python benchmarks/levels.py
	$(BIN)/python benchmarks/calibration.py
	$(BIN)/python benchmarks/trust.py
	$(BIN)/python benchmarks/results_page.py

restamp: $(KIT) warm ## after an edit that changes no move, mark the recorded results as current
	$(BIN)/python benchmarks/recording.py $(ARGS)
	$(BIN)/python benchmarks/results_page.py

bench: $(BENCH) warm ## measure speed and memory into docs/figures.md (BENCHMARKS="speed clicks" for some)
	@failed=; for name in $(BENCHMARKS); do \
		echo; echo "== $$name"; $(BIN)/python benchmarks/$$name.py || failed="$$failed $$name"; \
	done; test -z "$$failed" || { echo "Failed:$$failed"; exit 1; }

site: $(DEV) warm ## build the browser edition and the manual as plain files in site/ (needs Node.js and npm)
	$(BIN)/python scripts/site/build.py

badges: $(KIT) ## write the links to the site and to Binder into the README, for URL=... or the git remote
	$(BIN)/python scripts/badges.py $(URL)

install-check: $(DEV) ## install the last commit from a wheel and from a git URL, and try the commands
	bash scripts/check_install.sh $(BIN)/python

binder-check: ## do what Binder would with the last commit, short of building the image
	bash scripts/check_binder.sh $(PYTHON)

wheels-check: $(DEV) ## check that every pin has a wheel for each system and Python that the manual names
	$(BIN)/python -m scripts.check_pins

COMPILE := $(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-header --no-annotate
pins: $(DEV) ## pin what pyproject.toml asks for (ARGS=--upgrade for the newest versions)
	$(COMPILE) $(ARGS) --extra binder --extra env -o binder/requirements.txt
	$(COMPILE) $(ARGS) --extra test --extra site $(BEYOND_BINDER) -o requirements-dev.txt
	$(COMPILE) $(ARGS) --extra bench -c requirements-dev.txt $(BEYOND_BINDER) --no-emit-package scipy -o benchmarks/requirements.txt

# Each version stands in one file only.
BEYOND_BINDER = -c binder/requirements.txt $$(sed '/== .win32/d; s/==.*//; s/^/--no-emit-package /' binder/requirements.txt)

$(VENV)/pyvenv.cfg:
	@$(PYTHON) scripts/check_python.py
	$(PYTHON) -m venv $(VENV) || { rm -f $@; exit 1; }

$(KIT): binder/requirements.txt | $(VENV)/pyvenv.cfg
	$(PIP) install --quiet -r binder/requirements.txt
	test -x $(BIN)/forsale-furnace || $(PIP) install --quiet --no-deps --editable .
	@touch $@

$(DEV): requirements-dev.txt $(KIT)
	$(PIP) install --quiet -r binder/requirements.txt -r requirements-dev.txt
	@touch $@

$(BENCH): benchmarks/requirements.txt $(DEV)
	$(PIP) install --quiet -r binder/requirements.txt -r requirements-dev.txt -r benchmarks/requirements.txt
	@touch $@
