/* The accesses that a page cannot serve: devices, odd addresses and longs across two pages. */
#include "vdpmodel/m68k/bus.h"

/* Brings the fields that callbacks may use up to date. */
static inline void begin_access(M68k *cpu, const uint8_t *start, int32_t budget, Access access) {
    cpu->running = start;
    cpu->state.pc = address_of_code(cpu, start);
    cpu->cycle = cpu->slice_end - budget;
    cpu->access_delay = access.spent;
}

/* A callback may have added wait states, even a whole transfer's, or cut the slice short. */
static inline void end_access(M68k *cpu) {
    if (cpu->slice_end < cpu->cycle) cpu->slice_end = cpu->cycle;
    cpu->budget = (int32_t)(cpu->slice_end - cpu->cycle);
}

uint32_t m68k_read_slowly(M68k *cpu, const uint8_t *start, int32_t budget, uint32_t address,
                          Access access) {
    if (access.size != M68K_BYTE && address % 2)
        m68k_address_error(cpu, start, budget, address, access, false);
    begin_access(cpu, start, budget, access);
    cpu->prefetched = (uint16_t)load(start + access.fetched, M68K_WORD);
    uint32_t value = bus_read(cpu, address, access.size == M68K_BYTE ? M68K_BYTE : M68K_WORD);
    if (access.size == M68K_LONG) value = value << 16 | bus_read(cpu, address + 2, M68K_WORD);
    end_access(cpu);
    return value;
}

__attribute__((noinline)) static void write_words(M68k *cpu, uint32_t address, Access access,
                                                  uint32_t value) {
    if (access.size != M68K_LONG) {
        bus_write(cpu, address, (uint16_t)value, access.size);
    } else if (access.kind & ACCESS_DOWNWARD) {
        bus_write(cpu, address + 2, (uint16_t)value, M68K_WORD);
        bus_write(cpu, address, (uint16_t)(value >> 16), M68K_WORD);
    } else {
        bus_write(cpu, address, (uint16_t)(value >> 16), M68K_WORD);
        bus_write(cpu, address + 2, (uint16_t)value, M68K_WORD);
    }
}

void m68k_write_slowly(M68k *cpu, const uint8_t *start, int32_t budget, uint32_t address,
                       Access access, uint32_t value) {
    if (UNLIKELY(address % 2) && access.size != M68K_BYTE)
        m68k_address_error(cpu, start, budget, address, access, true);
    begin_access(cpu, start, budget, access);
    /* Outside a dry run, only a device or the end of a page leads here. */
    if (UNLIKELY(in_dry_run(cpu) || (uint16_t)address == 0xFFFE || access.kind & ACCESS_DOWNWARD))
        write_words(cpu, address, access, value);
    else
        cpu->bus.write(cpu->bus.context, address & M68K_ADDRESS_MASK, value, access.size);
    end_access(cpu);
}
