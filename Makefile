PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# `lint` fails if a pinned package needs a later one.
OLDEST_PYTHON := 3.11.0
# uv installs the same pinned packages as pip, in a fraction of the time.
INSTALL := $(BIN)/uv pip install --quiet --system-certs --compile-bytecode --python $(BIN)/python -c constraints.txt

.PHONY: install demo test lint format smoke

install: $(VENV)/.dev

## Decide the quickstart afresh on the real engine, and build the site.
demo: $(VENV)/.product
	$(BIN)/driftboard decide experiments/quickstart --fresh
	$(BIN)/driftboard build

test: $(VENV)/.dev
	$(BIN)/python -m pytest $(PYTEST_ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/uv pip compile --quiet --system-certs --python-version $(OLDEST_PYTHON) -c constraints.txt --extra dev \
		pyproject.toml >/dev/null

format: $(VENV)/.dev
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .
	$(BIN)/python docs/reference/generate.py

## Every shipped scenario on the mock executor, in a folder that git ignores.
smoke: $(VENV)/.product
	mkdir -p results/smoke
	cp tests/smoke.yaml results/smoke/experiment.yaml
	$(BIN)/driftboard run results/smoke --fresh

$(BIN)/uv:
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet -c constraints.txt uv

$(VENV)/.product: pyproject.toml constraints.txt | $(BIN)/uv
	$(INSTALL) -e .
	touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(BIN)/uv
	$(INSTALL) -e ".[dev]"
	touch $@ $(VENV)/.product
