# `make test-page`: the students' page, in Chromium and Firefox. `make test` does not need it.

PAGE_TESTS ?= $(wildcard tests/page/*.bats)

.PHONY: test-page
test-page:
	@.ci/packages install build test page
	@$(MAKE) all page test-programs build/man/pegmark.1
	@PEGMARK=$(CURDIR)/build/pegmark TMPDIR=/tmp tests/cli/run page $(PAGE_TESTS)
