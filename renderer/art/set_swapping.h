/* Set packing by local search. It can prove nothing, but it finds packings of many small sets,
 * where backtracking gets lost. */
#pragma once

#include "renderer/art/set_packing.h"

/* As pack_sets. */
bool pack_by_swapping(Bins *bins, const uint64_t *sets, uint32_t count, const Job *job);
