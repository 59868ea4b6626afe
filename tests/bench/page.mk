# `make bench-page`: what the students' page downloads, and how long a check takes beside g++.

.PHONY: bench-page
bench-page:
	@.ci/packages install build test page
	@$(MAKE) all page test-programs
	@rm -rf build/bench/page && mkdir -p build/bench/page
	@cd build/bench/page && for browser in chromium firefox; do \
		HOME=$$PWD PEGMARK=$(CURDIR)/build/pegmark node $(CURDIR)/tests/bench/page.mjs $$browser || exit; done
