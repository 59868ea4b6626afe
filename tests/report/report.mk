# What tests/cli/report_page.bats drives Chromium and Firefox with.

test-programs: build/report-tests/node_modules/.package-lock.json

build/report-tests/node_modules/.package-lock.json: tests/report/package.json tests/report/package-lock.json
	@mkdir -p build/report-tests
	@cp $^ build/report-tests
	@cd build/report-tests && npm ci --silent --ignore-scripts --no-audit --no-fund
