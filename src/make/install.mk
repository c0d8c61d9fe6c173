# Installing and packaging. PREFIX is where topicscope will live; DESTDIR stages it elsewhere.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
ZSHDIR ?= $(DATADIR)/zsh/site-functions

RELEASE := topicscope-$(VERSION)
RELEASE_FILES := $(wildcard Makefile README.md CHANGELOG.md LICENSE* src include tests themes \
	sample-corpora docs .ci .clang-format .clang-tidy .gitignore)

installed_program = $(DESTDIR)$(BINDIR)/topicscope
installed_library = $(DESTDIR)$(LIBDIR)/libtopicscope.a
installed_pkgconfig = $(DESTDIR)$(LIBDIR)/pkgconfig/topicscope.pc
installed_manual = $(DESTDIR)$(DATADIR)/man/man1/topicscope.1
installed_bash = $(DESTDIR)$(DATADIR)/bash-completion/completions/topicscope
installed_zsh = $(DESTDIR)$(ZSHDIR)/_topicscope
installed_headers = $(DESTDIR)$(INCLUDEDIR)/topicscope
installed_docs = $(DESTDIR)$(DATADIR)/doc/topicscope

# Each folder that is topicscope's alone, and what goes in it.
HEADER_FILES := $(wildcard include/topicscope/*.h)
DOC_FILES := $(wildcard README.md CHANGELOG.md docs/*.*) $(wildcard themes/*)

# $(call install_output,COMMAND,FILE) installs what the command prints.
install_output = install -D -m 644 /dev/null "$(2)" && $(1) >"$(2)"

.PHONY: install uninstall dist deb

install: $(PROGRAM) $(LIBRARY) ## install the program, its manuals and the library under PREFIX
	@install -D $(PROGRAM) "$(installed_program)"
	@install -D -m 644 $(LIBRARY) "$(installed_library)"
	@install -D -m 644 -t "$(installed_headers)" $(HEADER_FILES)
	@for file in $(DOC_FILES); do install -D -m 644 $$file "$(installed_docs)/$$file" || exit; done
	@$(call install_output,$(PROGRAM) manual,$(installed_manual))
	@$(call install_output,$(PROGRAM) completion bash,$(installed_bash))
	@$(call install_output,$(PROGRAM) completion zsh,$(installed_zsh))
	@$(call install_output,sed -e 's|@LIBDIR@|$(LIBDIR)|; s|@INCLUDEDIR@|$(INCLUDEDIR)|' \
		-e 's|@VERSION@|$(VERSION)|; s|@PACKAGES@|$(LIB_PACKAGES)|; s|@LIBS@|$(LIB_EXTRA)|' \
		src/make/topicscope.pc.in,$(installed_pkgconfig))
	@echo "Installed $(installed_program)"

uninstall: ## remove what `make install` put under PREFIX
	@rm -f "$(installed_program)" "$(installed_library)" "$(installed_pkgconfig)" \
		"$(installed_manual)" "$(installed_bash)" "$(installed_zsh)" \
		$(patsubst %,"$(installed_headers)/%",$(notdir $(HEADER_FILES))) \
		$(patsubst %,"$(installed_docs)/%",$(DOC_FILES))
	@for folder in "$(installed_headers)" "$(installed_docs)"; do \
		[ ! -d "$$folder" ] || find "$$folder" -type d -empty -delete; done
	@echo "Removed $(installed_program)"

dist: ## make the source tarball, in build/
	@mkdir -p $(BUILD)
	@tar --sort=name --owner=0 --group=0 --numeric-owner --exclude=__pycache__ --exclude='.*_cache' \
		--transform='s|^|$(RELEASE)/|S' -czf $(BUILD)/$(RELEASE).tar.gz $(RELEASE_FILES)
	@echo "Made $(BUILD)/$(RELEASE).tar.gz"

deb: $(PROGRAM) $(LIBRARY) ## make a Debian package, in build/
	@sh src/make/packages.sh --check dpkg-dev
	@rm -rf $(BUILD)/deb
	@$(MAKE) install DESTDIR=$(BUILD)/deb/debian/topicscope PREFIX=/usr \
		ZSHDIR=/usr/share/zsh/vendor-completions >/dev/null
	@sh src/make/deb.sh $(BUILD)/deb $(VERSION)
