PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint bench bytecode

demo: .venv/run.installed bytecode
	@$(BIN)/shieldlog demo

test: .venv/test.installed bytecode
	$(BIN)/pytest

lint: .venv/lint.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/pyright

bench: .venv/bench.installed bytecode
	$(BIN)/python benchmarks/speed.py

# An editable install compiles nothing, and Python may be set to keep no bytecode of its own.
bytecode: | $(BIN)/python
	@$(BIN)/python -m compileall -q cli engine events projections web

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/run.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/%.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@
