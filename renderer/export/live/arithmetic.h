/* The 68000's arithmetic as C. It multiplies 16 bits by 16 and nothing wider, and a header may not
 * lean on the compiler's library for more. Each function takes code and gives code. */
#pragma once

#include "renderer/export/live/program.h"
#include "renderer/spec/spec.h"
#include "vdpmodel/vdp/timing.h"

enum { ONE_PIXEL = 1 << 16 };

/* Of a whole number of a value's smallest units. */
const char *code_constant(Routine *routine, double units);
/* Left by `bits`, or right where that is negative. To the right, it rounds where half a unit
 * counts.
 */
const char *code_shift(Routine *routine, const char *code, int bits, double tolerance);
/* Times a constant, within `tolerance`. The value is signed and no larger than `reach`. */
const char *code_scale(Routine *routine, const char *code, double reach, double factor,
                       double tolerance);
const char *code_add(Routine *routine, const char *sum, const char *code, bool subtract);

/* Signed products: of two that fit 16 bits; of any by one that fits 16 bits, wrapping round or else
 * without the low 16 bits; and of any two, moved right. */
const char *code_muls(Routine *routine, const char *a, const char *b);
const char *code_times(Routine *routine, const char *wide, const char *narrow);
const char *code_times_high(Routine *routine, const char *wide, const char *narrow);
const char *code_wide_product(Routine *routine, const char *a, const char *b, int shift,
                              double tolerance);

/* What a transfer to VRAM takes in the vertical blank, and starting it. */
enum { DMA_START_CYCLES = 420 };
static inline double dma_cycles(const ScreenSpec *screen, size_t words) {
    return 2.0 * (double)words * LINE_TICKS / 7 /
           blank_slots_per_line(screen->width == SCREEN_MAX_WIDTH);
}

/* In brackets, unless it is one operand already. */
const char *code_operand(Program *program, const char *code);

/* How many bits the number takes before the point. */
static inline int whole_bits(double reach) {
    return reach > 0 ? ilogb(fmin(reach, 1e300)) + 1 : -32;
}
