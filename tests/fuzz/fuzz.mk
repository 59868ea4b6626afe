# `make fuzz` runs every tests/fuzz/NAME_fuzz.c under libFuzzer for FUZZ_SECONDS; `make fuzz-NAME`
# runs one. NAME.dict and NAME_seeds/ beside it are used if they exist. The corpus, and any input
# that fails, stay in build/fuzz/.

FUZZ_SECONDS ?= 60
FUZZ_NAMES := $(patsubst tests/fuzz/%_fuzz.c,%,$(wildcard tests/fuzz/*_fuzz.c))
FUZZ_OBJECTS := $(patsubst %.c,build/fuzz/%.o,$(filter-out harness/apps/cli/%,$(HARNESS)))

.PHONY: fuzz have-fuzzer $(FUZZ_NAMES:%=fuzz-%)
fuzz: $(FUZZ_NAMES:%=fuzz-%)

have-fuzzer:
	@.ci/packages install build fuzz

$(FUZZ_NAMES:%=fuzz-%): fuzz-%: build/fuzz/%_fuzz
	@mkdir -p build/fuzz/$*_corpus
	G_SLICE=always-malloc G_DEBUG=fatal-criticals $< -max_total_time=$(FUZZ_SECONDS) -timeout=20 \
		-verbosity=0 -print_final_stats=1 -artifact_prefix=build/fuzz/$*- \
		$(addprefix -dict=,$(wildcard tests/fuzz/$*.dict)) \
		build/fuzz/$*_corpus $(wildcard tests/fuzz/$*_seeds)

# A thin archive, so that a target links only what it calls.
build/fuzz/harness.a: $(FUZZ_OBJECTS)
	@rm -f $@ && $(AR) qcsT $@ $^

$(FUZZ_NAMES:%=build/fuzz/%_fuzz): build/fuzz/%: build/fuzz/tests/fuzz/%.o build/fuzz/harness.a
	@echo "link $@"
	@clang $(SANITIZE) -fsanitize=fuzzer -o $@ $^ $(LIBRARIES)

build/fuzz/%.o: %.c | have-fuzzer
	@echo "compile $< (for fuzzing)"
	@mkdir -p $(@D)
	@clang $(DIALECT) $(SANITIZE) -fsanitize=fuzzer-no-link -MMD -MP -c -o $@ $<

-include $(shell find build/fuzz -name '*.d' 2>/dev/null)
