/* How busy the 68000 is, and in which functions. */
#pragma once

#include "renderer/rom/symbols.h"
#include "vdpmodel/vdp/observer.h"

typedef struct {
    VdpObserver observer;
    const Symbols *symbols;
    uint64_t work_ticks, ticks; /* of all frames so far */
    uint64_t *symbol_ticks;     /* work, by symbol; after the last, where there is none */
} Load;

Load load_new(const Symbols *symbols);
void load_free(Load *load);

typedef struct {
    const char *name;
    uint64_t ticks;
} ProfileRow;

/* ProfileRows of the functions that worked, the busiest first. The caller frees it. */
Buffer load_profile(const Load *load);
