# `make install`, `uninstall`, `dist`, `dist-harness` and `deb`; see docs/install.md.

PREFIX ?= /usr/local
MAINTAINER ?= The pegmark authors <pegmark@example.invalid>
PACKAGING := harness/packaging

.PHONY: install uninstall dist dist-harness deb

# The notices lie beside the program, and are in it too, for the copies that it exports.
build/NOTICES.txt: $(addprefix $(PACKAGING)/,notices notices-preface.txt libraries) LICENSE \
		harness/base/version.h | have-packages
	@mkdir -p $(@D)
	@$< $(VERSION) >$@
build/release/harness/cli/export.o build/sanitized/harness/cli/export.o: build/NOTICES.txt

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

# The shell leaves the ~ of PREFIX=~/.local alone in some cases, and always within quotes.
INSTALLED = $(DESTDIR)$(if $(filter ~/%,$(firstword $(PREFIX))),$(HOME)$(PREFIX:~%=%),$(PREFIX))

install: build/pegmark build/man/pegmark.1
	$(call install-under,$(INSTALLED))

uninstall:
	rm -f "$(INSTALLED)/bin/pegmark" "$(INSTALLED)/share/bash-completion/completions/pegmark"
	rm -f "$(INSTALLED)/share/man/man1/"pegmark.1 "$(INSTALLED)/share/man/man1/"pegmark-*.1
	rm -rf "$(INSTALLED)/share/doc/pegmark"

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

DEB_ROOT := build/deb
DEB_ARCHITECTURE = $(shell dpkg --print-architecture)

deb: build/pegmark build/man/pegmark.1
	rm -rf $(DEB_ROOT)
	install -d $(DEB_ROOT) $(DEB_ROOT)/DEBIAN
	$(call install-under,$(DEB_ROOT)/usr)
	gzip -9n $(DEB_ROOT)/usr/share/man/man1/*.1
	ln -s NOTICES.txt $(DEB_ROOT)/usr/share/doc/pegmark/copyright
	sed -e 's/@VERSION@/$(VERSION)/; s/@ARCHITECTURE@/$(DEB_ARCHITECTURE)/' \
		-e "s|@MAINTAINER@|$(MAINTAINER)|; s/@SIZE@/$$(du -sk $(DEB_ROOT)/usr | cut -f1)/" \
		-e "s/@BUILT_USING@/$$($(PACKAGING)/notices --built-using)/" \
		$(PACKAGING)/control >$(DEB_ROOT)/DEBIAN/control
	dpkg-deb --root-owner-group -Zgzip --build $(DEB_ROOT) \
		build/pegmark_$(VERSION)_$(DEB_ARCHITECTURE).deb
