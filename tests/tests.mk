# `make test`: the unit tests and then tests/cli, under ASan and UBSan. A test there may ask for the
# static build instead, and `make test-static` gives that build all the others too.

# The scratch root of every run is /tmp, where a test that drops privileges can reach it.
TEST_ENVIRONMENT := TMPDIR=/tmp ASAN_OPTIONS=abort_on_error=1 G_SLICE=always-malloc \
	UBSAN_OPTIONS=halt_on_error=1:abort_on_error=1:print_stacktrace=1 G_DEBUG=fatal-criticals
UNIT_SOURCES := $(sort $(shell find tests/unit -name '*.c'))
# The longest start first, so that no core waits for the last one.
CLI_TESTS ?= $(shell ls -S tests/cli/*.bats)
# Many tests wait for a clock, so each core gets two files.
TEST_ENVIRONMENT += TEST_JOBS=$$((2 * $$(nproc)))
TEST_PROGRAMS := $(patsubst tests/programs/%.c,build/programs/%,$(wildcard tests/programs/*.c))

.PHONY: test test-unit test-cli test-static test-programs
test:
	@.ci/packages install build test
	@$(MAKE) all build/sanitized/pegmark build/sanitized/unit-tests test-programs
	@$(MAKE) test-unit
	@$(MAKE) test-cli

test-unit: build/sanitized/unit-tests
	$(TEST_ENVIRONMENT) $< $(if $(FILTER),--filter '$(FILTER)')

test-cli: all test-programs build/man/pegmark.1 build/sanitized/pegmark
	@PEGMARK=$(CURDIR)/build/sanitized/pegmark $(TEST_ENVIRONMENT) tests/cli/run cli $(CLI_TESTS)

test-static: all test-programs
	@PEGMARK=$(CURDIR)/build/pegmark SECOND_PASS=1 $(TEST_ENVIRONMENT) tests/cli/run static $(CLI_TESTS)

test-programs: $(TEST_PROGRAMS)

build/sanitized/tests/%.o: DIALECT += -Itests/unit
build/sanitized/tests/%.o: WARNINGS := -Wall -Wextra
build/sanitized/unit-tests: $(patsubst %.c,build/sanitized/%.o,$(UNIT_SOURCES) \
		$(filter-out harness/apps/cli/%,$(HARNESS)))
	@echo "link $@"
	@$(CC) $(SANITIZE) -o $@ $^ $(LIBRARIES) -lcriterion

build/programs/%: tests/programs/%.c
	@mkdir -p $(@D)
	@$(CC) -std=gnu17 -D_GNU_SOURCE -Wall -Wextra -O1 -o $@ $< -Wl,--as-needed -lseccomp -pthread
