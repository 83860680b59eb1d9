/* MOVE, MOVEA and MOVEQ. */
#include "vdpmodel/m68k/forms.h"

/* A long is tested a word at a time between its bus cycles, so an odd target finds the flags
 * partly set. */
INLINE void test_before_fault(M68kRegisters *state, Mode from, Mode to, uint32_t value) {
    const bool at_once = to == MODE_INDIRECT || to == MODE_INCREMENT;
    if (in_memory(from) && (at_once || to == MODE_ABSOLUTE))
        set_logic_flags(state, value, M68K_WORD);
    else if (!in_memory(from) && (to == MODE_DISPLACED || to == MODE_INDEXED))
        state->result = (int32_t)value;
    else if (!at_once)
        set_logic_flags(state, value, M68K_LONG);
}

INLINE void move_to_memory(Step *s, Mode from, Mode to, uint32_t value, M68kSize size) {
    const unsigned number = high_number(s), fault_pc_offset = fetched_bytes(s) + 2;
    uint32_t *base = address_register(s, number), address = locate(s, to, number);
    s->fault_pc_offset =
        to == MODE_ABSOLUTE && !in_memory(from) ? fault_pc_offset + 2 : fault_pc_offset;
    if (size == M68K_LONG && UNLIKELY(address % 2))
        test_before_fault(&s->cpu->state, from, to, value);
    else
        set_logic_flags(&s->cpu->state, value, size);

    /* The write comes after the fetch of the next opcode, or before that of the last word. */
    const unsigned sooner = to == MODE_ABSOLUTE && in_memory(from) ? BUS_CYCLES : 0;
    const unsigned later = to == MODE_DECREMENT ? BUS_CYCLES : 0;
    AccessKind kind = ACCESS_PLAIN;
    if (to == MODE_DECREMENT) {
        address -= stride(number, size);
        kind = size == M68K_LONG ? ACCESS_DOWNWARD : ACCESS_OVERLAPS;
        if (size != M68K_LONG) *base = address;
    }
    s->spent += later - sooner;
    write_as(s, address, size, value, kind);
    s->spent -= later - sooner;
    if (to == MODE_DECREMENT && size == M68K_LONG) *base = address;
    if (to == MODE_INCREMENT) *base = address + stride(number, size);
}

INLINE void move(Step *s, Mode from, Mode to, M68kSize size) {
    const uint32_t value = read_source(s, from, size);
    if (to == MODE_DATA)
        set_low_part(data_register(s, high_number(s)), size,
                     set_logic_flags(&s->cpu->state, value, size));
    else if (to == MODE_ADDRESS)
        *address_register(s, high_number(s)) = (uint32_t)sign_extend(value, size);
    else
        move_to_memory(s, from, to, value, size);
}

INLINE void move_quick(Step *s, UNUSED Mode mode) {
    const uint32_t value = (uint32_t)sign_extend(s->opcode_low, M68K_BYTE);
    *data_register(s, high_number(s)) = set_logic_flags(&s->cpu->state, value, M68K_LONG);
}

// clang-format off
#define TARGETS(FAST, name, bits, MODES, size) \
    FAST(name##_data, 0xF1C0, bits, MODES, move, MODE_DATA, size) \
    FAST(name##_indirect, 0xF1C0, (bits) | 0x080, MODES, move, MODE_INDIRECT, size) \
    FAST(name##_increment, 0xF1C0, (bits) | 0x0C0, MODES, move, MODE_INCREMENT, size) \
    FAST(name##_decrement, 0xF1C0, (bits) | 0x100, MODES, move, MODE_DECREMENT, size) \
    FAST(name##_displaced, 0xF1C0, (bits) | 0x140, MODES, move, MODE_DISPLACED, size) \
    FAST(name##_indexed, 0xF1C0, (bits) | 0x180, MODES, move, MODE_INDEXED, size) \
    FAST(name##_short, 0xFFC0, (bits) | 0x1C0, MODES, move, MODE_SHORT, size) \
    FAST(name##_absolute, 0xFFC0, (bits) | 0x3C0, MODES, move, MODE_ABSOLUTE, size)

#define FORMS(FAST, RARE) \
    FAST(moveq, 0xF100, 0x7000, NO_MODE, move_quick) \
    FAST(movea_w, 0xF1C0, 0x3040, ALL_MODES, move, MODE_ADDRESS, M68K_WORD) \
    FAST(movea_l, 0xF1C0, 0x2040, ALL_MODES, move, MODE_ADDRESS, M68K_LONG) \
    TARGETS(FAST, move_w, 0x3000, ALL_MODES, M68K_WORD) \
    TARGETS(FAST, move_l, 0x2000, ALL_MODES, M68K_LONG) \
    TARGETS(FAST, move_b, 0x1000, DATA_MODES, M68K_BYTE)
// clang-format on

DEFINE_FORMS(M68K_MOVE_FORMS, FORMS);
