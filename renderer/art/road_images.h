/* An ART_ROAD piece: its light image above its dark one. */
#pragma once

#include "renderer/art/cut.h"

bool road_images_measure(Cutting *cutting, const ArtPiece *piece, CellGrid *grid);
/* Once decoded. Without a dark image, it is the light one a step darker. */
bool road_images_draw(Cutting *cutting, const ArtPiece *piece, Picture *picture);
