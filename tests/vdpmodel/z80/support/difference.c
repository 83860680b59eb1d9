#include "tests/vdpmodel/z80/support/difference.h"

#include <stddef.h>

#define COMPARE(field)                                                                             \
    if (a->field != b->field) return #field

const char *z80_difference(const Z80 *a, const Z80 *b) {
    COMPARE(cycle);
    COMPARE(af);
    COMPARE(bc);
    COMPARE(de);
    COMPARE(hl);
    COMPARE(ix);
    COMPARE(iy);
    COMPARE(sp);
    COMPARE(pc);
    COMPARE(other_af);
    COMPARE(other_bc);
    COMPARE(other_de);
    COMPARE(other_hl);
    COMPARE(wz);
    COMPARE(i);
    COMPARE(r);
    COMPARE(interrupt_mode);
    COMPARE(iff1);
    COMPARE(iff2);
    COMPARE(halted);
    COMPARE(q);
    COMPARE(after_ei);
    COMPARE(after_ld_a_ir);
    return NULL;
}
