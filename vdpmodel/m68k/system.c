/* The status register, privileged instructions and traps. */
#include "vdpmodel/m68k/alu.h"
#include "vdpmodel/m68k/forms.h"

INLINE bool privileged(Step *s) {
    if (s->cpu->state.system & SYSTEM_SUPERVISOR) return true;
    refuse(s, M68K_PRIVILEGE_VIOLATION);
    return false;
}

/* A byte is the condition codes alone. */
INLINE void set_status(Step *s, uint32_t value, M68kSize size) {
    M68k *cpu = s->cpu;
    if (size == M68K_BYTE) {
        set_condition_codes(&cpu->state, value);
        return;
    }
    set_status_register(&cpu->state, (uint16_t)value);
    if (cpu->state.system & SYSTEM_TRACE || cpu->interrupt_level > (value >> 8 & SYSTEM_MASK))
        end_slice(s);
}

INLINE void move_to_status(Step *s, Mode mode, M68kSize size) {
    if (size == M68K_WORD && !privileged(s)) return;
    set_status(s, read_source(s, mode, M68K_WORD), size);
    s->spent += 8;
}

INLINE void move_from_status(Step *s, Mode mode) {
    Operand operand = main_operand(s, mode, M68K_WORD);
    read_operand(s, &operand);
    write_back(s, &operand, status_register(&s->cpu->state));
    if (mode == MODE_DATA) s->spent += 2;
}

INLINE void combine_status(Step *s, UNUSED Mode mode, Operation operation, M68kSize size) {
    if (size == M68K_WORD && !privileged(s)) return;
    M68kRegisters *state = &s->cpu->state;
    set_status(s, operate(state, operation, status_register(state), fetch(s, size), size), size);
    s->spent += 12;
}

INLINE void move_user_stack(Step *s, UNUSED Mode mode) {
    if (!privileged(s)) return;
    uint32_t *address = address_register(s, low_number(s));
    if (s->opcode_low & 8)
        *address = s->cpu->state.other_sp;
    else
        s->cpu->state.other_sp = *address;
}

INLINE void return_from_exception(Step *s, UNUSED Mode mode) {
    if (!privileged(s)) return;
    const uint32_t status = pop(s, M68K_WORD), target = pop(s, M68K_LONG);
    set_status(s, status, M68K_WORD);
    jump(s, target);
}

INLINE void stop_until_interrupt(Step *s, UNUSED Mode mode) {
    if (!privileged(s)) return;
    set_status(s, fetch(s, M68K_WORD), M68K_WORD);
    s->spent -= BUS_CYCLES;
    s->cpu->state.activity = M68K_STOPPED;
    end_slice(s);
}

INLINE void reset_devices(Step *s, UNUSED Mode mode) {
    if (privileged(s)) s->spent += 128;
}

INLINE void trap_by_number(Step *s, UNUSED Mode mode) {
    trap(s, M68K_TRAPS + (s->opcode_low & 15));
}

INLINE void trap_on_overflow(Step *s, UNUSED Mode mode) {
    if (s->cpu->state.overflow) trap(s, M68K_TRAPV);
}

INLINE void check_bounds(Step *s, Mode mode) {
    const int32_t bound = sign_extend(read_source(s, mode, M68K_WORD), M68K_WORD);
    const int32_t value = sign_extend(*data_register(s, high_number(s)), M68K_WORD);
    set_logic_flags(&s->cpu->state, (uint32_t)value, M68K_WORD);
    /* The upper bound is tried first, by the sign of a 16-bit difference. */
    s->spent += value > bound || (value < 0 && (int16_t)(bound - value) < 0) ? 4 : 6;
    if (value < 0 || value > bound) trap(s, M68K_CHK);
}

INLINE void unassigned(Step *s, UNUSED Mode mode, M68kVector vector) {
    refuse(s, vector);
}

// clang-format off
#define FORMS(FAST, RARE) \
    RARE(move_from_sr, 0xFFC0, 0x40C0, DATA_ALTERABLE, move_from_status) \
    RARE(move_to_ccr, 0xFFC0, 0x44C0, DATA_MODES, move_to_status, M68K_BYTE) \
    RARE(move_to_sr, 0xFFC0, 0x46C0, DATA_MODES, move_to_status, M68K_WORD) \
    FAST(ori_ccr, 0xFFFF, 0x003C, NO_MODE, combine_status, OR, M68K_BYTE) \
    FAST(ori_sr, 0xFFFF, 0x007C, NO_MODE, combine_status, OR, M68K_WORD) \
    FAST(andi_ccr, 0xFFFF, 0x023C, NO_MODE, combine_status, AND, M68K_BYTE) \
    FAST(andi_sr, 0xFFFF, 0x027C, NO_MODE, combine_status, AND, M68K_WORD) \
    FAST(eori_ccr, 0xFFFF, 0x0A3C, NO_MODE, combine_status, EOR, M68K_BYTE) \
    FAST(eori_sr, 0xFFFF, 0x0A7C, NO_MODE, combine_status, EOR, M68K_WORD) \
    FAST(move_usp, 0xFFF0, 0x4E60, NO_MODE, move_user_stack) \
    FAST(reset, 0xFFFF, 0x4E70, NO_MODE, reset_devices) \
    FAST(stop, 0xFFFF, 0x4E72, NO_MODE, stop_until_interrupt) \
    FAST(rte, 0xFFFF, 0x4E73, NO_MODE, return_from_exception) \
    FAST(trap, 0xFFF0, 0x4E40, NO_MODE, trap_by_number) \
    FAST(trapv, 0xFFFF, 0x4E76, NO_MODE, trap_on_overflow) \
    RARE(chk, 0xF1C0, 0x4180, DATA_MODES, check_bounds) \
    FAST(line_a, 0xF000, 0xA000, NO_MODE, unassigned, M68K_LINE_A) \
    FAST(line_f, 0xF000, 0xF000, NO_MODE, unassigned, M68K_LINE_F) \
    FAST(illegal, 0, 0, NO_MODE, unassigned, M68K_ILLEGAL_INSTRUCTION)
// clang-format on

DEFINE_FORMS(M68K_SYSTEM_FORMS, FORMS);
