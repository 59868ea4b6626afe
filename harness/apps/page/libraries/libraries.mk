# The libraries that the grader needs, built for WebAssembly. Part of ../runtime.make.
#
# Their own configure scripts would take minutes to find what is written here. For each library:
# its sources, what config.h would say that it has, and any other flags.

glib_FILES := $(filter-out $(addprefix %/,$(addsuffix .c,gwin32 gwin32-private giowin32 gspawn-win32 \
	gspawn-win32-helper gthread-win32 win_iconv gstdio-private gtester gbookmarkfile gkeyfile \
	goption gscanner gsequence)),$(wildcard $(addprefix $(SOURCES)/glib/glib/,*.c libcharset/*.c)))
glib_HAS := ALLOCA_H C99_SNPRINTF C99_VSNPRINTF UNIX98_PRINTF VASPRINTF SNPRINTF VSNPRINTF CLOCK_GETTIME \
	DIRENT_H GMTIME_R LOCALTIME_R LANGINFO_CODESET LOCALE_H LSTAT MEMALIGN POSIX_MEMALIGN MMAP POLL \
	PTHREAD_CONDATTR_SETCLOCK READLINK SETENV UNSETENV STDINT_H STDLIB_H STPCPY STRING_H STRINGS_H \
	STRCASECMP STRNCASECMP STRSIGNAL SYS_RESOURCE_H SYS_SELECT_H SYS_TIME_H SYS_WAIT_H UNISTD_H \
	WCHAR_H LONG_LONG STRUCT_TM_TM_GMTOFF TIMEGM
glib_FLAGS := -DGLIB_COMPILATION -DG_DISABLE_CAST_CHECKS -DUSE_SYSTEM_PRINTF -DTHREADS_POSIX \
	-D__GCC_HAVE_SYNC_COMPARE_AND_SWAP_4 -DSIZEOF_CHAR=1 -DENABLE_NLS \
	-DG_LOG_DOMAIN='"GLib"' -DGETTEXT_PACKAGE='"glib20"' -DGLIB_LOCALE_DIR='""' \
	-DGLIB_CHARSETALIAS_DIR='""' -DGLIB_RUNSTATEDIR='""' -DLIBDIR='""' -DGLIB_INTERFACE_AGE=0 \
	-DGLIB_BINARY_AGE=7406 -DSIZEOF_INT=4 -DSIZEOF_LONG=4 -DSIZEOF_VOID_P=4 -DSIZEOF_SIZE_T=4 \
	-DSIZEOF_WCHAR_T=4 -DALIGNOF_GUINT32=4 -DALIGNOF_GUINT64=8 -DALIGNOF_UNSIGNED_LONG=4

pcre2_FILES := $(sort $(filter-out %_dftables.c %_fuzzsupport.c %_jit_match.c %_jit_misc.c %_jit_test.c \
	%_printint.c %_ucptables.c,$(wildcard $(SOURCES)/pcre2/src/pcre2_*.c)) $(SOURCES)/pcre2/src/pcre2_chartables.c)
pcre2_HAS := CONFIG_H MEMMOVE
pcre2_FLAGS := -iquote $(SOURCES)/pcre2/src -DSUPPORT_UNICODE -DSUPPORT_PCRE2_8

yaml_FILES := $(wildcard $(SOURCES)/yaml/src/*.c)
yaml_FLAGS := -DYAML_VERSION_STRING='"0.2.5"' -DYAML_VERSION_MAJOR=0 -DYAML_VERSION_MINOR=2 \
	-DYAML_VERSION_PATCH=5

jansson_FILES := $(wildcard $(SOURCES)/jansson/src/*.c)
jansson_HAS := STDINT_H UNISTD_H

zlib_FILES := $(addprefix $(SOURCES)/zlib/,adler32.c crc32.c deflate.c inffast.c inflate.c \
	inftrees.c trees.c zutil.c)

nettle_FILES := $(addprefix $(SOURCES)/nettle/,sha256.c sha256-compress.c write-be32.c base16-encode.c)

archive_FILES := $(wildcard $(addprefix $(SOURCES)/archive/libarchive/archive_,$(addsuffix .c,acl \
	blake2s_ref blake2sp_ref check_magic cmdline cryptor entry entry_sparse entry_xattr hmac ppmd7 ppmd8 \
	random rb read read_add_passphrase read_open_filename read_open_memory string string_sprintf util virtual \
	$(addprefix read_support_filter_,bzip2 gzip program xz zstd) \
	$(addprefix read_support_format_,7zip rar rar5 tar zip)))) \
	$(SOURCES)/archive/libarchive/filter_fork_posix.c
archive_HAS := CONFIG_H CTYPE_H ERRNO_H FCNTL_H INTTYPES_H LANGINFO_H LIMITS_H LOCALE_H SIGNAL_H STDARG_H \
	STDINT_H STDLIB_H STRING_H SYS_STAT_H SYS_TYPES_H SYS_WAIT_H SYS_SYSMACROS_H TIME_H UNISTD_H WCHAR_H ZLIB_H \
	EILSEQ FCNTL FORK PIPE POLL POLL_H ICONV ICONV_H NL_LANGINFO MBRTOWC WCRTOMB WCSCPY WCSLEN WMEMCMP \
	WMEMCPY WMEMMOVE LOCALTIME_R INTMAX_T UINTMAX_T \
	$(addprefix DECL_,SIZE_MAX SSIZE_MAX UINT32_MAX INT32_MAX INT32_MIN UINT64_MAX INT64_MAX INT64_MIN \
	UINTMAX_MAX INTMAX_MAX INTMAX_MIN)
archive_FLAGS := -DICONV_CONST= -DSIZEOF_WCHAR_T=4 -DMAJOR_IN_SYSMACROS -D__LIBARCHIVE_CONFIG_H_INCLUDED

elfutils_FILES := $(wildcard $(addprefix $(SOURCES)/elfutils/,libelf/*.c libdw/*.c lib/error.c \
	lib/next_prime.c libdwelf/dwelf_dwarf_gnu_debugaltlink.c libebl/eblclosebackend.c))
elfutils_HAS := CONFIG_H DECL_MEMPCPY DECL_MEMRCHR DECL_REALLOCARRAY ERR_H
elfutils_FLAGS := -I$(SOURCES)/elfutils/lib -I$(SOURCES)/elfutils/libebl -I$(SOURCES)/elfutils/libdwelf \
	-I$(SOURCES)/elfutils/libdw -I$(SOURCES)/elfutils/libasm -include eu-config.h

LIBRARIES := glib pcre2 yaml jansson zlib nettle archive elfutils
LIBRARY_INCLUDES := $(addprefix -isystem $(SOURCES)/,. glib glib/glib pcre2/src yaml/include jansson/src zlib \
	archive/libarchive elfutils/libelf) -isystem $(PARTS)/include -DPCRE2_CODE_UNIT_WIDTH=8

$(PARTS)/include/.made: $(PAGE)/libraries/configure $(LIBRARIES:%=$(SOURCES)/%/.fetched)
	@$< $(SOURCES) $(@D)
	@touch $@
$(SOURCES)/pcre2/src/pcre2_chartables.c: | $(PARTS)/include/.made ;

define library
$(PARTS)/$1.a: $$($1_FILES:$(SOURCES)/%.c=$(PARTS)/libraries/%.o)
	@echo "archive $$@"
	@rm -f $$@
	@emar qcs $$@ $$^
$(PARTS)/libraries/$1/%.o: $(SOURCES)/$1/%.c $(PARTS)/include/.made $(PAGE)/libraries/libraries.mk
	@mkdir -p $$(@D)
	@$$(CORE_CC) -w $$($1_HAS:%=-DHAVE_%=1) $$($1_FLAGS) -c -o $$@ $$<
endef
$(foreach name,$(LIBRARIES),$(eval $(call library,$(name))))
