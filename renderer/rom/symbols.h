/* The names of a ROM's functions and data, from SGDK's symbol.txt or rom.out. */
#pragma once

#include "support/bytes.h"
#include "support/job.h"

typedef struct {
    uint32_t address;
    const char *name; /* printable ASCII with no quote or backslash */
} Symbol;

/* A zeroed one names nothing. */
typedef struct {
    const Symbol *items; /* by address, one for each */
    size_t count;
    Arena arena;
} Symbols;

/* Takes `nm` output or an ELF file, and warns if that is of another build than `rom`. The symbols
 * are to be freed whether or not this succeeds. */
bool symbols_read(Span file, Span rom, Symbols *symbols, Job *job);
void symbols_free(Symbols *symbols);

/* The last symbol at or before a 68000 address, within the same memory; or NULL. */
const Symbol *symbol_at(const Symbols *symbols, uint32_t address);
/* Its name, or NULL. */
const char *symbol_name_at(const Symbols *symbols, uint32_t address);
