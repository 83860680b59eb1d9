#include "tests/vdpmodel/m68k/support/bench.h"

#include "support/memory.h"

uint16_t bench_word(const Bench *bench, uint32_t address) {
    return (uint16_t)(bench->memory[address] << 8 | bench->memory[address + 1]);
}

void bench_set_word(Bench *bench, uint32_t address, uint16_t value) {
    bench->memory[address] = (uint8_t)(value >> 8);
    bench->memory[address + 1] = (uint8_t)value;
}

static uint16_t on_read(void *context, uint32_t address, M68kSize size) {
    const Bench *bench = context;
    return size == M68K_BYTE ? bench->memory[address] : bench_word(bench, address);
}

static void on_write(void *context, uint32_t address, uint32_t value, M68kSize size) {
    Bench *bench = context;
    for (unsigned k = size; k--; value >>= 8) bench->memory[address + k] = (uint8_t)value;
}

static M68kForecast on_forecast(void *context, uint32_t address, M68kSize size) {
    return (M68kForecast){.until = INT64_MAX, .value = on_read(context, address, size)};
}

static void on_acknowledge(void *context) {
    Bench *bench = context;
    bench->acknowledged++;
}

static void on_exception(void *context, M68kVector vector, uint32_t pc, uint32_t address) {
    Bench *bench = context;
    (void)address;
    bench->exceptions++;
    bench->vector = vector;
    bench->exception_pc = pc;
}

Bench *bench_new(bool paged) {
    Bench *bench = memory_zeroed(1, sizeof *bench);
    m68k_init(&bench->cpu, &(M68kBus){bench, on_read, on_write, on_forecast,
                                      .acknowledge = on_acknowledge, .exception = on_exception});
    for (unsigned page = 0; paged && page < M68K_PAGES; page++) {
        uint8_t *memory = bench->memory + page * M68K_PAGE_BYTES;
        m68k_map(&bench->cpu, page, memory, memory);
    }
    return bench;
}
