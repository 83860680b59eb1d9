PLAYER := $(BUILD)/renderer/export/cartridge/player.bin
EMBEDDED += $(PLAYER) renderer/export/cartridge/beam.s $(sort $(wildcard renderer/export/*/*.in))

# The player refers to nothing by its address, so it needs no linker.
$(PLAYER): renderer/export/cartridge/player.s renderer/export/cartridge/beam.s
	@mkdir -p $(@D)
	@echo "as $<"
	@$(M68K)as -m68000 --fatal-warnings $< -o $(@:.bin=.o)
	@$(M68K)objcopy -O binary -j .text $(@:.bin=.o) $@
