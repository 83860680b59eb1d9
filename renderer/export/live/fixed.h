/* Compiles terms to fixed-point C.
 *
 * Each part of a term is worked out no more often than it changes. A function of few values becomes
 * a table, a straight line over the items a running sum, and what grows with time a clock. */
#pragma once

#include "renderer/export/live/arithmetic.h"

/* How far a position may be off, in 16.16 units, and what is added before it is cut to a pixel, so
 * that one that is exactly whole does not fall short. */
enum { PIXEL_TOLERANCE = ONE_PIXEL / 512, PIXEL_BIAS = 3 * ONE_PIXEL / 1024 };

enum { LARGEST_TABLE = INT16_MAX }; /* entries */

/* Code for the term times `scale`, within `tolerance`, wrapped round to 32 bits. What the code
 * needs is added to the routine. Where it cannot be had, the program is refused. */
const char *fixed_code(Routine *routine, const Term *term, double scale, double tolerance);

/* For a term that is a whole number. */
static inline const char *whole_code(Routine *routine, const Term *term) {
    return fixed_code(routine, term, 1, 0.25);
}

/* A position in 16.16, ready to be cut to a pixel. */
const char *position_code(Routine *routine, const Term *term);
/* Code for a `short`: the whole pixels, of which the low bits are right. */
const char *pixels_code(Routine *routine, const Term *term);

/* A C condition for a term that is 0 or 1. */
const char *condition_code(Routine *routine, const Term *flag);
