# `make bench-hunt`: how long `pegmark hunt` takes to find eight kinds of mistake in a class of 12.

HUNT_SEEDS ?= 1 2 3 4 5

.PHONY: bench-hunt
bench-hunt: build/pegmark
	@python3 -B -u tests/bench/hunt.py $< cases.yaml $(HUNT_SEEDS)
