# <scrolld-player>: the console as WebAssembly, in one script with its element. It does not depend
# on CC or CFLAGS, so builds under $(BUILD) share it.
PLAYER_BUILD ?= $(BUILD)
export PLAYER_BUILD := $(PLAYER_BUILD)
WASM_CC ?= clang
WASM_TARGET := --target=wasm32-wasi -msimd128 -mbulk-memory -msign-ext
WASM_LANGUAGE := $(WASM_TARGET) -std=c11 -D_GNU_SOURCE -I. -Iplayer/wasm
WASM_SOURCES := $(call find,vdpmodel player,-name '*.c') renderer/art/font.c \
	renderer/figure/canvas.c renderer/figure/plot.c
WASM_OBJECTS := $(WASM_SOURCES:%.c=$(PLAYER_BUILD)/wasm/%.o)
WASM := $(PLAYER_BUILD)/player/console.wasm
EMBEDDED += $(BUILD)/player/player.js

$(PLAYER_BUILD)/wasm/%.o: %.c
	@mkdir -p $(@D)
	@echo "cc $< for WebAssembly"
	@$(WASM_CC) $(WASM_LANGUAGE) -Os -DNDEBUG -Wall -Wextra -Wno-missing-field-initializers \
		$(filter -Werror,$(CPPFLAGS)) -MMD -MP -c $< -o $@

# Without tail calls, a slice of 68000 instructions nests.
$(WASM): $(WASM_OBJECTS)
	@mkdir -p $(@D)
	@$(WASM_CC) $(WASM_TARGET) -nostdlib $^ -lc -o $@ -Wl,--no-entry,--strip-all \
		-Wl,--compress-relocations,--stack-first,-z,stack-size=262144

# As base64 of gzip, the console adds no more to the compressed script than it would be alone.
$(BUILD)/player/player.js: $(WASM) $(wildcard player/*.js player/*.css)
	@mkdir -p $(@D)
	@echo "esbuild $@"
	@gzip -9n <$(WASM) >$(@D)/console.wasm.gz
	@esbuild --log-level=warning --minify player/player.css >$(@D)/player.css.txt
	@NODE_PATH=$(abspath $(@D)) esbuild --log-level=warning --bundle --minify --target=es2022 \
		--loader:.gz=base64 player/main.js --outfile=$@

-include $(filter-out $(BUILD)/%,$(WASM_OBJECTS:.o=.d))
