# `make bench-page`: what the students' page downloads, and how long a check takes beside g++.
# With COURSES=DIR, how often it agrees with the command line on a labelled course.

BROWSERS ?= chromium firefox

.PHONY: bench-page
bench-page:
	@.ci/packages install build test page browsers
	@$(MAKE) all page browser-driver test-programs
	@rm -rf build/bench/page && mkdir -p build/bench/page
	@cd build/bench/page && for browser in $(BROWSERS); do \
		HOME=$$PWD PEGMARK=$(CURDIR)/build/pegmark node $(CURDIR)/tests/bench/page$(if $(COURSES),-course).mjs \
		$$browser $(abspath $(COURSES)) || exit; done
