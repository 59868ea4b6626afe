# What students' C and C++ programs are compiled against and linked with. Part of ../runtime.make.

GCC := $(SOURCES)/gcc
STDCXX := $(GCC)/libstdc++-v3
USR := $(PARTS)/usr
TARGET_CC := clang-19 --target=wasm32-wasi -nostdlibinc -isystem $(USR)/include/wasm32-wasip1 -O1 \
	-fPIC -fvisibility=hidden -fwasm-exceptions -D_GNU_SOURCE -D_WASI_EMULATED_SIGNAL -D_WASI_EMULATED_PROCESS_CLOCKS

$(USR)/.made: $(PAGE)/target/sysroot $(PAGE)/target/target.mk $(MODULES) $(GCC)/.fetched
	@$< $(CLANG)/llvm-resources.tar $(GCC) $(USR)
	@touch $@

# GCC's C++ library, less its extensions, and what only old binaries call.
UNWANTED := %/atexit_arm.cc %/atexit_thread.cc %/eh_arm.cc %/eh_tm.cc %/vtv_stubs.cc %/vec.cc \
	$(addprefix %/,concept-inst.cc parallel_settings.cc bitmap_allocator.cc mt_allocator.cc \
	pool_allocator.cc ext-inst.cc hash-long-double-tr1-aux.cc cow-fstream-inst.cc \
	cow-sstream-inst.cc cow-fs_dir.cc cow-fs_ops.cc cow-fs_path.cc math_stubs_float.cc \
	math_stubs_long_double.cc) $(wildcard $(STDCXX)/src/*/compatibility*)
FACETS := $(addsuffix _members.cc,$(addprefix config/locale/generic/,collate messages monetary numeric))
STDCXX_SOURCES := $(filter-out $(UNWANTED),$(wildcard $(addprefix $(STDCXX)/,src/c++*/*.cc libsupc++/*.cc \
	config/locale/generic/*.cc config/os/generic/*.cc config/io/basic_file_stdio.cc)))
STDCXX_OBJECTS := $(STDCXX_SOURCES:$(STDCXX)/%=$(PARTS)/stdc++/%.o) $(FACETS:%=$(PARTS)/stdc++/%.old.o)

$(PARTS)/stdc++/%: FLAGS = -std=gnu++11
$(PARTS)/stdc++/src/c++98/%: FLAGS = -std=gnu++98 -I$(USR)/include/c++/12/backward
$(PARTS)/stdc++/config/locale/%: FLAGS = -std=gnu++98
$(PARTS)/stdc++/src/c++17/%: FLAGS = -std=gnu++17 -fsized-deallocation
$(PARTS)/stdc++/src/c++20/%: FLAGS = -std=gnu++20
$(PARTS)/stdc++/libsupc++/%: FLAGS = -std=gnu++17 -fsized-deallocation
$(PARTS)/stdc++/libsupc++/eh_personality.cc.o: FLAGS = -std=gnu++17 -D__USING_SJLJ_EXCEPTIONS__
$(addprefix $(PARTS)/stdc++/src/,c++98/locale_init.cc.o c++98/localename.cc.o c++11/codecvt.cc.o \
	c++11/limits.cc.o): FLAGS = -std=gnu++11 -fchar8_t

define compile-stdc++
@mkdir -p $(@D)
@$(firstword $(TARGET_CC)) -isystem $(USR)/include/c++/12 $(wordlist 2,99,$(TARGET_CC)) -w $(FLAGS) $1 \
	-I$(STDCXX)/libsupc++ -I$(GCC)/libgcc -I$(GCC)/include -c -o $@ $<
endef
$(PARTS)/stdc++/%.cc.o: $(STDCXX)/%.cc $(USR)/.made
	$(compile-stdc++)
# The library has each facet once more, for its old kind of string.
$(PARTS)/stdc++/%.cc.old.o: $(STDCXX)/%.cc $(USR)/.made
	$(call compile-stdc++,-D_GLIBCXX_USE_CXX11_ABI=0)

$(PARTS)/stdc++/demangle.o: $(GCC)/libiberty/cp-demangle.c $(USR)/.made
	@mkdir -p $(@D)
	@$(TARGET_CC) -w -DIN_GLIBCPP_V3 -DHAVE_STDLIB_H -DHAVE_STRING_H -I$(GCC)/include -c -o $@ $<

$(PARTS)/target/%.o: $(PAGE)/target/%.c $(USR)/.made
	@mkdir -p $(@D)
	@$(TARGET_CC) -Wall -Wextra -Werror -fno-builtin -c -o $@ $<

$(PARTS)/target/tag.o: $(PAGE)/target/tag.s
	@mkdir -p $(@D)
	@$(firstword $(TARGET_CC)) --target=wasm32-wasi -mexception-handling -c -o $@ $<

$(USR)/lib/libstdc++.a: $(STDCXX_OBJECTS) $(PARTS)/stdc++/demangle.o $(PARTS)/target/tag.o
	@echo "archive $@"
	@rm -f $@
	@emar qcs $@ $^

$(USR)/lib/%.o: $(PARTS)/target/%.o
	@cp $< $@
