# `make lint`: formatting, clang-tidy, shellcheck, mypy, layers, portability, warnings as errors.

LINTED := $(shell find harness reference cases tests -type f -not -path 'tests/fixtures/*' 2>/dev/null)
LINTED_C := $(filter %.c,$(LINTED))
LINTED_CXX := $(filter %.cpp,$(LINTED))
LINTED_HEADERS := $(filter %.h,$(LINTED))
FORMATTED := $(LINTED_C) $(LINTED_CXX) $(LINTED_HEADERS) $(filter %.js,$(LINTED))
SCRIPTS = $(sort $(filter %.bash %.bats %.sh,$(LINTED)) \
	$(shell grep -lE '^#!.*[/ ](ba)?sh$$' .ci/* $(filter-out %.bats %.c,$(LINTED))))

.PHONY: lint format lint-format lint-shell lint-python lint-layers lint-code
lint:
	@.ci/packages install build lint
	@$(MAKE) --keep-going --output-sync=target lint-format lint-shell lint-python lint-layers \
		lint-code
	@echo "lint: clean"

format:
	@clang-format -i $(FORMATTED)

lint-format:
	@clang-format --dry-run --Werror $(FORMATTED)

lint-shell:
	@shellcheck --external-sources --source-path=SCRIPTDIR $(SCRIPTS)

lint-python:
	@mypy --strict --no-error-summary --cache-dir build/lint/mypy $(filter-out tests/%,$(filter %.py,$(LINTED))) \
		$(wildcard tests/bench/*.py)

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

build/lint/%.cpp.ok: %.cpp .clang-tidy
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- -std=gnu++17 >$@.log 2>&1 || { cat $@.log; exit 1; }
	@touch $@

-include $(shell find build/lint -name '*.d' 2>/dev/null)
