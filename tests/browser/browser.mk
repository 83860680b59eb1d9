.PHONY: test-browser bench-page browser-needs

test-browser: browser-needs
	$(NODE_TEST) --test-concurrency=1 $(call find,tests/browser,-name '*$(ONLY)*.test.js')

# This is wall time, so it needs an idle machine. ONLY=player leaves out the editor.
bench-page: browser-needs
	$(NODE_TEST) --test-concurrency=1 $(wildcard tests/browser/*$(ONLY)*bench.js)

# CHROMIUM and FIREFOX name other browsers than the chromium and the firefox-esr on PATH.
browser-needs:
	@.make/need $(TEST_PACKAGES) $(if $(CHROMIUM),,chromium) $(if $(FIREFOX),,firefox-esr)
	@$(SUBMAKE) $(PROGRAM) $(NODE_MODULES) $(patsubst %,$(BUILD)/tests/roms/%.bin,demo raster late_table)
