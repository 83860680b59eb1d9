/* A cutter for each kind of piece. */
#pragma once

#include "renderer/art/cut/cutting.h"
#include "renderer/spec/overlay.h"

/* Cuts an ART_IMAGES piece: images joined in a strip, repeated once for each tint. */
Sheet *strip_sheet(Cutting *cutting, const Asset *image);
bool strip_add_sheets(Cutting *cutting, const ArtPiece *piece);
bool strip_decode(Cutting *cutting, const ArtPiece *piece);
bool strip_measure(Cutting *cutting, const ArtPiece *piece, CellGrid *grid);
/* Once decoded and measured. */
bool strip_cut(Cutting *cutting, const ArtPiece *piece, CellGrid *grid);

/* Cuts an ART_TILE_MAP piece, drawing each distinct stack of blocks once. */
bool map_add_sheets(Cutting *cutting, const TileMap *map);
bool map_measure(Cutting *cutting, const TileMap *map, CellGrid *grid);
/* Once measured. */
bool map_cut(Cutting *cutting, const TileMap *map, CellGrid *grid);

/* An ART_ROAD piece: its light image above its dark one. */
bool road_images_measure(Cutting *cutting, const ArtPiece *piece, CellGrid *grid);
/* Once decoded. Without a dark image, it is the light one a step darker. */
bool road_images_draw(Cutting *cutting, const ArtPiece *piece, Picture *picture);

/* An ART_ATLAS piece: its pictures one below another, each grown to whole cells. */
bool atlas_measure(Cutting *cutting, const ArtPiece *piece, CellGrid *grid);
/* Once decoded and measured. */
bool atlas_cut(Cutting *cutting, const ArtPiece *piece, CellGrid *grid);

/* A piece's animations and texts. */
bool overlays_add_sheets(Cutting *cutting, const ArtPiece *piece);
/* The size of an ART_BLANK piece, which holds them all. */
bool overlays_measure(Cutting *cutting, const ArtPiece *piece, CellGrid *grid);
/* Onto the cut grid of the import's piece number `place`. */
bool overlays_draw(Cutting *cutting, const ArtPiece *piece, uint32_t place, CellGrid *grid);

/* Sets a text in the built-in font or the user's. Its top left corner in the art, and its size.
 * That needs no font. */
void text_place(const TextSpec *text, int32_t at[AXES], int32_t size[AXES]);

/* The caller frees the picture's pixels, also after a failure. */
bool text_draw(Cutting *cutting, const TextSpec *text, Sheet *picture);
