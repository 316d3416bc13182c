# Needs only Python 3.11+ and make. Without uv on the PATH, a copy is fetched into .tools/.
# Only `lint` needs more: Node.js and npm, to check the pages' scripts.
PYTHON ?= python3
UV := $(or $(shell command -v uv 2>/dev/null),.tools/bin/uv)
RUN := $(UV) run --quiet

.PHONY: demo test lint lint-scripts bench

demo: | $(UV)
	@$(RUN) --no-dev asalto demo

test: | $(UV)
	$(RUN) pytest -n auto

lint: lint-scripts | $(UV)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) mypy --cache-dir .mypy_cache/plugin tests/plugin/embers
	$(RUN) lint-imports

lint-scripts: node_modules
	node_modules/.bin/eslint table/web/static/scripts
	node_modules/.bin/tsc

node_modules: package.json
	npm install --loglevel=error
	@touch $@

bench: | $(UV)
	$(RUN) python -m benchmarks

.tools/bin/uv:
	@echo "Fetching uv into .tools/"
	@$(PYTHON) -m pip install --quiet --disable-pip-version-check --target .tools uv 2>/dev/null \
		|| { $(PYTHON) -m venv .tools && .tools/bin/python -m pip install --quiet uv; }
