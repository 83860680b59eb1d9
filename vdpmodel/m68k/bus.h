/* Single bus cycles, at an even address and at no cost in time. In a dry run they reach no device.
 */
#pragma once

#include "vdpmodel/m68k/run.h"

enum { LONGEST_POLL = 128 }; /* cycles */

/* Answers from the device's forecast. A loop may have one read with unsteady bits, once a pass. */
__attribute__((unused)) static uint16_t dry_read(M68k *cpu, uint32_t address, M68kSize size) {
    M68kDryRun *dry_run = &cpu->dry_run;
    if (dry_run->peeks) {
        uint16_t value = 0;
        if (!cpu->bus.peek(cpu->bus.context, address, size, &value)) abandon(cpu);
        return value;
    }
    if (!dry_run->unsteady || dry_run->unsteady_pc != cpu->state.pc ||
        dry_run->unsteady_address != address) {
        const M68kForecast forecast = cpu->bus.forecast(cpu->bus.context, address, size);
        if (forecast.until <= cpu->cycle) abandon(cpu);
        if (forecast.until < dry_run->steady_until) dry_run->steady_until = forecast.until;
        if (!forecast.unsteady) return forecast.value;
        if (dry_run->unsteady) abandon(cpu);
        dry_run->unsteady = forecast.unsteady;
        dry_run->unsteady_pc = cpu->state.pc;
        dry_run->unsteady_address = address;
        dry_run->steady_bits = forecast.value & (uint16_t)~forecast.unsteady;
    }
    if (dry_run->unsteady_reads++) abandon(cpu);
    return dry_run->steady_bits | dry_run->unsteady_ones;
}

/* Ends the slice at a likely wait, so that it is skipped at once. */
static inline void note_poll(M68k *cpu) {
    M68kPoll *poll = &cpu->poll;
    if (poll->pc == cpu->state.pc && cpu->cycle - poll->cycle < LONGEST_POLL &&
        cpu->cycle >= poll->ignored_until && cpu->until - cpu->cycle >= SHORT_RUN) {
        poll->repeated = true;
        cut_slice_short(cpu);
    }
    poll->pc = cpu->state.pc;
    poll->cycle = cpu->cycle;
}

INLINE uint16_t bus_read(M68k *cpu, uint32_t address, M68kSize size) {
    const uint8_t *page = m68k_page(cpu, address);
    if (UNLIKELY(page)) return (uint16_t)load(page + (uint16_t)address, size);
    if (in_dry_run(cpu)) return dry_read(cpu, address & M68K_ADDRESS_MASK, size);
    note_poll(cpu);
    return cpu->bus.read(cpu->bus.context, address & M68K_ADDRESS_MASK, size);
}

/* m68k_waits lets a loop make calls, and afterwards puts back what lay under the stack pointer. */
enum { SCRATCH_STACK_BYTES = 64 };

static inline bool is_scratch(const M68kDryRun *dry_run, uint32_t address) {
    const uint32_t stack = dry_run->first_state.r[SP];
    return dry_run->peeks && (uint16_t)(stack - 1) >= SCRATCH_STACK_BYTES &&
           stack - 1 - address < SCRATCH_STACK_BYTES && stack % 2 == 0;
}

INLINE void bus_write(M68k *cpu, uint32_t address, uint16_t value, M68kSize size) {
    uint8_t *page = cpu->write_pages[page_of(address)];
    if (UNLIKELY(in_dry_run(cpu))) {
        if (page && is_scratch(&cpu->dry_run, address))
            store(page + (uint16_t)address, size, value);
        else if (!page || load(page + (uint16_t)address, size) != value)
            abandon(cpu);
    } else if (UNLIKELY(page)) {
        store(page + (uint16_t)address, size, value);
    } else {
        cpu->bus.write(cpu->bus.context, address & M68K_ADDRESS_MASK, value, size);
    }
}
