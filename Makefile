PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready

.PHONY: play setup test test-all lint flash bench glyphs boards puzzles mutants release

play: $(READY)
	$(BIN)/pocket2048 play

setup: $(READY)

test: $(READY)
	$(BIN)/pytest -n auto --dist worksteal

test-all: $(READY)
	$(BIN)/pytest -n auto --dist worksteal -m ""

flash: $(READY)
	$(BIN)/pocket2048 flash $(if $(DRIVE),"$(DRIVE)")

bench: $(READY) node_modules
	$(BIN)/pocket2048 bench $(if $(MOVES),--moves $(MOVES))

release: $(READY)
	$(BIN)/python -P -m generators.release

glyphs: $(READY)
	$(BIN)/python -P -m generators.glyphs

boards: $(READY)
	$(BIN)/python -P -m generators.boards

puzzles: $(READY)
	$(BIN)/python -P -m generators.puzzles

mutants: $(READY)
	$(BIN)/python tests/mutants.py

lint: $(READY) node_modules
	$(BIN)/python -P -m pip install --quiet -e ".[lint,train]"
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npm run --silent lint

$(READY): pyproject.toml
	@$(PYTHON) -P -c pass 2>/dev/null || { echo "Python 3.11 or later is needed: make PYTHON=python3.12"; exit 1; }
	$(PYTHON) -P -m venv .venv
	$(BIN)/python -P -m pip install -e ".[test]"
	touch $@

node_modules: package.json
	@command -v npm >/dev/null || { echo "Node.js 20 or later is needed: https://nodejs.org"; exit 1; }
	npm install --no-audit --no-fund
	touch $@
