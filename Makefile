# Each target sets up what it needs in a virtual environment of its own.
PYTHON ?= python3
BIN = .venv/bin

.PHONY: run test slow browser lint bench peers picture saves

run: .venv/run-ready
	@$(BIN)/python shell.py

test: .venv/test-ready
	$(BIN)/python -m pytest -q -n auto

slow: .venv/test-ready
	$(BIN)/python -m pytest -q -n auto -m slow

browser: .venv/test-ready
	$(BIN)/python -m pytest -q -n auto -m browser

lint: .venv/test-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/peers-ready
	$(BIN)/python benchmarks/run.py $(PARTS)

peers: .venv/peers-ready
	$(BIN)/python -m pytest -q -m peers

picture: .venv/test-ready
	$(BIN)/python docs/picture.py
	$(BIN)/python docs/phone.py

saves: .venv/run-ready
	for game in mia maneuvers standoff; do \
	    $(BIN)/python shell.py -c "load game $$game; solve; store file saves/$$game.json"; done

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/run-ready: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q --disable-pip-version-check -e ".[plots]"
	@touch $@

.venv/%-ready: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q --disable-pip-version-check -e ".[test,$*]"
	@touch $@
