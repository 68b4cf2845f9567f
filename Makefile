PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
UV := $(BIN)/uv --quiet --system-certs
PIN := $(UV) pip compile --universal --python-version 3.11 --no-header --no-annotate

# The tests start the commands hundreds of times, and uv compiles nothing ahead.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: documents play serve test lint wheel pins

play: $(VENV)/play.done
	@$(BIN)/gamehouse play $(ARGS)

serve: $(VENV)/play.done
	@$(BIN)/gamehouse-server serve --host 0.0.0.0 $(ARGS)

test: $(VENV)/dev.done $(VENV)/generator/done
	$(BIN)/pytest --numprocesses 4 --dist worksteal $(ARGS)

lint: $(VENV)/dev.done node_modules/done
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --cache-dir .import_linter_cache
	npm run --silent lint

wheel: $(VENV)/dev.done
	rm -rf dist
	$(UV) build --python $(BIN)/python

documents: $(VENV)/dev.done
	$(BIN)/python -m gamehouse_server.api.documents docs

pins: $(BIN)/uv
	$(PIN) pyproject.toml --output-file requirements/play.txt
	$(PIN) pyproject.toml --extra cluster --group dev --constraints requirements/play.txt --output-file requirements/dev.txt
	$(PIN) --group generator --output-file requirements/generator.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Game House needs Python 3.11 or later. Name one with: make PYTHON=python3.11")'
	@$(PYTHON) -m venv $(VENV)

$(BIN)/uv: | $(BIN)/pip
	@$(INSTALL) --constraint requirements/dev.txt uv

$(VENV)/generator/done: requirements/generator.txt | $(BIN)/uv
	@$(UV) venv --clear --python $(BIN)/python $(@D)
	@$(UV) pip install --python $(@D) --requirement $<
	@touch $@

# package.json pins each tool exactly, and they depend on nothing else, so there is no lock file.
node_modules/done: package.json
	@command -v npm >/dev/null || { echo "Checking the web client needs npm. On Debian or Ubuntu: sudo apt-get install npm" >&2; exit 1; }
	npm install --no-package-lock --no-audit --no-fund --ignore-scripts
	@touch $@

$(VENV)/dev.done: requirements/dev.txt pyproject.toml | $(BIN)/uv
	@$(UV) pip install --python $(VENV) --requirement $< --editable .
	@touch $@

$(VENV)/play.done: requirements/play.txt pyproject.toml | $(BIN)/pip
	@echo "Installing into $(VENV). This happens once." >&2
	@$(INSTALL) --requirement $< --editable . </dev/null >&2
	@touch $@
