/* Imports all of a scene's art at once, since its pieces share four palette lines. */
#pragma once

#include "renderer/art/art.h"

/* Remembers recent imports, up to a size. Safe to share between threads. */
typedef struct ArtCache ArtCache;

ArtCache *art_cache_new(size_t bytes);
void art_cache_free(ArtCache *cache);

/* The size in cells that each piece's grid will have, at the least cost: a PNG's header where that
 * settles it. Drawn pieces are passed over. */
bool art_measure_all(const ArtPiece *pieces, size_t count, CellGrid *grids, Job *job);
bool art_measure(const ArtPiece *piece, uint32_t *columns, uint32_t *rows, Job *job);

/* `cache` may be NULL. The job gets the same warnings whether or not the cache answers. With
 * `shadow_highlight`, fitted sprites avoid the palette entries that the VDP then treats specially.
 */
const Art *art_import(ArtCache *cache, const ArtPiece *pieces, size_t count, bool shadow_highlight,
                      Job *job);
/* Each takes NULL too. Art lasts until all who imported or shared it have released it. */
const Art *art_share(const Art *art);
void art_release(const Art *art);
