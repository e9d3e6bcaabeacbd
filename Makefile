# Every target sets up what it needs. Options pass through: make run ARGS="--port 8080"
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-slow lint format requirements

run: .venv/.run
	$(BIN)/paciencia serve $(ARGS)

test: .venv/.test
	$(BIN)/python -m tests.support.chromium
	$(BIN)/pytest -m "not slow" $(ARGS)

# Needs PostgreSQL's server, nginx, openssl and systemd-analyze, which .ci/run installs.
test-slow: .venv/.slow
	$(BIN)/python -m tests.support.chromium
	$(BIN)/pytest -m slow $(ARGS)
	$(BIN)/python -m tests.support.postgres pytest -m "not slow" tests/web

# The checks on the browser code need Node 20 or later.
lint: .venv/.lint node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	npm run --silent lint
	npm run --silent types

format: .venv/.lint node_modules/.package-lock.json
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	npx biome check --write

# Pin again after changing the dependencies in pyproject.toml. Needs uv; ARGS=-U upgrades.
UV ?= uv
PIN := $(UV) pip compile --quiet --universal --python-version 3.11 --no-annotate \
	--custom-compile-command "make requirements" $(ARGS) pyproject.toml
requirements:
	$(PIN) --all-extras --group test --group slow --group lint --group benchmarks -o requirements/lint.txt
	$(PIN) --all-extras --group test --group slow -c requirements/lint.txt -o requirements/slow.txt
	$(PIN) --group test -c requirements/lint.txt -o requirements/test.txt
	$(PIN) -c requirements/lint.txt -o requirements/run.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"Paciencia needs Python 3.11 or later. Name one with: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.run .venv/.test .venv/.slow .venv/.lint: .venv/.%: requirements/%.txt pyproject.toml | $(BIN)/pip
	@echo "Installing the packages in $<."
	$(BIN)/pip install --quiet --disable-pip-version-check -r $<
	$(BIN)/pip install --quiet --disable-pip-version-check --no-deps -e .
	@touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
