TEST_PACKAGES := $(BUILD_PACKAGES) libcunit1-dev gcc-m68k-linux-gnu nodejs npm nginx-light curl \
	ca-certificates zip
LINT_PACKAGES := clang-format clang-tidy
UNIT_SOURCES := $(call find,tests,\( -name '*_test.c' -o -path '*/support/*.c' \))
UNIT := $(BUILD)/unit-tests
C_FILES = $(call find,support vdpmodel renderer api server player tests,-name '*.[ch]')
NODE_MODULES := tests/node_modules/.package-lock.json
JS_FILES = $(call find,web player tests,-name '*.js')
PRETTIER := tests/node_modules/.bin/prettier --print-width 120 --log-level warn
NODE_TEST = SCROLLD=$(abspath $(PROGRAM)) node --test
SANITIZE := -O1 -g -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all

.PHONY: test test-unit test-http test-sanitized lint lint-c lint-js format

test:
	@.make/need $(TEST_PACKAGES)
	@$(SUBMAKE) $(PROGRAM) $(UNIT)
	@$(SUBMAKE) test-unit
	@$(SUBMAKE) test-http

# ONLY=text runs the tests whose file or name holds the text.
test-unit: $(UNIT)
	$(UNIT) $(ONLY)

test-http: $(PROGRAM) $(NODE_MODULES)
	$(NODE_TEST) $(or $(filter-out tests/browser/%,$(call find,tests,-name '*$(ONLY)*.test.js')),\
		$(error No test file's name holds "$(ONLY)"))

test-sanitized:
	@$(MAKE) --no-print-directory test BUILD=$(BUILD)/sanitized CFLAGS='$(SANITIZE)'

$(UNIT): $(call objects,$(UNIT_SOURCES)) $(LIBRARY)
	@$(LINK) $(filter %.o %.a,$^) $(LIBRARIES) -lcunit -o $@

$(call objects,$(UNIT_SOURCES)): override CPPFLAGS += -DBUILD_FOLDER='"$(BUILD)"'

$(NODE_MODULES): tests/package-lock.json
	cd tests && npm ci --no-audit --no-fund

lint:
	@.make/need $(TEST_PACKAGES) $(LINT_PACKAGES)
	@$(SUBMAKE) lint-c lint-js

# FILES='a.c b.h' narrows lint-c and format.
FILES ?= $(C_FILES)

lint-c:
	.ci/check-includes
	@clang-format --dry-run --Werror $(FILES)
	@echo $(filter-out player/%,$(filter %.c,$(FILES))) | xargs -r -n 1 -P $(JOBS) sh -c \
		'clang-tidy --quiet "$$0" -- -std=c11 -D_GNU_SOURCE -I. -DSCROLLD_VERSION=\"\" -DBUILD_FOLDER=\"\" \
		-fno-caret-diagnostics'
	@echo $(filter player/%.c,$(FILES)) | xargs -r -n 1 sh -c \
		'clang-tidy --quiet "$$0" -- $(WASM_LANGUAGE) -fno-caret-diagnostics'

lint-js: $(NODE_MODULES)
	@$(PRETTIER) --check $(JS_FILES)
	tests/node_modules/.bin/eslint --config tests/eslint.config.js --max-warnings 0 .
	tests/node_modules/.bin/tsc --noEmit --allowJs --checkJs --strict --target es2022 \
		--module es2022 --lib es2023,dom,dom.iterable $(call find,web player,-name '*.js')

format: $(NODE_MODULES)
	@clang-format -i $(FILES)
	@$(PRETTIER) --write $(JS_FILES)
