/* Works terms out ahead of time, for the code to look up. */
#pragma once

#include "renderer/export/live/pattern.h"
#include "renderer/export/live/program.h"

/* Every value that a term can take. */
typedef struct {
    const Term *index; /* of the present one */
    double *values;
    size_t count;
} Tabulation;

/* What a table goes by. The last changes fastest. */
typedef struct {
    const Term *terms[MOST_INDICES + 1];
    double sizes[MOST_INDICES + 1];
    size_t count;
    Cycle time;
    double entries;
} TableAxes;

TableAxes table_axes(Program *program, const Term *term);
/* Of any term that goes by no more than those. */
double table_entry(Program *program, const Term *term, const TableAxes *axes, size_t entry);

/* The present entry. For the time, the routine gets a frame counter. */
const Term *table_index(Routine *routine, const TableAxes *axes);

/* How many entries the term's table would have; infinite where none can stand for it. */
double table_size(Program *program, const Term *term);
/* False where a value is not a finite number. */
bool tabulate(Routine *routine, const Term *term, Tabulation *table);
/* How large the term gets, by its table where it has a small one. */
double term_reach(Program *program, const Term *term);

/* A written table. An entry, moved left by `shift`, is the value. */
typedef struct {
    const char *name;
    size_t entry_bytes;
    int shift;
} Table;

/* Of the values times `scale`, in the narrower entries where those are within `tolerance`. */
Table table_write(Routine *routine, const char *comment, const double *values, size_t count,
                  double scale, double tolerance);

/* One turn of a sine in `count` entries. Where its phase is always a multiple of 1 / `grid` past
 * `origin`, the entries that it meets are exact. */
double *sine_values(Program *program, size_t count, uint32_t grid, double origin);

/* A function of one part, at evenly spaced points from `low` to `high` and one beyond, close enough
 * to draw straight lines between. Returns how many pieces that takes, or 0 where it cannot be done.
 */
size_t curve_values(Program *program, const Term *function, const Term *part, double low,
                    double high, double tolerance, double **values);

/* Rounded, and wrapped round to 32 bits. */
int32_t wrapped(double number);
