# What tests/page/ drives Chromium and Firefox with.

.PHONY: browser-driver
browser-driver: build/report-tests/node_modules/.package-lock.json

build/report-tests/node_modules/.package-lock.json: tests/report/package.json tests/report/package-lock.json
	@mkdir -p build/report-tests
	@cp $^ build/report-tests
	@cd build/report-tests && npm ci --silent --ignore-scripts --no-audit --no-fund
