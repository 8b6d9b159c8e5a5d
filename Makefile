# `make run` and `make test` need only Python 3.11 or later. `make check` and `make messages` also need gettext.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALLED := $(VENV)/installed
CATALOGUES := $(patsubst %.po,%.mo,$(wildcard palestra/locale/*/LC_MESSAGES/*.po))
# Each file goes to one process, which builds its shared fixtures once. The browser's files stay last.
PYTEST := $(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=loadfile --no-loadscope-reorder
# Without stored bytecode, every process that a test starts would compile the project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: install run bench test test-slow test-all test-postgres check messages
.DELETE_ON_ERROR:

run: $(INSTALLED) $(CATALOGUES)
	$(BIN)/palestra serve

install: $(INSTALLED) $(CATALOGUES)

test: $(INSTALLED) $(CATALOGUES)
	$(PYTEST) -m "not slow"

test-slow: $(INSTALLED) $(CATALOGUES)
	$(PYTEST) -m slow

test-all: $(INSTALLED) $(CATALOGUES)
	$(PYTEST)

test-postgres: $(INSTALLED) $(CATALOGUES)
	bash .ci/with-postgres $(PYTEST) -m "not browser and not any_database"

bench: $(INSTALLED) $(CATALOGUES)
	$(BIN)/python -m tests.benchmarks

check: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --lint
	$(BIN)/djlint templates --lint --extension=jinja --profile=jinja
	$(BIN)/python manage.py makemigrations --check --dry-run --settings=tests.settings
	$(BIN)/python .ci/messages.py check

messages: $(INSTALLED)
	$(BIN)/python .ci/messages.py update

$(INSTALLED): requirements.lock pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Palestra needs Python 3.11 or later. Name one: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check --requirement requirements.lock
	$(BIN)/pip install --quiet --disable-pip-version-check --no-deps --editable .
	@touch $@

%.mo: %.po | $(INSTALLED)
	$(BIN)/python -c 'import polib; polib.pofile("$<").save_as_mofile("$@")'
