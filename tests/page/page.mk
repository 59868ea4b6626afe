# `make test-page`: the students' page and the class report, in Chromium and Firefox.

PAGE_TESTS ?= $(wildcard tests/page/*.bats)

.PHONY: test-page
test-page:
	@.ci/packages install build test page browsers
	@$(MAKE) all page browser-driver test-programs build/man/pegmark.1
	@PEGMARK=$(CURDIR)/build/pegmark TMPDIR=/tmp tests/cli/run page $(PAGE_TESTS)
