/* Imports up to four PNGs, given back to back, as one scene's art. Their checksums are mended
 * first, and the seeds are not compressed, so that mutations reach the pixels. */
#include "renderer/art/import/import.h"
#include "support/memory.h"
#include "tests/fuzz/bounded_job.h"
#include "tests/fuzz/png_checksums.h"

#include <libdeflate.h>
#include <stdlib.h>

enum { MOST_PIECES = 4 };

static void check_piece(const Art *art, const ArtPiece *piece, const CellGrid *grid, Job *job) {
    uint32_t columns = 0, rows = 0;
    if (art_measure(piece, &columns, &rows, job) &&
        (columns != grid->columns || rows != grid->rows))
        abort();
    for (const Cell *cell = grid->cells; cell < grid->cells + grid->columns * grid->rows; cell++) {
        const uint32_t line = *cell >> CELL_LINE_SHIFT & 3;
        if (piece->use == USE_SPRITE && line != (*grid->cells >> CELL_LINE_SHIFT & 3)) abort();
        const Tile tile = tile_pool_shown(&art->pool, *cell);
        for (unsigned k = 0; k < 64; k++) {
            const uint32_t entry = tile.rows[k / 8] >> k % 8 * 4 & 15;
            if (entry && !(art->used >> (16 * line + entry) & 1)) abort();
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const Color TINTS[] = {0xEEE, 0x28E};
    Arena arena = {0};
    uint8_t *bytes = arena_copy(&arena, data, size);
    Asset files[MOST_PIECES];
    ArtPiece pieces[MOST_PIECES];
    size_t count = 0;
    const uint32_t choices = libdeflate_crc32(0, data, size);
    for (size_t at = 0; at < size && count < MOST_PIECES; at += files[count++].bytes.size) {
        const uint32_t choice = choices >> 4 * count;
        files[count] = (Asset){{bytes + at, png_mend_checksums(bytes + at, size - at)}, "/image"};
        pieces[count] = (ArtPiece){"/image",
                                   ART_IMAGES,
                                   .use = choice % 4 ? USE_PLANE : USE_SPRITE,
                                   .images = &files[count],
                                   .image_count = 1,
                                   .stacked = choice & 4,
                                   .tints = TINTS,
                                   .tint_count = choice % 4 == 1 ? COUNT_OF(TINTS) : 0};
    }
    Limits limits = fuzz_limits();
    limits.image_pixels = 1 << 18;
    Job job;
    fuzz_job_start(&job, &limits);
    const Art *art = art_import(NULL, pieces, count, choices >> 31, &job);
    if (!art != (job.problem.kind != PROBLEM_NONE)) abort();
    if (art && job_has_warning(&job, "colors-merged") != (art->changed_pixels > 0)) abort();
    for (size_t k = 0; art && k < count; k++) check_piece(art, &pieces[k], &art->grids[k], &job);
    art_release(art);
    arena_free(&arena);
    fuzz_job_end(&job);
    return 0;
}
