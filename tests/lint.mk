# `make lint`: formatting, clang-tidy, shellcheck, mypy, ESLint, tsc, layers, portability, warnings as errors.

LINTED := $(shell find harness reference cases tests -type f -not -path 'tests/fixtures/*' 2>/dev/null)
# harness/apps/page/target is compiled only for WebAssembly, and has a rule of its own.
LINTED_C := $(filter %.c,$(LINTED))
LINTED_CXX := $(filter %.cpp,$(LINTED))
LINTED_HEADERS := $(filter %.h,$(LINTED))
FORMATTED := $(LINTED_C) $(LINTED_CXX) $(LINTED_HEADERS) $(filter %.js %.mjs %.ts,$(LINTED))
SCRIPTS = $(sort $(filter %.bash %.bats %.sh,$(LINTED)) \
	$(shell grep -lE '^#!.*[/ ](ba)?sh$$' .ci/* $(filter-out %.bats %.c,$(LINTED))))

.PHONY: lint format lint-format lint-shell lint-python lint-js lint-layers lint-code
lint:
	@.ci/packages install build lint
	@$(MAKE) --keep-going --output-sync=target lint-format lint-shell lint-python lint-js \
		lint-layers lint-code
	@echo "lint: clean"

format:
	@clang-format -i $(FORMATTED)

lint-format:
	@clang-format --dry-run --Werror $(FORMATTED)

lint-shell:
	@shellcheck --external-sources --source-path=SCRIPTDIR $(SCRIPTS)

MYPY := mypy --strict --no-error-summary --cache-dir build/lint/mypy
lint-python:
	@$(MYPY) --explicit-package-bases $(filter-out tests/%,$(filter %.py,$(LINTED)))
	@$(MYPY) $(wildcard tests/bench/*.py) tests/cli/marking_model.py

NODE_TOOLS := build/report-tests/node_modules
PAGE_MODULES := build/page-parts/node_modules
PAGE_SCRIPTS := $(addprefix build/lint/site/,choosing.js results.js page.js)
TSC := $(NODE_TOOLS)/.bin/tsc --noEmit --strict --allowJs --checkJs --target es2022 \
	--noUnusedLocals --noUnusedParameters --noImplicitReturns

# tsc sees the class report, the students' page and its workers each as a browser does.
lint-js: $(NODE_TOOLS)/.package-lock.json page-modules
	@cp tests/report/eslint.config.mjs build/report-tests
	@$(NODE_TOOLS)/.bin/eslint --config build/report-tests/eslint.config.mjs --max-warnings 0 \
		$(filter %.js %.mjs,$(LINTED))
	@$(TSC) --lib es2024,dom,dom.iterable harness/report/assets/*.js
	@rm -rf build/lint/site && mkdir -p build/lint && cp -r harness/apps/page/site build/lint/site
	@echo 'export * from "../../../$(PAGE_MODULES)/@bjorn3/browser_wasi_shim/typings/index.js";' \
		>build/lint/site/wasi-index.d.ts
	@$(TSC) --lib es2024,dom,dom.iterable,dom.asynciterable harness/report/assets/parts.js $(PAGE_SCRIPTS)
	@$(TSC) --lib es2024,webworker --module es2022 --skipLibCheck build/lint/site/checker.js \
		build/lint/site/tool.js

lint-layers: $(HARNESS:%.c=build/release/%.o)
	@.ci/layers
	@.ci/portable build/release/harness

lint-code: $(patsubst %,build/lint/%.ok,$(LINTED_C) $(LINTED_CXX))

build/lint/tests/%.c.ok: WARNINGS := -Wall -Wextra
build/lint/%.c.ok: %.c .clang-tidy
	@mkdir -p $(@D)
	@$(CC) $(DIALECT) -Itests/unit $(WARNINGS) -Werror -O2 -MMD -MP -MT $@ -MF $@.d -S -o /dev/null $<
	@clang-tidy --quiet $< -- $(DIALECT) -Itests/unit >$@.log 2>&1 || { cat $@.log; exit 1; }
	@touch $@

build/lint/harness/apps/page/target/%.c.ok: harness/apps/page/target/%.c .clang-tidy build/lint/wasi
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- --target=wasm32-wasi -fwasm-exceptions -D_GNU_SOURCE -nostdlibinc \
		-isystem build/lint/wasi/include/wasm32-wasip1 >$@.log 2>&1 || { cat $@.log; exit 1; }
	@touch $@

build/lint/wasi: | page-modules
	@mkdir -p $@
	@tar -xf $(PAGE_MODULES)/@yowasp/clang/gen/llvm-resources.tar -C $@ include/wasm32-wasip1

build/lint/%.cpp.ok: %.cpp .clang-tidy
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- -std=gnu++17 >$@.log 2>&1 || { cat $@.log; exit 1; }
	@touch $@

-include $(shell find build/lint -name '*.d' 2>/dev/null)
