/* A first guess at a set packing, from which things tend to come together. */
#pragma once

#include "renderer/art/set_packing.h"

/* Fills the bins' free room. Each call guesses differently. */
void guess_bins(Bins *bins, const uint64_t *sets, uint32_t count, uint64_t *random);
