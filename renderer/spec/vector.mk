# At -O2, GCC vectorises only loops whose length it knows.
$(BUILD)/renderer/spec/%.o $(BUILD)/renderer/motion/%.o $(BUILD)/renderer/scene/%.o \
	$(BUILD)/renderer/lift/%.o: NUMERICS += -ftree-vectorize
