#include "renderer/art/art.h"

#include "renderer/art/import.h"
#include "renderer/art/paint.h"
#include "renderer/support/memory.h"

#include <string.h>

bool art_measure(const ArtPiece *piece, uint32_t *columns, uint32_t *rows, Job *job) {
    Cutting cutting = {.job = job};
    CellGrid grid = {0};
    const bool measured = cutting_measure(&cutting, piece, &grid);
    cutting_free(&cutting);
    *columns = grid.columns;
    *rows = grid.rows;
    return measured;
}

static bool make_art(Art *art, const ArtPiece *pieces, size_t count, bool shadow_highlight,
                     Job *job) {
    art->grids = memory_zeroed(count, sizeof *art->grids);
    art->grid_count = count;
    Cutting cutting = {.job = job};
    bool made = cut_pieces(&cutting, pieces, count, art->grids);
    if (made) {
        Groups groups = groups_collect(&cutting, pieces, art->grids, count);
        Plan plan;
        made = plan_palette(&plan, &groups, &cutting.shelf.banks, shadow_highlight, job) &&
               paint_art(art, &cutting, &groups, &plan);
        memory_free(plan.places);
        groups_free(&groups);
    }
    cutting_free(&cutting);
    return made;
}

/* Under a job of its own, so that its warnings are all there and no others. */
static Import *import_afresh(const ArtPiece *pieces, size_t count, bool shadow_highlight,
                             Job *job) {
    Job own = *job;
    own.warning_count = 0;
    Import *import = memory_zeroed(1, sizeof *import);
    atomic_init(&import->holders, 1);
    if (!make_art(&import->art, pieces, count, shadow_highlight, &own)) {
        job->problem = own.problem;
        art_release(&import->art);
        return NULL;
    }
    import->warning_count = own.warning_count;
    import->warnings = memory_zeroed(own.warning_count, sizeof(Warning));
    memcpy(import->warnings, own.warnings, own.warning_count * sizeof(Warning));
    return import;
}

const Art *art_import(ArtCache *cache, const ArtPiece *pieces, size_t count, bool shadow_highlight,
                      Job *job) {
    const ImportKey key =
        cache ? import_key(pieces, count, shadow_highlight, job->limits) : (ImportKey){0};
    Import *import = cache ? art_cache_find(cache, &key) : NULL;
    if (!import) {
        import = import_afresh(pieces, count, shadow_highlight, job);
        if (!import) return NULL;
        if (cache) art_cache_keep(cache, &key, import);
    }
    for (size_t k = 0; k < import->warning_count; k++)
        job_warn(job, import->warnings[k].code, "%s", import->warnings[k].detail);
    return &import->art;
}

void art_release(const Art *art) {
    Import *import = (Import *)art;
    if (!import || atomic_fetch_sub(&import->holders, 1) > 1) return;
    for (size_t k = 0; k < art->grid_count; k++) memory_free(art->grids[k].cells);
    memory_free(art->grids);
    tile_pool_free(&import->art.pool);
    memory_free(import->warnings);
    memory_free(import);
}
