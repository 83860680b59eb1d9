.PHONY: test-threads

# A race ends the daemon with a status that fails the test, which then prints the report.
test-threads:
	@.make/need $(TEST_PACKAGES)
	@TSAN_OPTIONS=halt_on_error=1 $(SUBMAKE) test-http ONLY=load BUILD=$(BUILD)/threads \
		CFLAGS='-O1 -g -fsanitize=thread'
