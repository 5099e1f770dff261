BIN := .venv/bin
SUITS := -c 'import sys, importlib.util as u; sys.exit(sys.version_info < (3, 11) or not u.find_spec(sys.argv[1]))'
PYTHON ?= $(shell for p in python3 python3.15 python3.14 python3.13 python3.12 python3.11; do \
	$$p $(SUITS) venv 2>/dev/null && echo $$p && exit; done; echo python3)
# A .venv that is missing, too old or without pip is made afresh.
VENV := $(shell $(BIN)/python $(SUITS) pip 2>/dev/null || echo venv)

.PHONY: demo test test-windows lint bench reference bytecode venv

demo: .venv/run.installed bytecode
	@$(BIN)/shieldlog demo

test: .venv/test.installed bytecode
	$(BIN)/pytest --numprocesses auto

test-windows:
	.ci/wine

lint: .venv/lint.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/pyright

bench: .venv/bench.installed bytecode
	$(BIN)/python benchmarks/speed.py

reference: .venv/run.installed
	$(BIN)/python scripts/make_reference.py

# An editable install compiles nothing, and Python may be set to keep no bytecode of its own.
bytecode: $(VENV)
	@$(BIN)/python -m compileall -q cli engine events projections web

venv:
	@$(PYTHON) $(SUITS) venv 2>/dev/null || { \
	echo "shieldlog needs Python 3.11 or later, and $(PYTHON) is $$($(PYTHON) -V 2>/dev/null || echo missing)."; \
	echo "Install a newer one, or name one (make demo PYTHON=python3.13), or let uv fetch one: uv run shieldlog demo"; \
	exit 1; } >&2
	$(PYTHON) -m venv --clear .venv

.venv/run.installed: pyproject.toml $(VENV)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/%.installed: pyproject.toml $(VENV)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@
