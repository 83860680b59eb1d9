# make fuzz TARGET=spec SECONDS=600 searches; make test-fuzz replays every target briefly.
FUZZ_TARGETS := $(patsubst tests/fuzz/%_fuzz.c,%,$(wildcard tests/fuzz/*_fuzz.c))
FUZZ_BUILD := $(BUILD)/fuzz
FUZZ_CC ?= clang
# Without GCC's macro the processors' handlers are inlined, and clang never finishes the Z80's.
FUZZ_CFLAGS = $(SANITIZE) -fsanitize=fuzzer-no-link -D__SANITIZE_ADDRESS__
SECONDS ?= 600
# 0 picks a new one.
FUZZ_SEED ?= 0
TARGET ?= $(FUZZ_TARGETS)
# For each input, beyond those of bounded_job.c. The sanitizer itself keeps some 500 MiB.
FUZZ_LIMITS := -timeout=10 -malloc_limit_mb=48 -rss_limit_mb=1024
COMMA := ,
FUZZ_PRESETS := -seed_inputs=$(subst $() ,$(COMMA),$(wildcard examples/*.json))
FUZZ_HELPERS := $(call objects,$(filter-out %_fuzz.c,$(wildcard tests/fuzz/*.c)))

.PHONY: fuzz test-fuzz
.SECONDARY: $(FUZZ_TARGETS:%=$(BUILD)/tests/fuzz/%_fuzz.o) $(FUZZ_HELPERS)

fuzz:
	@.make/need $(BUILD_PACKAGES) clang libclang-rt-dev
	@$(SUBMAKE) BUILD=$(FUZZ_BUILD) CC='$(FUZZ_CC)' CFLAGS='$(FUZZ_CFLAGS)' \
		$(TARGET:%=$(FUZZ_BUILD)/%-fuzzer)
	@set -e; for target in $(TARGET); do \
		echo "fuzzing $$target for $(SECONDS) s"; \
		mkdir -p $(FUZZ_BUILD)/found/$$target; \
		$(FUZZ_BUILD)/$$target-fuzzer -max_total_time=$(SECONDS) -seed=$(FUZZ_SEED) $(FUZZ_LIMITS) \
			-verbosity=0 -print_funcs=0 -print_final_stats=1 -artifact_prefix=$(FUZZ_BUILD)/$$target- \
			$$([ $$target != spec ] || echo $(FUZZ_PRESETS)) \
			$(FUZZ_BUILD)/found/$$target tests/fuzz/corpus/$$target; \
	done

test-fuzz:
	@$(MAKE) --no-print-directory fuzz SECONDS=5 FUZZ_SEED=1

$(BUILD)/%-fuzzer: $(BUILD)/tests/fuzz/%_fuzz.o $(FUZZ_HELPERS) $(LIBRARY)
	$(LINK) -fsanitize=fuzzer $^ $(LIBRARIES) -o $@
