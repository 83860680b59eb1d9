/* The accesses that a page cannot serve: devices, odd addresses and longs across two pages. */
#include "vdpmodel/m68k/run.h"

enum { LONGEST_POLL = 128, WAIT_WORTH_SKIPPING = 400 }; /* cycles */

static uint16_t rehearse_read(M68k *cpu, uint32_t address, M68kSize size) {
    M68kRehearsal *rehearsal = &cpu->rehearsal;
    if (!rehearsal->flicker || rehearsal->flicker_pc != cpu->state.pc ||
        rehearsal->flicker_address != address) {
        const M68kForecast forecast = cpu->bus.forecast(cpu->bus.context, address, size);
        if (forecast.until <= cpu->cycle) abandon(cpu);
        if (forecast.until < rehearsal->steady_until) rehearsal->steady_until = forecast.until;
        if (!forecast.flicker) return forecast.value;
        if (rehearsal->flicker) abandon(cpu);
        rehearsal->flicker = forecast.flicker;
        rehearsal->flicker_pc = cpu->state.pc;
        rehearsal->flicker_address = address;
        rehearsal->steady_bits = forecast.value & (uint16_t)~forecast.flicker;
    }
    if (rehearsal->flickering_reads++) abandon(cpu);
    return rehearsal->steady_bits | rehearsal->flicker_set;
}

/* Ends the slice at a likely wait, so that it is skipped at once. */
static inline void note_poll(M68k *cpu) {
    M68kPoll *poll = &cpu->poll;
    if (poll->pc == cpu->state.pc && cpu->cycle - poll->cycle < LONGEST_POLL &&
        cpu->cycle >= poll->ignored_until && cpu->until - cpu->cycle >= WAIT_WORTH_SKIPPING) {
        poll->repeated = true;
        cpu->slice_end = cpu->cycle;
    }
    poll->pc = cpu->state.pc;
    poll->cycle = cpu->cycle;
}

INLINE uint16_t bus_read(M68k *cpu, uint32_t address, M68kSize size) {
    const uint8_t *page = m68k_page(cpu, address);
    if (UNLIKELY(page)) return (uint16_t)load(page + (uint16_t)address, size);
    if (is_rehearsing(cpu)) return rehearse_read(cpu, address & M68K_ADDRESS_MASK, size);
    note_poll(cpu);
    return cpu->bus.read(cpu->bus.context, address & M68K_ADDRESS_MASK, size);
}

INLINE void bus_write(M68k *cpu, uint32_t address, uint16_t value, M68kSize size) {
    uint8_t *page = cpu->write_pages[page_of(address)];
    if (UNLIKELY(is_rehearsing(cpu))) {
        if (!page || load(page + (uint16_t)address, size) != value) abandon(cpu);
    } else if (UNLIKELY(page)) {
        store(page + (uint16_t)address, size, value);
    } else {
        cpu->bus.write(cpu->bus.context, address & M68K_ADDRESS_MASK, value, size);
    }
}

uint16_t m68k_read_word(M68k *cpu, uint32_t address) {
    return bus_read(cpu, address, M68K_WORD);
}

void m68k_write_word(M68k *cpu, uint32_t address, uint16_t value) {
    bus_write(cpu, address, value, M68K_WORD);
}

/* Brings the fields that callbacks may use up to date. */
static inline void begin_access(M68k *cpu, const uint8_t *start, int32_t budget, Access access) {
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

void m68k_write_slowly(M68k *cpu, const uint8_t *start, int32_t budget, uint32_t address,
                       Access access, uint32_t value) {
    if (access.size != M68K_BYTE && address % 2)
        m68k_address_error(cpu, start, budget, address, access, true);
    begin_access(cpu, start, budget, access);
    if (access.size != M68K_LONG) {
        bus_write(cpu, address, (uint16_t)(value & size_mask(access.size)), access.size);
    } else if (access.kind & ACCESS_DOWNWARD) {
        bus_write(cpu, address + 2, (uint16_t)value, M68K_WORD);
        bus_write(cpu, address, (uint16_t)(value >> 16), M68K_WORD);
    } else {
        bus_write(cpu, address, (uint16_t)(value >> 16), M68K_WORD);
        bus_write(cpu, address + 2, (uint16_t)value, M68K_WORD);
    }
    end_access(cpu);
}
