# `make bench-hunt`: what `pegmark hunt` finds of eight kinds of mistake, with a class and without.

HUNT_SEEDS ?= 1 2 3 4 5

.PHONY: bench-hunt
bench-hunt: build/pegmark
	@python3 -B -u tests/bench/hunt.py $< cases.yaml $(HUNT_SEEDS)
