# `make` builds build/pegmark and the two reference solutions. docs/architecture.md lists the rest.

ifeq ($(MAKELEVEL),0)
MAKEFLAGS += --jobs=$(shell nproc) --no-print-directory
endif
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:

VERSION := $(shell sed -n 's/.*PEGMARK_VERSION "\(.*\)"/\1/p' harness/base/version.h)

CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wformat=2 -Wundef -Wvla \
	-Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings -Wimplicit-fallthrough
SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

MODULES := glib-2.0 yaml-0.1 libpcre2-8 jansson libarchive libseccomp libdw minizip
INCLUDES := $(patsubst -I%,-isystem %,$(shell pkg-config --silence-errors --cflags $(MODULES) 2>/dev/null))
DIALECT := -std=gnu17 -D_GNU_SOURCE -Iharness $(INCLUDES)
LIBRARIES := -lglib-2.0 -lyaml -lpcre2-8 -ljansson -larchive -lcsv -lseccomp -ldw -lelf -lminizip \
	-lnettle -lacl -llzma -lzstd -llz4 -lbz2 -lz -lm

HARNESS := $(sort $(shell find harness -name '*.c' -not -path 'harness/apps/page/*'))
# Pages and scripts that a source file beside them embeds (harness/base/embed.h).
ASSETS := $(shell find harness -path '*/assets/*' -type f)
REFERENCES := $(patsubst reference/%/,build/%,$(wildcard reference/*/))

.PHONY: all demo demo-run clean have-packages
all: build/pegmark $(REFERENCES)

have-packages:
	@.ci/packages check build

build/pegmark: $(HARNESS:%.c=build/release/%.o)
	@echo "link $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -static -Wl,--gc-sections -o $@ $^ $(LIBRARIES)

build/sanitized/pegmark: $(HARNESS:%.c=build/sanitized/%.o)
	@echo "link $@"
	@$(CC) $(SANITIZE) -o $@ $^ $(LIBRARIES)

build/release/%.o: %.c | have-packages
	@echo "compile $<"
	@mkdir -p $(@D)
	@$(CC) $(DIALECT) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -ffunction-sections -MMD -MP -c -o $@ $<

build/sanitized/%.o: %.c | have-packages
	@echo "compile $< (sanitized)"
	@mkdir -p $(@D)
	@$(CC) $(DIALECT) $(WARNINGS) $(SANITIZE) -MMD -MP -c -o $@ $<

EMBEDDERS := $(shell grep -l 'base/embed.h' $(HARNESS) /dev/null)
$(EMBEDDERS:%.c=build/release/%.o) $(EMBEDDERS:%.c=build/sanitized/%.o): $(ASSETS)

.SECONDEXPANSION:
$(REFERENCES): build/%: $$(wildcard reference/%/*.[ch]) | have-packages
	@echo "compile reference/$*"
	@mkdir -p $(@D)
	@$(CC) -std=gnu17 $(WARNINGS) $(CFLAGS) -o $@ $(filter %.c,$^) -lm

demo:
	@.ci/packages install build demo
	@$(MAKE) demo-run

# The samples can be trusted on a host with no sandbox. One has a mistake, so `check` exits with 1.
demo-run: DEMO_FLAGS = $(shell build/pegmark doctor | grep -q 'are safe' || echo ' --no-sandbox')
demo-run: all
	build/pegmark check cases/great13/samples/reset-keeps-move-number.cpp; test $$? = 1
	@echo
	build/pegmark grade cases/great13/samples --out build/demo --replace$(DEMO_FLAGS)

clean:
	rm -rf build

include $(wildcard tests/*.mk tests/*/*.mk harness/apps/*/*.mk)
-include $(shell find build/release build/sanitized -name '*.d' 2>/dev/null)
