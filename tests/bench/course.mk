# `make bench-course COURSES=DIR`: pegmark on a labelled course, as docs/performance.md describes.

.PHONY: bench-course
bench-course:
	@$(if $(COURSES),,$(error Name the course: make bench-course COURSES=DIR))
	@.ci/packages install build bench
	@$(MAKE) build/pegmark
	python3 -B tests/bench/course.py $(COURSES) $(BENCH_FLAGS)
