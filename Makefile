PYTHON ?= python3
BIN := .venv/bin
# A virtual display, for the targets that need a window where there is none.
WINDOW := $(if $(DISPLAY),,$(if $(shell command -v xvfb-run),xvfb-run -a -s "-screen 0 1920x1080x24"))

.PHONY: help calc cardpro web app test test-slow test-window test-web test-windows lint soak bench train screenshots reference samples

help: ## list these targets
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/make \1: \2/p' Makefile

calc: .venv/has-play ## play CALC; ARGS="/B" passes arguments
	@$(BIN)/retro calc $(ARGS)

cardpro: .venv/has-play ## play Card Pro 2; ARGS="cribbage --deal 7" passes arguments
	@$(BIN)/retro cardpro $(ARGS)

web: .venv/has-play ## export both programs to web/
	$(BIN)/retro web

app: .venv/has-app ## build one executable for this system, in dist/
	$(BIN)/python -m tools.build_app

test: .venv/has-test ## the tests, with no display or sound
	$(BIN)/pytest -q -n auto --dist worksteal

test-slow: .venv/has-test .venv/has-bench .venv/has-app ## censuses, killed processes, installs and the executable
	$(BIN)/pytest -q -n auto --dist worksteal -m slow

test-window: .venv/has-test ## both programs in a real window; needs Xvfb, xdotool, Openbox and faketime
	$(BIN)/pytest -q -m window

test-web: .venv/has-test .venv/has-web tests/web/node_modules ## the pages; needs npm, three browsers and their drivers
	$(WINDOW) $(BIN)/pytest -q -n auto -m web tests/web

test-windows: .venv/has-play ## the store, the commands and scripts on Windows' Python; needs Wine and micromamba
	tools/test_windows.sh

lint: .venv/has-lint ## ruff, mypy --strict and import-linter
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports --no-logo

soak: .venv/has-play ## a million random events
	$(BIN)/python -m tools.soak

bench: .venv/has-bench .venv/has-web tests/web/node_modules ## every figure in docs/maintaining/figures.md; needs bsdgames, faketime and cc
	$(WINDOW) $(BIN)/python -m tools.bench_frames
	$(BIN)/python -m tools.bench_monitor --browser
	$(BIN)/python -m tools.bench_first_frame
	$(BIN)/python -m tools.bench_reading
	$(BIN)/python -m tools.bench_terminal
	$(BIN)/python -m tools.bench_store
	$(BIN)/python -m tools.bench_coach
	$(BIN)/python -m tools.bench_method
	$(BIN)/python -m tools.bench_opponents
	$(BIN)/python -m tools.bench_chance
	$(BIN)/python -m tools.bsd_cribbage

train: .venv/has-train ## remake the weights in resources/; needs cc
	$(BIN)/python -m tools.train_calculation
	$(BIN)/python -m tools.train_cribbage
	$(BIN)/python -m tools.train_brag

screenshots: .venv/has-play ## remake the pictures in docs/images/
	$(BIN)/python -m tools.screenshots

samples: .venv/has-play ## remake Card Pro's samples in resources/
	$(BIN)/python -m tools.make_samples

reference: .venv/has-play ## renew the reference runs, and draw before and after in build/reference/
	$(BIN)/python -m tools.reference

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else \
		"retro needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/has-play: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --editable .
	@$(BIN)/python -m compileall -q retro
	@touch $@

# The others each add the optional dependencies of their name.
.venv/has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	@$(BIN)/python -m compileall -q retro
	@touch $@ .venv/has-play

tests/web/node_modules: tests/web/package.json
	cd tests/web && npm install --no-package-lock --no-audit --no-fund
	@touch $@
