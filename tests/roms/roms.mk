TEST_ROMS := $(patsubst %.s,$(BUILD)/%.bin,$(wildcard tests/roms/*.s))

test-unit test-http: $(TEST_ROMS)

$(BUILD)/tests/roms/%.bin: tests/roms/%.s tests/roms/cartridge.inc
	@mkdir -p $(@D)
	@echo "as $<"
	@$(M68K)as -m68000 --register-prefix-optional --fatal-warnings -I tests/roms $< -o $(@:.bin=.o)
	@$(M68K)ld -Ttext=0 -e 0 --oformat binary $(@:.bin=.o) -o $@

$(BUILD)/rom-fuzzer: $(BUILD)/tests/vdpmodel/console/support/difference.o \
	$(BUILD)/tests/vdpmodel/z80/support/difference.o

.PHONY: bench-stress
bench-stress: $(PROGRAM) $(BUILD)/tests/roms/stress.bin
	@SCROLLD=$(abspath $(PROGRAM)) node tests/bench/stress.js
