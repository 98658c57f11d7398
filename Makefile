PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH):$(CURDIR)/.redis/bin

.PHONY: run test test-slow test-shipping lint openapi redis

run: .venv/installed redis
	$(BIN)/teachd serve --port $(PORT)

test: .venv/installed-dev redis
	$(BIN)/pytest -n 2 $(PYTEST_FLAGS)

# More seeds, whole studies, a spreadsheet program and a second browser.
test-slow: .venv/installed-dev redis
	$(BIN)/pytest -n 2 -m slow $(PYTEST_FLAGS)

# Generated clients and installs outside the checkout. They need Java, Node.js and the package registries.
test-shipping: .venv/installed-dev redis
	$(BIN)/pytest -m shipping $(PYTEST_FLAGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

openapi: .venv/installed
	$(BIN)/teachd openapi > openapi.yaml

redis:
	@scripts/get-redis

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@ .venv/installed
