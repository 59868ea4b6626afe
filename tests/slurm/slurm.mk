# `make test-slurm`: `grade --slurm` against a real single-node Slurm. It is not part of `make test`.

.PHONY: test-slurm
test-slurm:
	@.ci/packages install build slurm
	@$(MAKE) build/pegmark
	@tests/slurm/with-cluster bats tests/slurm/slurm.bats
