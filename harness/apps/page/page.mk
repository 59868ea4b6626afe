# `make page`: the runtime of the students' page, in build/page. See docs/architecture.md.

.PHONY: page page-modules
page:
	@.ci/packages install build page
	@$(MAKE) -f harness/apps/page/runtime.make sources
	@$(MAKE) -f harness/apps/page/runtime.make runtime VERSION=$(VERSION)

page-modules:
	@$(MAKE) -s -f harness/apps/page/runtime.make modules
