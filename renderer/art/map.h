/* Cuts an ART_TILE_MAP piece, drawing each distinct stack of blocks once. */
#pragma once

#include "renderer/art/cut.h"

bool map_shelve(Cutting *cutting, const TileMap *map);
bool map_measure(Cutting *cutting, const TileMap *map, CellGrid *grid);
/* Once measured. */
bool map_cut(Cutting *cutting, const TileMap *map, CellGrid *grid);
