# make bench [PARTS='frames outputs gifs rivals tables art growth peer'] [ONLY=source] [SEED=n]
#            [ROM=file] [PEER='a command that writes the ROM's first 360 frames as raw RGB']
BENCH_PACKAGES = $(BUILD_PACKAGES) gcc-m68k-linux-gnu nodejs curl gifsicle imagemagick python3-numpy \
	$(if $(PEER),ffmpeg)
PACKERS := $(BUILD)/tests/bench/packers
ROM ?= $(BUILD)/tests/roms/demo.bin

.PHONY: bench

# The service's benchmark comes last, and only in a whole run.
bench:
	@.make/need $(BENCH_PACKAGES)
	@$(SUBMAKE) $(PROGRAM) $(PACKERS) $(ROM)
	@SCROLLD=$(abspath $(PROGRAM)) PACKERS=$(PACKERS) ROM=$(ROM) node tests/bench/main.js $(PARTS)
	$(if $(PARTS)$(ONLY),,@$(MAKE) --no-print-directory bench-service)

$(PACKERS): $(PACKERS).o $(LIBRARY)
	@$(LINK) $^ $(LIBRARIES) -o $@

.PHONY: bench-live
bench-live: $(PROGRAM)
	@SCROLLD=$(abspath $(PROGRAM)) node tests/bench/live.js
