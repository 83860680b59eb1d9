/* The addressing modes. */
#pragma once

#include "vdpmodel/m68k/step.h"

/* In the order of their encodings. */
typedef enum {
    MODE_DATA,      /* Dn */
    MODE_ADDRESS,   /* An */
    MODE_INDIRECT,  /* (An) */
    MODE_INCREMENT, /* (An)+ */
    MODE_DECREMENT, /* -(An) */
    MODE_DISPLACED, /* d16(An) */
    MODE_INDEXED,   /* d8(An,Xn) */
    MODE_SHORT,     /* (xxx).w */
    MODE_ABSOLUTE,  /* (xxx).l */
    MODE_RELATIVE,  /* d16(PC) */
    MODE_RELATIVE_INDEXED,
    MODE_IMMEDIATE,
    MODE_NONE,
} Mode;

typedef struct {
    Mode mode;
    M68kSize size;
    unsigned number;  /* of its register */
    uint32_t address; /* once located */
} Operand;

INLINE Mode mode_of(unsigned opcode) {
    const unsigned mode = opcode >> 3 & 7;
    return (Mode)(mode < MODE_SHORT ? mode : mode + (opcode & 7));
}

INLINE bool in_memory(Mode mode) {
    return mode >= MODE_INDIRECT && mode < MODE_IMMEDIATE;
}

INLINE AccessKind access_kind_of(Mode mode) {
    return mode == MODE_RELATIVE || mode == MODE_RELATIVE_INDEXED ? ACCESS_PROGRAM : ACCESS_PLAIN;
}

INLINE unsigned low_number(const Step *s) {
    return s->opcode_low & 7;
}

INLINE unsigned high_number(const Step *s) {
    return s->opcode_high >> 1 & 7;
}

/* The 1 to 8 of ADDQ, SUBQ and the shifts. */
INLINE unsigned quick_number(const Step *s) {
    return (high_number(s) - 1) % 8 + 1;
}

INLINE uint32_t *data_register(const Step *s, unsigned number) {
    return &s->cpu->state.r[number];
}

INLINE uint32_t *address_register(const Step *s, unsigned number) {
    return &s->cpu->state.r[A0 + (size_t)number];
}

/* Stores the whole register: a narrow store would stall the host's next wide load of it. */
INLINE void set_low_part(uint32_t *target, M68kSize size, uint32_t value) {
    *target = size == M68K_LONG ? value : *target ^ ((*target ^ value) & size_mask(size));
}

/* The stack pointer stays even. */
INLINE uint32_t stride(unsigned number, M68kSize size) {
    return size == M68K_BYTE && number == SP - A0 ? M68K_WORD : size;
}

INLINE uint32_t fetch_displacement(Step *s) {
    return (uint32_t)sign_extend(fetch(s, M68K_WORD), M68K_WORD);
}

INLINE uint32_t fetch_index(Step *s) {
    const uint32_t word = fetch(s, M68K_WORD), index = s->cpu->state.r[word >> 12];
    s->spent += 2;
    return (uint32_t)sign_extend(word, M68K_BYTE) +
           (word & 0x800 ? index : (uint32_t)sign_extend(index, M68K_WORD));
}

INLINE uint32_t fetch_immediate(Step *s, M68kSize size) {
    const uint32_t value = fetch(s, size);
    s->fault_pc_offset = fetched_bytes(s);
    return value;
}

/* The address that a mode names, before any step of its register. */
INLINE uint32_t locate(Step *s, Mode mode, unsigned number) {
    const uint32_t base = *address_register(s, number), pc = address_of_code(s->cpu, s->next);
    switch (mode) {
    case MODE_DISPLACED: return base + fetch_displacement(s);
    case MODE_INDEXED: return base + fetch_index(s);
    case MODE_SHORT: return (uint32_t)sign_extend(fetch_immediate(s, M68K_WORD), M68K_WORD);
    case MODE_ABSOLUTE: return fetch_immediate(s, M68K_LONG);
    case MODE_RELATIVE: return pc + fetch_displacement(s);
    case MODE_RELATIVE_INDEXED: return pc + fetch_index(s);
    default: return base;
    }
}

/* The register steps before or after the access as the chip's does: an address error shows it. */
INLINE uint32_t read_operand(Step *s, Operand *operand) {
    const Mode mode = operand->mode;
    const M68kSize size = operand->size;
    uint32_t *base = address_register(s, operand->number);
    if (mode == MODE_DATA) return *data_register(s, operand->number) & size_mask(size);
    if (mode == MODE_ADDRESS) return *base & size_mask(size);
    if (mode == MODE_IMMEDIATE) return fetch_immediate(s, size);
    uint32_t address = locate(s, mode, operand->number);
    if (mode == MODE_DECREMENT) {
        *base = address -= stride(operand->number, size);
        s->spent += 2;
        if (size != M68K_LONG) s->fault_pc_offset += 2;
    }
    if (mode == MODE_INCREMENT && size != M68K_LONG) *base += stride(operand->number, size);
    const uint32_t value = read_as(s, address, size, access_kind_of(mode));
    if (mode == MODE_INCREMENT && size == M68K_LONG) *base = address + size;
    operand->address = address;
    return value;
}

/* Replaces what read_operand read. */
INLINE void write_back(Step *s, const Operand *operand, uint32_t value) {
    if (operand->mode == MODE_DATA)
        set_low_part(data_register(s, operand->number), operand->size, value);
    else
        write_memory(s, operand->address, operand->size, value);
}

/* The operand in the opcode's low six bits. */
INLINE Operand main_operand(const Step *s, Mode mode, M68kSize size) {
    return (Operand){.mode = mode, .size = size, .number = low_number(s)};
}

INLINE uint32_t read_source(Step *s, Mode mode, M68kSize size) {
    Operand source = main_operand(s, mode, size);
    return read_operand(s, &source);
}

/* The address itself, for LEA, PEA, JMP and JSR. */
INLINE uint32_t control_address(Step *s, Mode mode) {
    if (mode == MODE_INDEXED || mode == MODE_RELATIVE_INDEXED) s->spent += 2;
    return locate(s, mode, low_number(s));
}
