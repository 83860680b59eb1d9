/* One instruction in progress: its fetches, memory accesses, jumps and cycles.
 *
 * Everything here is inlined into each handler, so a Step lives in machine registers and most of it
 * is constant. A handler ends by calling the next one, until the slice's budget of cycles is spent.
 * Slices are short, which bounds both the stack, where such calls do not become jumps, and how far
 * code can run on without a check of the program counter. */
#pragma once

#include "vdpmodel/m68k/m68k.h"

#include <endian.h>
#include <string.h>

/* Sanitizers take minutes over a thousand copies, and the player would be a seventh larger. */
#if defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) &&    \
    !defined(__wasm__)
#define INLINE static inline __attribute__((always_inline))
#else
#define INLINE static __attribute__((unused))
#endif
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

enum {
    BUS_CYCLES = 4,
    SLICE_CYCLES = 2048,
    A0 = 8,
    SP = 15,
};
_Static_assert(M68K_RUN_ON_BYTES == SLICE_CYCLES / BUS_CYCLES * 2 + 2 * M68K_LONGEST_INSTRUCTION,
               "A slice fetches a word each bus cycle at most.");

typedef struct {
    M68k *cpu;
    const uint8_t *start, *next; /* the opcode, and the first word not yet fetched */
    int32_t budget;              /* as the instruction began */
    uint8_t opcode_high, opcode_low;
    unsigned spent;
    unsigned fault_pc_offset; /* from the opcode to the program counter that an address error would
                                 stack */
} Step;

typedef enum {
    ACCESS_PLAIN = 0,
    ACCESS_PROGRAM = 1,       /* relative to the program counter, or the target of a jump */
    ACCESS_DOWNWARD = 2,      /* a long's low word goes first */
    ACCESS_OVERLAPS = 4,      /* the next opcode is already decoded */
    ACCESS_STACKS_ITSELF = 8, /* an address error stacks the address as the program counter */
} AccessKind;

/* What the slow paths must know of a Step. It travels as one constant. */
typedef struct {
    unsigned size : 3, kind : 4, fetched : 4, fault_pc_offset : 4, spent : 9;
} Access;

/* These leave `start` and the budget that remains in the processor. */
uint32_t m68k_read_slowly(M68k *cpu, const uint8_t *start, int32_t budget, uint32_t address,
                          Access access);
void m68k_write_slowly(M68k *cpu, const uint8_t *start, int32_t budget, uint32_t address,
                       Access access, uint32_t value);
__attribute__((cold)) _Noreturn void m68k_address_error(M68k *cpu, const uint8_t *start,
                                                        int32_t budget, uint32_t address,
                                                        Access access, bool writing);

INLINE uint32_t size_mask(M68kSize size) {
    return UINT32_MAX >> (32 - 8 * size);
}

INLINE int32_t sign_extend(uint32_t value, M68kSize size) {
    return size == M68K_BYTE ? (int8_t)value : size == M68K_WORD ? (int16_t)value : (int32_t)value;
}

INLINE uint32_t load(const uint8_t *bytes, M68kSize size) {
    if (size == M68K_BYTE) return *bytes;
    if (size == M68K_WORD) {
        uint16_t word;
        memcpy(&word, bytes, sizeof word);
        return be16toh(word);
    }
    uint32_t value;
    memcpy(&value, bytes, sizeof value);
    return be32toh(value);
}

INLINE void store(uint8_t *bytes, M68kSize size, uint32_t value) {
    const uint16_t word = htobe16((uint16_t)value);
    const uint32_t whole = htobe32(value);
    if (size == M68K_BYTE) *bytes = (uint8_t)value;
    if (size == M68K_WORD) memcpy(bytes, &word, sizeof word);
    if (size == M68K_LONG) memcpy(bytes, &whole, sizeof whole);
}

INLINE unsigned page_of(uint32_t address) {
    return address / M68K_PAGE_BYTES % M68K_PAGES;
}

INLINE uint32_t address_of_code(const M68k *cpu, const uint8_t *code) {
    return cpu->code_address + (uint32_t)(code - cpu->code);
}

INLINE unsigned fetched_bytes(const Step *s) {
    return (unsigned)(s->next - s->start);
}

INLINE Access access_of(const Step *s, M68kSize size, AccessKind kind) {
    return (Access){size & 7, kind & 15, fetched_bytes(s) & 15, s->fault_pc_offset & 15,
                    s->spent & 511};
}

/* A byte takes the low half of a word. */
INLINE uint32_t fetch(Step *s, M68kSize size) {
    const M68kSize whole = size == M68K_LONG ? M68K_LONG : M68K_WORD;
    const uint32_t value = load(s->next + whole - size, size);
    s->next += whole;
    s->spent += BUS_CYCLES * whole / 2;
    return value;
}

INLINE bool within_one_page(uint32_t address, M68kSize size) {
    if (size == M68K_BYTE) return true;
    return address % 2 == 0 && (size == M68K_WORD || (uint16_t)address != 0xFFFE);
}

INLINE void spend_access(Step *s, M68kSize size) {
    s->spent += size == M68K_LONG ? 2 * BUS_CYCLES : BUS_CYCLES;
}

INLINE uint32_t read_page(Step *s, const uint8_t *page, uint32_t address, M68kSize size) {
    spend_access(s, size);
    return load(page + (uint16_t)address, size);
}

INLINE void write_page(Step *s, uint8_t *page, uint32_t address, M68kSize size, uint32_t value) {
    spend_access(s, size);
    store(page + (uint16_t)address, size, value);
}

/* Takes back from the processor what it can, so that a handler need save fewer registers. */
INLINE void resume(Step *s, M68kSize size) {
    const unsigned fetched = fetched_bytes(s);
    s->start = s->cpu->running;
    s->next = s->start + fetched;
    s->budget = s->cpu->budget;
    spend_access(s, size);
}

INLINE uint32_t read_as(Step *s, uint32_t address, M68kSize size, AccessKind kind) {
    const uint8_t *page = m68k_page(s->cpu, address);
    if (LIKELY(page) && LIKELY(within_one_page(address, size)))
        return read_page(s, page, address, size);
    const uint32_t value =
        m68k_read_slowly(s->cpu, s->start, s->budget, address, access_of(s, size, kind));
    resume(s, size);
    s->opcode_high = s->start[0]; /* no read can have changed it */
    s->opcode_low = s->start[1];
    return value;
}

INLINE void write_as(Step *s, uint32_t address, M68kSize size, uint32_t value, AccessKind kind) {
    uint8_t *page = s->cpu->stores[page_of(address)];
    if (LIKELY(page) && LIKELY(within_one_page(address, size))) {
        write_page(s, page, address, size, value);
        return;
    }
    m68k_write_slowly(s->cpu, s->start, s->budget, address, access_of(s, size, kind),
                      value & size_mask(size));
    resume(s, size);
}

INLINE uint32_t read_memory(Step *s, uint32_t address, M68kSize size) {
    return read_as(s, address, size, ACCESS_PLAIN);
}

INLINE void write_memory(Step *s, uint32_t address, M68kSize size, uint32_t value) {
    write_as(s, address, size, value, ACCESS_PLAIN);
}

/* Reached by an index that the compiler cannot see, as other instructions reach it. On AMD's Zen, a
 * load from a fixed address stalls after such a store, and RTS would do that all the time. */
INLINE uint32_t *stack_pointer(M68k *cpu) {
    size_t index = SP;
    __asm__("" : "+r"(index));
    return &cpu->state.r[index];
}

INLINE void push(Step *s, M68kSize size, uint32_t value) {
    write_memory(s, *stack_pointer(s->cpu) -= size, size, value);
}

INLINE uint32_t pop(Step *s, M68kSize size) {
    const uint32_t address = *stack_pointer(s->cpu), value = read_memory(s, address, size);
    *stack_pointer(s->cpu) = address + size;
    return value;
}

INLINE void shorten_slice(Step *s, int32_t budget) {
    s->cpu->slice_end -= s->budget - budget;
    s->budget = budget;
}

/* Makes this instruction the last of its slice, so that m68k_run looks at what it changed. */
INLINE void end_slice(Step *s) {
    shorten_slice(s, 0);
}

INLINE void check_target(Step *s, uint32_t target, AccessKind kind) {
    if (UNLIKELY(target % 2))
        m68k_address_error(s->cpu, s->start, s->budget, target,
                           access_of(s, M68K_WORD, ACCESS_PROGRAM | kind), false);
}

/* Returns the code at an even address in a mapped page. */
INLINE const uint8_t *use_page(M68k *cpu, uint32_t address) {
    const unsigned page = page_of(address);
    const uint16_t offset = (uint16_t)address;
    cpu->code = cpu->read_pages[page];
    cpu->code_address = address - offset;
    cpu->code_limit = cpu->code_limits[page];
    return cpu->code + offset;
}

/* The same, or NULL where a whole slice could run off its memory. The pages that lie in one piece
 * from address 0 on are entered as one, so that few jumps leave it. */
INLINE const uint8_t *enter_page(M68k *cpu, uint32_t address) {
    const uint32_t offset = address & M68K_ADDRESS_MASK;
    if (LIKELY(offset < cpu->linear_limit)) {
        cpu->code = cpu->read_pages[0];
        cpu->code_address = address - offset;
        cpu->code_limit = cpu->linear_limit;
        return cpu->code + offset;
    }
    if (UNLIKELY((uint16_t)address >= cpu->code_limits[page_of(address)])) return NULL;
    return use_page(cpu, address);
}

/* Near the end of its memory, a whole slice could run off it. This is how many cycles are safe. */
INLINE int32_t cycles_before_end(const M68k *cpu, uint32_t pc) {
    const int32_t bytes = M68K_PAGE_BYTES - (uint16_t)pc - 2 * M68K_LONGEST_INSTRUCTION;
    return m68k_page(cpu, pc) ? bytes / 2 * BUS_CYCLES : 0;
}

/* Makes `fetched` stand for the code at an address. */
INLINE const uint8_t *leave_pages(M68k *cpu, uint32_t address) {
    cpu->code_address = address;
    cpu->code_limit = 0;
    return cpu->code = cpu->fetched;
}

/* The last thing that an instruction does. */
INLINE void jump(Step *s, uint32_t target) {
    check_target(s, target, ACCESS_PLAIN);
    s->spent += BUS_CYCLES;
    const uint32_t offset = target - s->cpu->code_address;
    if (LIKELY(offset < s->cpu->code_limit)) {
        s->next = s->cpu->code + offset;
        return;
    }
    s->next = enter_page(s->cpu, target);
    if (LIKELY(s->next)) return;
    const int32_t room = cycles_before_end(s->cpu, target);
    s->next = room > 0 ? use_page(s->cpu, target) : leave_pages(s->cpu, target);
    if (room < s->budget) shorten_slice(s, room > 0 ? room : 0);
}

/* Jumps by a distance from the word after the opcode. */
INLINE void branch(Step *s, int32_t distance) {
    const uint32_t offset = (uint32_t)(s->start - s->cpu->code + 2 + distance);
    if (LIKELY(offset < s->cpu->code_limit) && LIKELY(distance % 2 == 0)) {
        s->next = s->start + (2 + distance);
        s->spent += BUS_CYCLES;
    } else {
        jump(s, s->cpu->code_address + offset);
    }
}

/* Has m68k_run take an exception as soon as this instruction ends. */
INLINE void trap(Step *s, M68kVector vector) {
    s->cpu->trap.vector = vector;
    s->cpu->trap.pc = address_of_code(s->cpu, s->start);
    end_slice(s);
}

/* The same for an instruction that is not run at all, and whose own address is stacked. */
INLINE void refuse(Step *s, M68kVector vector) {
    s->next = s->start;
    s->cpu->trace_due = false;
    trap(s, vector);
}

/* The opcode in the host's byte order, which saves each instruction a swap. */
INLINE uint16_t handler_index(const uint8_t *code) {
    uint16_t index;
    memcpy(&index, code, sizeof index);
    return index;
}

INLINE void dispatch(M68k *cpu, const uint8_t *code, int32_t budget) {
    cpu->handlers[handler_index(code)](cpu, code, budget);
}

/* Counts the fetch of the next opcode, which every instruction pays for, and goes on to it. */
INLINE void finish(const Step *s) {
    M68k *cpu = s->cpu;
    const int32_t budget = s->budget - (int32_t)(s->spent + BUS_CYCLES);
    if (LIKELY(budget > 0)) {
        dispatch(cpu, s->next, budget);
        return;
    }
    cpu->state.pc = address_of_code(cpu, s->next);
    cpu->cycle = cpu->slice_end - budget;
}
