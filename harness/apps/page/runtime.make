# Builds the page's runtime in build/page. `make page` runs this twice, since the lists of files
# are known only once `sources` has unpacked them.

.DELETE_ON_ERROR:
.SECONDARY:
.SUFFIXES:
.PHONY: runtime sources modules

PAGE := harness/apps/page
OUT := build/page
PARTS := build/page-parts
SOURCES := $(PARTS)/src
MODULES := $(PARTS)/node_modules/.package-lock.json
CLANG := $(PARTS)/node_modules/@yowasp/clang/gen

runtime:
modules: $(MODULES)
sources: modules $(shell sed -n 's,^\([a-z0-9]*\) .*,$(SOURCES)/\1/.fetched,p' $(PAGE)/libraries/sources)

$(MODULES): $(PAGE)/package.json $(PAGE)/package-lock.json
	@mkdir -p $(PARTS)
	@cp $^ $(PARTS)
	@cd $(PARTS) && npm ci --silent --ignore-scripts --no-audit --no-fund

$(SOURCES)/%/.fetched: $(PAGE)/libraries/sources
	@echo "fetch $*"
	@$(PAGE)/libraries/fetch $* $(@D)
	@touch $@

include $(PAGE)/libraries/libraries.mk $(PAGE)/target/target.mk

# The grader: the folders that need nothing of Linux, and core/ in the place of apps/cli/.

# emcc takes longer to start than Clang takes to compile.
ifeq ($(MAKECMDGOALS),runtime)
EMCC_DIRECTLY := clang-$(shell em-config CLANG_ADD_VERSION) $(shell emcc --cflags)
endif
CORE_CC = $(EMCC_DIRECTLY) -O1 -D_GNU_SOURCE $(LIBRARY_INCLUDES)
GRADER_SOURCES := $(filter-out harness/host/dwarf/executable.c, \
	$(wildcard $(patsubst %,harness/%/*.c,$(shell .ci/layers --portable) host/dwarf)))

$(PARTS)/harness/%.o: harness/%.c $(PARTS)/include/.made
	@mkdir -p $(@D)
	@$(CORE_CC) -std=gnu17 -Iharness -include apps/page/core/scandirat.h -MMD -MP -c -o $@ $<
-include $(shell find $(PARTS)/harness -name '*.d' 2>/dev/null)

$(PARTS)/grader.a: $(GRADER_SOURCES:%.c=$(PARTS)/%.o)
	@rm -f $@
	@emar qcs $@ $^

# ASYNCIFY lets C wait for a command. GLib calls functions through pointers of other types.
$(PARTS)/grader.mjs $(PARTS)/grader.wasm &: $(patsubst %.c,$(PARTS)/%.o,$(wildcard $(PAGE)/core/*.c)) \
		$(PARTS)/grader.a $(LIBRARIES:%=$(PARTS)/%.a) $(PAGE)/core/imports.js
	@echo "link $(PARTS)/grader.wasm"
	@emcc -O1 -o $(PARTS)/grader.mjs $(filter %.o %.a,$^) --js-library $(PAGE)/core/imports.js \
		-sASYNCIFY -sASYNCIFY_IMPORTS=page_run -sASYNCIFY_STACK_SIZE=65536 \
		-sEMULATE_FUNCTION_POINTER_CASTS -sALLOW_MEMORY_GROWTH -sENVIRONMENT=worker -sASSERTIONS=0 \
		-sEXPORTED_FUNCTIONS=_page_check,_malloc -sEXPORTED_RUNTIME_METHODS=FS,ccall

# The runtime. `pegmark export page` copies it, less the packs that a suite has no use for.

PYTHONS := $(shell grep -o 'python3\.[0-9]*' $(PAGE)/package.json)
SHIM := $(PARTS)/node_modules/@bjorn3/browser_wasi_shim
SITE := $(filter-out %.d.ts %.json,$(wildcard $(PAGE)/site/*)) $(addprefix harness/report/assets/,parts.js report.css)
PACKS := $(patsubst %,$(PARTS)/%.pack,grader clang c++ $(PYTHONS))

define pack
@echo "pack $@"
@tar --create --format=ustar --sort=name --mtime=@0 --owner=0 --group=0 --numeric-owner \
	--mode=u=rwX,go=rX --dereference --hard-dereference --use-compress-program='gzip -n' --file $@ $1
endef

$(PARTS)/grader.pack: $(PARTS)/grader.wasm
	$(call pack,-C $(PARTS) grader.wasm)

$(PARTS)/clang.pack: $(addprefix $(USR)/lib/,start.o glibc.o traps.o)
	$(call pack,--exclude=c++ --exclude=libstdc++.a --exclude=unwind.o --exclude=.made -C $(PARTS) usr \
		-C $(CURDIR)/$(CLANG) --transform=s/llvm.core/llvm/ llvm.core.wasm)

$(PARTS)/c++.pack: $(USR)/lib/libstdc++.a $(USR)/lib/unwind.o
	$(call pack,-C $(PARTS) usr/include/c++ $(^:$(PARTS)/%=%))

$(PARTS)/python%.pack: $(MODULES) $(PAGE)/target/launcher.py
	$(call pack,-C $(PAGE)/target launcher.py -C $(CURDIR)/$(PARTS)/node_modules/python$* pyodide.mjs \
		$(notdir $(wildcard $(PARTS)/node_modules/python$*/pyodide.asm.*)) pyodide-lock.json python_stdlib.zip)

# VERSION comes last, since it marks a runtime that is whole.
runtime: $(OUT)/VERSION
$(OUT)/VERSION: $(SITE) $(PACKS) $(PARTS)/grader.mjs harness/apps/packaging/page-notices harness/base/version.h
	@rm -rf $(OUT)
	@mkdir -p $(OUT)
	@cp $(SITE) $(PACKS) $(OUT)
	@cp $(PARTS)/grader.mjs $(OUT)/grader.js
	@for file in $(SHIM)/dist/*.js; do sed 's,"\./,&wasi-,g' $$file >$(OUT)/wasi-$${file##*/}; done
	@harness/apps/packaging/page-notices $(VERSION) $(PARTS) >$(OUT)/NOTICES.txt
	@echo $(VERSION) >$@
	@echo "The page's runtime is in $(OUT)."
