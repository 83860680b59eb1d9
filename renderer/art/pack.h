/* Looks for palette lines that show art exactly. */
#pragma once

#include "renderer/art/palette.h"

/* Fills free entries so that each group finds all its colours among the `allowed` entries of one
 * line. False, with the palette as it was, where a bounded search finds no way or the job expires.
 */
bool pack_exactly(Palette *palette, uint64_t allowed, GroupList groups, const Job *job);
