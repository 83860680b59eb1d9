/* Branches, jumps, calls and returns. */
#include "vdpmodel/m68k/forms.h"

/* A word of displacement was prefetched, so it costs nothing unless it has to be passed over. */
INLINE int32_t branch_distance(const Step *s, M68kSize size) {
    return sign_extend(size == M68K_BYTE ? s->opcode_low : load(s->next, size), size);
}

INLINE void branch_if(Step *s, UNUSED Mode mode, Condition condition, M68kSize size) {
    if (holds(&s->cpu->state, condition)) {
        s->spent += 2;
        branch(s, branch_distance(s, size));
        return;
    }
    s->spent += 4;
    if (size == M68K_WORD) fetch(s, size);
}

INLINE void branch_to_subroutine(Step *s, UNUSED Mode mode, M68kSize size) {
    const int32_t distance = branch_distance(s, size);
    const uint32_t pc = address_of_code(s->cpu, s->next);
    s->spent += 2;
    push(s, M68K_LONG, size == M68K_WORD ? pc + 2 : pc);
    check_target(s, pc + (uint32_t)distance, ACCESS_STACKS_ITSELF);
    branch(s, distance);
}

INLINE void count_down(Step *s, UNUSED Mode mode, Condition condition) {
    if (holds(&s->cpu->state, condition)) {
        s->spent += 4;
        fetch(s, M68K_WORD);
        return;
    }
    uint32_t *counter = data_register(s, low_number(s));
    const int32_t distance = branch_distance(s, M68K_WORD);
    s->spent += 2;
    s->fault_pc_offset += 2;
    if (UNLIKELY(distance % 2)) branch(s, distance); /* faults before the count changes */
    if (LIKELY((uint16_t)*counter)) {
        --*counter;
        branch(s, distance);
        return;
    }
    *counter |= 0xFFFF;
    s->spent += BUS_CYCLES;
    fetch(s, M68K_WORD);
}

/* The last extension word is not replaced in the queue, as the jump empties it anyway. */
INLINE uint32_t jump_target(Step *s, Mode mode) {
    const uint32_t target = control_address(s, mode);
    if (mode != MODE_INDIRECT) s->spent -= mode == MODE_ABSOLUTE ? BUS_CYCLES : 2;
    return target;
}

INLINE void jump_to(Step *s, Mode mode) {
    const uint32_t target = jump_target(s, mode);
    s->fault_pc_offset = 2;
    jump(s, target);
}

INLINE void call(Step *s, Mode mode) {
    const uint32_t target = jump_target(s, mode);
    s->fault_pc_offset = fetched_bytes(s);
    check_target(s, target, ACCESS_PLAIN);
    push(s, M68K_LONG, address_of_code(s->cpu, s->next));
    jump(s, target);
}

INLINE void return_from_call(Step *s, UNUSED Mode mode) {
    jump(s, pop(s, M68K_LONG));
}

INLINE void return_and_restore(Step *s, UNUSED Mode mode) {
    set_condition_codes(&s->cpu->state, pop(s, M68K_WORD));
    jump(s, pop(s, M68K_LONG));
}

INLINE void do_nothing(UNUSED Step *s, UNUSED Mode mode) {}

// clang-format off
#define BRANCHES(FAST, name, condition) \
    FAST(b##name##_w, 0xFFFF, 0x6000 | (condition) << 8, NO_MODE, branch_if, condition, M68K_WORD) \
    FAST(b##name##_s, 0xFF00, 0x6000 | (condition) << 8, NO_MODE, branch_if, condition, M68K_BYTE) \
    FAST(db##name, 0xFFF8, 0x50C8 | (condition) << 8, NO_MODE, count_down, condition)

#define FORMS(FAST, RARE) \
    FAST(bsr_w, 0xFFFF, 0x6100, NO_MODE, branch_to_subroutine, M68K_WORD) \
    FAST(bsr_s, 0xFF00, 0x6100, NO_MODE, branch_to_subroutine, M68K_BYTE) \
    FAST(dbf, 0xFFF8, 0x51C8, NO_MODE, count_down, IF_FALSE) \
    BRANCHES(FAST, t, IF_TRUE) \
    BRANCHES(FAST, hi, IF_HI) BRANCHES(FAST, ls, IF_LS) \
    BRANCHES(FAST, cc, IF_CC) BRANCHES(FAST, cs, IF_CS) \
    BRANCHES(FAST, ne, IF_NE) BRANCHES(FAST, eq, IF_EQ) \
    BRANCHES(FAST, vc, IF_VC) BRANCHES(FAST, vs, IF_VS) \
    BRANCHES(FAST, pl, IF_PL) BRANCHES(FAST, mi, IF_MI) \
    BRANCHES(FAST, ge, IF_GE) BRANCHES(FAST, lt, IF_LT) \
    BRANCHES(FAST, gt, IF_GT) BRANCHES(FAST, le, IF_LE) \
    FAST(jmp, 0xFFC0, 0x4EC0, CONTROL, jump_to) \
    FAST(jsr, 0xFFC0, 0x4E80, CONTROL, call) \
    FAST(rts, 0xFFFF, 0x4E75, NO_MODE, return_from_call) \
    FAST(rtr, 0xFFFF, 0x4E77, NO_MODE, return_and_restore) \
    FAST(nop, 0xFFFF, 0x4E71, NO_MODE, do_nothing)
// clang-format on

DEFINE_FORMS(M68K_FLOW_FORMS, FORMS);
