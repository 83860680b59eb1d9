/* Arithmetic and logic on two operands. */
#include "vdpmodel/m68k/alu.h"
#include "vdpmodel/m68k/forms.h"

/* The adder is 16 bits wide, so a long result takes a second pass to reach a register. */
INLINE unsigned long_cycles(Operation operation, Mode source) {
    return operation == CMP || in_memory(source) ? 2 : 4;
}

INLINE void to_register(Step *s, Mode mode, Operation operation, M68kSize size) {
    const uint32_t source = read_source(s, mode, size);
    uint32_t *target = data_register(s, high_number(s));
    const uint32_t result = operate(&s->cpu->state, operation, *target, source, size);
    if (operation != CMP) set_low_part(target, size, result);
    if (size == M68K_LONG) s->spent += long_cycles(operation, mode);
}

INLINE void to_address(Step *s, Mode mode, Operation operation, M68kSize size) {
    const uint32_t source = (uint32_t)sign_extend(read_source(s, mode, size), size);
    uint32_t *target = address_register(s, high_number(s));
    if (operation == CMP)
        operate(&s->cpu->state, CMP, *target, source, M68K_LONG);
    else
        *target += operation == ADD ? source : -source;
    s->spent += long_cycles(operation, size == M68K_LONG ? mode : MODE_DATA);
}

INLINE void to_operand(Step *s, Mode mode, Operation operation, uint32_t source, M68kSize size) {
    Operand target = main_operand(s, mode, size);
    const uint32_t value = read_operand(s, &target);
    const uint32_t result = operate(&s->cpu->state, operation, value, source, size);
    if (operation != CMP) write_back(s, &target, result);
    if (size == M68K_LONG && mode == MODE_DATA) s->spent += long_cycles(operation, MODE_DATA);
}

INLINE void from_register(Step *s, Mode mode, Operation operation, M68kSize size) {
    to_operand(s, mode, operation, *data_register(s, high_number(s)), size);
}

INLINE void immediate(Step *s, Mode mode, Operation operation, M68kSize size) {
    to_operand(s, mode, operation, fetch_immediate(s, size), size);
}

INLINE void quick(Step *s, Mode mode, Operation operation, M68kSize size) {
    to_operand(s, mode, operation, quick_number(s), size);
}

INLINE void quick_to_address(Step *s, UNUSED Mode mode, Operation operation) {
    *address_register(s, low_number(s)) += operation == ADD ? quick_number(s) : -quick_number(s);
    s->spent += 4;
}

INLINE void chain_registers(Step *s, UNUSED Mode mode, Operation operation, M68kSize size) {
    to_register(s, MODE_DATA, operation, size);
    if (operation == ABCD || operation == SBCD) s->spent += 2;
}

INLINE uint32_t read_downward(Step *s, unsigned number, M68kSize size) {
    uint32_t *base = address_register(s, number);
    if (size != M68K_LONG) return read_memory(s, *base -= stride(number, size), size);
    const uint32_t value = read_as(s, *base - size, size, ACCESS_DOWNWARD);
    *base -= size;
    return value;
}

INLINE void chain_memory(Step *s, UNUSED Mode mode, Operation operation, M68kSize size) {
    s->spent += 2;
    s->fault_pc_offset += 2;
    const uint32_t source = read_downward(s, low_number(s), size);
    const uint32_t target = read_downward(s, high_number(s), size);
    write_as(s, *address_register(s, high_number(s)), size,
             operate(&s->cpu->state, operation, target, source, size), ACCESS_DOWNWARD);
}

INLINE void compare_memory(Step *s, UNUSED Mode mode, M68kSize size) {
    uint32_t *from = address_register(s, low_number(s)), *to = address_register(s, high_number(s));
    const uint32_t address = *from;
    s->fault_pc_offset += 2;
    *from += size == M68K_LONG ? M68K_WORD : stride(low_number(s), size);
    const uint32_t source = read_memory(s, address, size);
    if (size == M68K_LONG) *from += M68K_WORD;
    operate(&s->cpu->state, CMP, read_memory(s, *to, size), source, size);
    *to += stride(high_number(s), size);
}

// clang-format off
#define ANY_SOURCE(FAST, name, bits, operation) \
    FAST(name##_b, 0xF1C0, bits, DATA_MODES, to_register, operation, M68K_BYTE) \
    FAST(name##_w, 0xF1C0, (bits) | 0x040, ALL_MODES, to_register, operation, M68K_WORD) \
    FAST(name##_l, 0xF1C0, (bits) | 0x080, ALL_MODES, to_register, operation, M68K_LONG) \
    FAST(name##a_w, 0xF1C0, (bits) | 0x0C0, ALL_MODES, to_address, operation, M68K_WORD) \
    FAST(name##a_l, 0xF1C0, (bits) | 0x1C0, ALL_MODES, to_address, operation, M68K_LONG)

#define FORMS(FAST, RARE) \
    ANY_SOURCE(FAST, add, 0xD000, ADD) \
    ANY_SOURCE(FAST, sub, 0x9000, SUB) \
    ANY_SOURCE(FAST, cmp, 0xB000, CMP) \
    SIZED(FAST, and, 0xF1C0, 0xC000, DATA_MODES, to_register, AND) \
    SIZED(FAST, or, 0xF1C0, 0x8000, DATA_MODES, to_register, OR) \
    SIZED(FAST, add_to, 0xF1C0, 0xD100, MEMORY_ALTERABLE, from_register, ADD) \
    SIZED(FAST, sub_to, 0xF1C0, 0x9100, MEMORY_ALTERABLE, from_register, SUB) \
    SIZED(FAST, and_to, 0xF1C0, 0xC100, MEMORY_ALTERABLE, from_register, AND) \
    SIZED(FAST, or_to, 0xF1C0, 0x8100, MEMORY_ALTERABLE, from_register, OR) \
    SIZED(FAST, eor, 0xF1C0, 0xB100, DATA_ALTERABLE, from_register, EOR) \
    SIZED(FAST, ori, 0xFFC0, 0x0000, DATA_ALTERABLE, immediate, OR) \
    SIZED(FAST, andi, 0xFFC0, 0x0200, DATA_ALTERABLE, immediate, AND) \
    SIZED(FAST, subi, 0xFFC0, 0x0400, DATA_ALTERABLE, immediate, SUB) \
    SIZED(FAST, addi, 0xFFC0, 0x0600, DATA_ALTERABLE, immediate, ADD) \
    SIZED(FAST, eori, 0xFFC0, 0x0A00, DATA_ALTERABLE, immediate, EOR) \
    SIZED(FAST, cmpi, 0xFFC0, 0x0C00, DATA_ALTERABLE, immediate, CMP) \
    SIZED(FAST, addq, 0xF1C0, 0x5000, DATA_ALTERABLE, quick, ADD) \
    SIZED(FAST, subq, 0xF1C0, 0x5100, DATA_ALTERABLE, quick, SUB) \
    FAST(addq_w_address, 0xF1F8, 0x5048, NO_MODE, quick_to_address, ADD) \
    FAST(addq_l_address, 0xF1F8, 0x5088, NO_MODE, quick_to_address, ADD) \
    FAST(subq_w_address, 0xF1F8, 0x5148, NO_MODE, quick_to_address, SUB) \
    FAST(subq_l_address, 0xF1F8, 0x5188, NO_MODE, quick_to_address, SUB) \
    SIZED(FAST, addx, 0xF1F8, 0xD100, NO_MODE, chain_registers, ADDX) \
    SIZED(FAST, subx, 0xF1F8, 0x9100, NO_MODE, chain_registers, SUBX) \
    SIZED(FAST, addx_memory, 0xF1F8, 0xD108, NO_MODE, chain_memory, ADDX) \
    SIZED(FAST, subx_memory, 0xF1F8, 0x9108, NO_MODE, chain_memory, SUBX) \
    FAST(abcd, 0xF1F8, 0xC100, NO_MODE, chain_registers, ABCD, M68K_BYTE) \
    FAST(sbcd, 0xF1F8, 0x8100, NO_MODE, chain_registers, SBCD, M68K_BYTE) \
    FAST(abcd_memory, 0xF1F8, 0xC108, NO_MODE, chain_memory, ABCD, M68K_BYTE) \
    FAST(sbcd_memory, 0xF1F8, 0x8108, NO_MODE, chain_memory, SBCD, M68K_BYTE) \
    SIZED(FAST, cmpm, 0xF1F8, 0xB108, NO_MODE, compare_memory)
// clang-format on

DEFINE_FORMS(M68K_BINARY_FORMS, FORMS);
