/* Chooses palette lines for art that has too many colours. */
#pragma once

#include "renderer/art/palette.h"

/* Fills the free `allowed` entries so that the groups, each in the line that suits it best, change
 * little, and says by how much. False once the job has expired. */
bool fit_closely(Palette *palette, uint64_t allowed, GroupList groups, uint64_t *error, Job *job);
