PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint dependencies bench

demo: .venv/installed
	$(BIN)/thematicfit demo

test: .venv/installed-dev lint
	$(BIN)/pytest -n 2 --dist loadgroup $(PYTEST)

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

dependencies: .venv/installed-dev
	PATH="$(CURDIR)/$(BIN):$$PATH" .ci/check_dependencies

# make bench BENCH=--help
bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(BENCH)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	$(BIN)/thematicfit install-parser
	touch $@ .venv/installed
