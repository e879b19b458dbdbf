PYTHON ?= python3
INSTALL = PIP_USE_PEP517=1 .venv/bin/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
# A process for each core. The tests of one file stay together, since they share servers and data.
PYTEST = PYTHONDONTWRITEBYTECODE= .venv/bin/python -m pytest --numprocesses auto --maxprocesses 8 --dist loadfile

.PHONY: run test test-slow setup lint benchmarks constraints

# `make run ARGS="--port 9000"` passes options on.
run: .venv/.runtime
	@exec .venv/bin/eventsite up $(ARGS)

test: .venv/.test
	$(PYTEST) -m "not slow" $(ARGS)

test-slow: .venv/.test
	$(PYTEST) -m slow $(ARGS)

setup: .venv/.runtime

lint: .venv/.lint
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/python -m mypy
	.venv/bin/lint-imports
	DJANGO_SETTINGS_MODULE=tests.settings .venv/bin/eventsite makemigrations --check --dry-run

# Installs what benchmarks/ needs. tweetopic works with NumPy 2, but its own pins would bring back NumPy 1.
benchmarks: .venv/.benchmarks
	$(INSTALL) --no-deps tweetopic==0.4.0

.venv/bin/pip:
	@$(PYTHON) -c 'import sys; (3, 11) <= sys.version_info < (3, 14) or sys.exit("Eventsite needs Python 3.11, 3.12 or 3.13. Name one like this: make PYTHON=python3.13")'
	$(PYTHON) -m venv .venv

.venv/.runtime: pyproject.toml constraints.txt | .venv/bin/pip
	@echo "Installing Eventsite into .venv. The first time takes a minute or two."
	@$(INSTALL) --editable .
	@touch $@

.venv/.test .venv/.lint .venv/.benchmarks: .venv/.%: .venv/.runtime
	$(INSTALL) --editable '.[$*]'
	@touch $@

# Pins the newest versions that fit pyproject.toml, for every supported Python and system.
constraints: | .venv/bin/pip
	$(INSTALL) uv
	.venv/bin/uv pip compile pyproject.toml --extra test --extra lint --universal --python-version 3.11 --upgrade \
		--no-annotate --no-header --quiet --output-file constraints.txt
