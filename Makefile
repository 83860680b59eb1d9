VERSION := 0.2.0
PREFIX ?= /usr/local
BUILD ?= build
PORT ?= 8080
CFLAGS ?= -O2 -g
M68K ?= m68k-linux-gnu-

# Contracted multiply-adds would make a table depend on the processor.
LANGUAGE := -std=c11 -D_GNU_SOURCE -DSCROLLD_VERSION='"$(VERSION)"' -I. -ffp-contract=off
NUMERICS := -fno-math-errno -fno-trapping-math
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wno-missing-field-initializers
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(NUMERICS) $(TUNING) -pthread $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) -pthread $(CFLAGS) $(LDFLAGS)
LIBRARIES := -Wl,--as-needed -lmicrohttpd -ljansson -lexpat -lnettle -lpng -lgif -ldeflate -lz -lm
JOBS := $(shell getconf _NPROCESSORS_ONLN)
SUBMAKE = $(MAKE) --no-print-directory $(if $(findstring -j,$(MAKEFLAGS)),,-j$(JOBS))

BUILD_PACKAGES := gcc libc6-dev binutils-m68k-linux-gnu libmicrohttpd-dev libjansson-dev \
	libexpat1-dev nettle-dev libpng-dev libgif-dev libdeflate-dev zlib1g-dev \
	clang lld wasi-libc esbuild

find = $(sort $(shell find $(wildcard $(1)) -name node_modules -prune -o -type f $(2) -print))
objects = $(1:%.c=$(BUILD)/%.o)

SOURCES := $(filter-out server/main.c,$(call find,support vdpmodel renderer api server,-name '*.c'))
# Served or exported as they are; see support/embedded.h.
EMBEDDED := $(call find,examples web,! -name '*.md' ! -name '.*') docs/sgdk.md
LIBRARY := $(BUILD)/libscrolld.a
PROGRAM := $(BUILD)/scrolld

.PHONY: all packages run install uninstall dist clean
.DELETE_ON_ERROR:

all: $(PROGRAM)

include $(call find,renderer api server player tests,-name '*.mk')

packages:
	@.make/need $(BUILD_PACKAGES)

run:
	@.make/need $(BUILD_PACKAGES) curl
	@$(SUBMAKE) all
	$(PROGRAM) serve --port $(PORT)

install: $(PROGRAM)
	install -D -m 755 $(PROGRAM) "$(DESTDIR)$(PREFIX)/bin/scrolld"
	install -D -m 644 docs/scrolld.1 "$(DESTDIR)$(PREFIX)/share/man/man1/scrolld.1"

uninstall:
	rm -f "$(DESTDIR)$(PREFIX)/bin/scrolld" "$(DESTDIR)$(PREFIX)/share/man/man1/scrolld.1"

dist:
	git archive --prefix=scrolld-$(VERSION)/ -o scrolld-$(VERSION).tar.gz HEAD

clean:
	rm -rf $(BUILD)

$(PROGRAM): $(BUILD)/server/main.o $(LIBRARY)
	$(LINK) $^ $(LIBRARIES) -o $@

$(LIBRARY): $(call objects,$(SOURCES)) $(BUILD)/embedded_files.o
	@rm -f $@
	@$(AR) qcs $@ $^

# Packing the processors' neighbouring fields into vectors only delays their next use. Their many
# small functions run best from the start of a cache line.
$(BUILD)/vdpmodel/m68k/%.o $(BUILD)/vdpmodel/z80/%.o $(BUILD)/vdpmodel/console/%.o: \
	TUNING := -fno-tree-slp-vectorize -falign-functions=64

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	@echo "cc $<"
	@$(COMPILE) -MMD -MP -c $< -o $@

# These state the version.
$(call objects,server/main.c server/cli/serve.c api/http/openapi.c): Makefile

# The folders are prerequisites so that a removed file leaves the program too. Link-time
# optimisation would part the files from the table that names them.
$(BUILD)/embedded_files.o: .make/embed $(EMBEDDED) $(filter-out $(BUILD)/%,$(sort $(dir $(EMBEDDED))))
	@mkdir -p $(@D)
	@.make/embed $(BUILD) $(EMBEDDED) | $(COMPILE) -fno-lto -x c -c - -o $@

-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)
