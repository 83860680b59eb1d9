.PHONY: bench-service

# ONLY=cached, overload or memory runs one part.
bench-service:
	@.make/need $(BUILD_PACKAGES) nodejs nginx-light wrk
	@$(SUBMAKE) $(PROGRAM)
	@SCROLLD=$(abspath $(PROGRAM)) node tests/bench/service.js $(ONLY)
