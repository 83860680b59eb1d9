/* The last step of an import: turns patches into tiles and cells, by the planned palette. */
#pragma once

#include "renderer/art/plan.h"

/* Fills in all of `art`, whose grids come with patch numbers. */
bool paint_art(Art *art, const Cutting *cutting, const Groups *groups, const Plan *plan);
