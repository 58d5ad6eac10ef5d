# Each target does its own set-up. All it installs goes in .tools, .venv and node_modules.

UV_VERSION := 0.13.15
TOOLS := $(CURDIR)/.tools/uv-$(UV_VERSION)
UV := "$(TOOLS)/bin/uv"
RUN := $(UV) run --no-sync
need = @command -v $(1) >/dev/null || { echo "AC Zero needs $(2). Install it and try again." >&2; exit 1; }

.PHONY: serve build test lint benchmark mutation pictures uv environment browser

serve: environment
	$(RUN) ac-zero serve --open $(ARGS)

build: environment
	$(RUN) ac-zero build $(ARGS)

test: browser
	node --test tests/js/*.test.js
	$(RUN) pytest --numprocesses 2 --dist worksteal $(ARGS)

lint: environment
	npm install --no-audit --no-fund --loglevel=error
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	$(RUN) lint-imports --no-cache
	npx biome ci --error-on-warnings
	npx tsc
	npx tsc --project tsconfig.workers.json

benchmark: browser
	$(RUN) python -m tools.benchmark $(ARGS)

mutation: environment
	$(RUN) --with cosmic-ray==8.9.0 python -m tools.mutation $(ARGS)

pictures: browser
	$(RUN) python -m tools.pictures

browser: environment
	@$(RUN) python -m tools.browser

# Python 3.13 if uv has it or can get it, since only that can compile for Pyodide; otherwise any from 3.11.
environment: uv
	$(call need,npm,npm (part of Node.js))
	@if $(UV) python find --quiet 3.13 >/dev/null 2>&1 || $(UV) python install --quiet --no-bin 3.13 2>/dev/null; \
	then $(UV) sync --quiet; else $(UV) sync --quiet --python '>=3.11'; fi

# From outside the checkout, where pyenv does not insist on .python-version.
uv:
	$(call need,python3,Python 3)
	@test -x $(UV) || { cd / && python3 -m pip --version >/dev/null 2>&1; } \
	|| { echo "AC Zero needs pip. Install it and try again." >&2; exit 1; }
	@test -x $(UV) || { echo "Setting up; this takes a minute the first time."; cd / && \
	python3 -m pip install --quiet --disable-pip-version-check --target "$(TOOLS)" uv==$(UV_VERSION); }
