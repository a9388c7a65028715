PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo quick test lint gate gradescope wine untidy notebooks bench

demo: .venv/installed
	$(BIN)/holdout demo

# For a small edit. TESTS names more to run, as in `make quick TESTS=tests/lms`.
QUICK := tests/checks tests/course tests/tabular tests/submission/test_archives.py \
	tests/grading/test_feedback.py tests/gradebook/test_lateness.py tests/lms/test_vendors.py \
	tests/assignments/test_docs.py
quick: .venv/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports
	$(BIN)/pytest -q -x $(QUICK) $(TESTS)

test: .venv/installed
	$(BIN)/holdout data fetch --packaged
	$(BIN)/pytest -n auto --dist loadgroup

lint: .venv/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# The whole release gate for every assignment.
gate: .venv/installed
	$(BIN)/holdout verify --mutants

# Gradescope's setup.sh and run_autograder, for real, in a scratch tree. It needs root.
gradescope: .venv/installed
	HOLDOUT_TEST_SETUP=1 $(BIN)/pytest tests/adapters/test_gradescope.py

# The student's path with Windows's Python. It needs Debian's wine and wine64, and micromamba.
WINE_FOLDER ?= $(CURDIR)/.wine
wine: export WINEPREFIX = $(WINE_FOLDER)/prefix
wine: export WINEDEBUG = -all
wine: export WINEDLLOVERRIDES = ucrtbase=n,b;mscoree=;mshtml=
wine: .venv/installed $(WINE_FOLDER)/ready
	HOLDOUT_TEST_WINE=$(WINE_FOLDER) $(BIN)/pytest tests/student/test_windows.py

# Wine takes lib/ for Lib/, and its WMI is not whole.
$(WINE_FOLDER)/ready: | .venv/installed
	micromamba create --yes --quiet --prefix $(WINE_FOLDER)/python --channel conda-forge \
		--platform win-64 python=$$($(BIN)/python -c 'import sys; print(*sys.version_info[:2], sep=".")')
	rm -rf $(WINE_FOLDER)/python/lib $(WINE_FOLDER)/python/DLLs/_wmi.pyd
	winecfg -v win10
	touch $@

# Two untidy answers to every assignment, through holdout check, pytest, a kernel and holdout grade.
untidy: .venv/installed
	HOLDOUT_TEST_ALL=1 $(BIN)/pytest -n auto tests/assignments/test_untidy.py

# A notebook under Colab's versions, and in JupyterLab in Chromium. It needs Python 3.13 and the network.
notebooks: .venv/installed
	HOLDOUT_TEST_HOSTS=1 $(BIN)/pytest tests/adapters/test_hosts.py

# About 30 minutes, on a machine that is otherwise idle. PARTS names some, as in `make bench PARTS=rush`.
bench: .venv/installed
	$(BIN)/holdout data fetch --packaged
	$(BIN)/python -m compileall -q autograder
	$(BIN)/python benchmarks/run.py $(PARTS)

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip install --quiet --python .venv --compile-bytecode --editable '.[dev]'
	touch $@
