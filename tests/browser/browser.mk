.PHONY: test-browser

# CHROMIUM names another browser than the chromium on PATH.
test-browser:
	@.make/need $(TEST_PACKAGES) $(if $(CHROMIUM),,chromium)
	@$(SUBMAKE) $(PROGRAM) $(NODE_MODULES) $(BUILD)/tests/roms/demo.bin
	$(NODE_TEST) --test-concurrency=1 $(call find,tests/browser,-name '*$(ONLY)*.test.js')
