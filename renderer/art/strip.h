/* Cuts an ART_IMAGES piece: images joined in a strip, repeated once for each tint. */
#pragma once

#include "renderer/art/cut.h"

Sheet *strip_sheet(Cutting *cutting, const Asset *image);
bool strip_shelve(Cutting *cutting, const ArtPiece *piece);
bool strip_decode(Cutting *cutting, const ArtPiece *piece);
bool strip_measure(Cutting *cutting, const ArtPiece *piece, CellGrid *grid);
/* Once decoded and measured. */
bool strip_cut(Cutting *cutting, const ArtPiece *piece, CellGrid *grid);
