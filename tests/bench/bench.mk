# `make bench`: pegmark beside a grading script, as docs/performance.md describes.

.PHONY: bench
bench:
	@.ci/packages install build bench
	@$(MAKE) all build/bench/spawn
	python3 tests/bench/bench.py $(BENCH_FLAGS)

build/bench/spawn: tests/bench/spawn.c
	@mkdir -p $(@D)
	@$(CC) -std=gnu17 -D_GNU_SOURCE -O2 -o $@ $<
