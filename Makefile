PYTHON ?= python3
BIN := .venv/bin
FLOORS ?= .venv-floors

.PHONY: demo test test-floors lint

demo: .venv/installed
	$(BIN)/newsburst demo

test: .venv/installed-dev
	$(BIN)/pytest -q -n auto --dist loadfile

# The tests with each dependency at the oldest version that pyproject.toml allows.
test-floors:
	$(PYTHON) -m venv --clear $(FLOORS)
	grep -oE '[a-z][][a-z0-9.-]*>=[0-9.]+' pyproject.toml | sed 's/\[.*\]//; s/>=/==/' > $(FLOORS)/floors.txt
	$(FLOORS)/bin/python -m pip install -q -c $(FLOORS)/floors.txt -e ".[dev]"
	$(FLOORS)/bin/pytest -q

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e ".[dev]"
	touch $@ .venv/installed
