# Installing, source tarballs and Debian packages; see docs/install.md.

PREFIX ?= /usr/local
MAINTAINER ?= The pegmark authors <pegmark@example.invalid>
PACKAGING := harness/apps/packaging

.PHONY: install uninstall dist dist-harness dist-lgpl deb deb-page

# The notices lie beside the program, and are in it too, for the copies that it exports.
build/NOTICES.txt: $(addprefix $(PACKAGING)/,notices notices-preface.txt libraries) LICENSE \
		harness/base/version.h | have-packages
	@mkdir -p $(@D)
	@$< $(VERSION) >$@
build/release/harness/apps/cli/export.o build/sanitized/harness/apps/cli/export.o: build/NOTICES.txt

build/man/pegmark.1: $(addprefix $(PACKAGING)/,manual help-to-man.awk manual-footer.man) build/pegmark
	@rm -rf $(@D)
	@$< build/pegmark $(@D)

# $(call install-under,FOLDER)
define install-under
install -D -s build/pegmark "$1/bin/pegmark"
install -D -m 644 -t "$1/share/man/man1" build/man/*.1
install -D -m 644 $(PACKAGING)/completion.bash "$1/share/bash-completion/completions/pegmark"
install -D -m 644 -t "$1/share/doc/pegmark" $(wildcard README.md) LICENSE build/NOTICES.txt
install -D -m 644 -t "$1/share/doc/pegmark/docs" $(wildcard docs/*.*)
endef

define install-page-under
rm -rf "$1/share/pegmark/page"
install -D -m 644 -t "$1/share/pegmark/page" build/page/*
endef

# The shell leaves the ~ of PREFIX=~/.local alone in some cases, and always within quotes.
INSTALLED = $(DESTDIR)$(if $(filter ~/%,$(firstword $(PREFIX))),$(HOME)$(PREFIX:~%=%),$(PREFIX))

install: build/pegmark build/man/pegmark.1
	$(call install-under,$(INSTALLED))
	$(if $(wildcard build/page/VERSION),$(call install-page-under,$(INSTALLED)), \
		@echo "For 'pegmark export page', run 'make page' and install again.")

uninstall:
	rm -f "$(INSTALLED)/bin/pegmark" "$(INSTALLED)/share/bash-completion/completions/pegmark"
	rm -f "$(INSTALLED)/share/man/man1/"pegmark.1 "$(INSTALLED)/share/man/man1/"pegmark-*.1
	rm -rf "$(INSTALLED)/share/doc/pegmark" "$(INSTALLED)/share/pegmark"

# $(call source-tarball,NAME,PATHS)
define source-tarball
@mkdir -p build
tar --create --gzip --file build/$1-$(VERSION).tar.gz --transform 's,^,$1-$(VERSION)/,S' \
	--sort=name --owner=0 --group=0 --numeric-owner --exclude=__pycache__ $(wildcard $2)
endef

dist:
	$(call source-tarball,pegmark,.ci .clang-* .gitattributes .gitignore LICENSE Makefile README.md \
		cases cases.yaml docs harness reference tests)

# Without the solutions and hidden cases of the two assignments, so that a student may have it.
dist-harness:
	$(call source-tarball,pegmark-harness,.ci LICENSE Makefile harness)

# What whoever hands out a kit, a page or a package puts beside it.
LGPL_NAME := pegmark-lgpl-$(VERSION)
dist-lgpl: dist-harness build/NOTICES.txt
	@rm -rf build/$(LGPL_NAME) build/$(LGPL_NAME).tar && mkdir build/$(LGPL_NAME)
	@cp build/pegmark-harness-$(VERSION).tar.gz build/NOTICES.txt build/$(LGPL_NAME)
	@$(PACKAGING)/gather-sources build/$(LGPL_NAME) $(CHECKERS)
	@tar --create --file build/$(LGPL_NAME).tar -C build --sort=name --owner=0 --group=0 \
		--numeric-owner --remove-files $(LGPL_NAME)
	@echo "Wrote build/$(LGPL_NAME).tar. Put it where students get the kit or the page."

DEB_ARCHITECTURE = $(shell dpkg --print-architecture)

# $(call package,CONTROL_FILE,NAME,ARCHITECTURE) packs the folder build/TARGET.
define package
install -d build/$@/DEBIAN
sed -e 's/@VERSION@/$(VERSION)/; s/@ARCHITECTURE@/$3/' \
	-e "s|@MAINTAINER@|$(MAINTAINER)|; s/@SIZE@/$$(du -sk build/$@/usr | cut -f1)/" \
	-e "s/@BUILT_USING@/$$($(PACKAGING)/notices --built-using)/" \
	$(PACKAGING)/$1 >build/$@/DEBIAN/control
dpkg-deb --root-owner-group -Zgzip --build build/$@ build/$2_$(VERSION)_$3.deb
endef

deb: build/pegmark build/man/pegmark.1
	rm -rf build/$@ && install -d build/$@
	$(call install-under,build/$@/usr)
	gzip -9n build/$@/usr/share/man/man1/*.1
	ln -s NOTICES.txt build/$@/usr/share/doc/pegmark/copyright
	$(call package,control,pegmark,$(DEB_ARCHITECTURE))

deb-page: page
	rm -rf build/$@ && install -d build/$@
	$(call install-page-under,build/$@/usr)
	install -D -m 644 build/page/NOTICES.txt build/$@/usr/share/doc/pegmark-page/copyright
	$(call package,control-page,pegmark-page,all)
