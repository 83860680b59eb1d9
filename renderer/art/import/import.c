#include "renderer/art/import/import.h"

#include "renderer/art/import/cache.h"
#include "renderer/art/palette/layout.h"
#include "support/memory.h"

#include <string.h>

bool art_measure_all(const ArtPiece *pieces, size_t count, CellGrid *grids, Job *job) {
    Cutting cutting = {.job = job};
    const bool measured = measure_pieces(&cutting, pieces, count, grids);
    cutting_free(&cutting);
    return measured;
}

bool art_measure(const ArtPiece *piece, uint32_t *columns, uint32_t *rows, Job *job) {
    CellGrid grid = {0};
    const bool measured = art_measure_all(piece, 1, &grid, job);
    *columns = grid.columns;
    *rows = grid.rows;
    return measured;
}

static bool make_art(Art *art, const ArtPiece *pieces, size_t count, bool shadow_highlight,
                     Job *job) {
    art->grids = memory_zeroed(count, sizeof *art->grids);
    art->grid_count = count;
    Cutting cutting = {.job = job};
    Groups groups = {0};
    PaletteLayout layout = {0};
    const bool made =
        cut_pieces(&cutting, pieces, count, art->grids) &&
        groups_collect(&groups, &cutting, pieces, art->grids, count) &&
        palette_lay_out(&layout, &groups, &cutting.sheets.banks, shadow_highlight, job) &&
        paint_art(art, &cutting, &groups, &layout);
    memory_free(layout.places);
    groups_free(&groups);
    cutting_free(&cutting);
    return made;
}

/* The job's warnings are set aside meanwhile, so that the import has all of its own and no others.
 */
static Import *import_afresh(const ArtPiece *pieces, size_t count, bool shadow_highlight,
                             Job *job) {
    Warning earlier[JOB_MAX_WARNINGS];
    const size_t earlier_count = job->warning_count;
    memcpy(earlier, job->warnings, earlier_count * sizeof(Warning));
    job->warning_count = 0;
    Import *import = memory_zeroed(1, sizeof *import);
    atomic_init(&import->holders, 1);
    const bool made = make_art(&import->art, pieces, count, shadow_highlight, job);
    import->warning_count = job->warning_count;
    import->warnings = memory_zeroed(job->warning_count, sizeof(Warning));
    memcpy(import->warnings, job->warnings, job->warning_count * sizeof(Warning));
    memcpy(job->warnings, earlier, earlier_count * sizeof(Warning));
    job->warning_count = earlier_count;
    if (made) return import;
    art_release(&import->art);
    return NULL;
}

const Art *art_import(ArtCache *cache, const ArtPiece *pieces, size_t count, bool shadow_highlight,
                      Job *job) {
    ImportKey key = {0};
    if (cache && !import_key(pieces, count, shadow_highlight, &key, job)) return NULL;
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
