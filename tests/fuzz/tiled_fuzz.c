/* Reads a Tiled map, imports it and makes a spec for it. What follows a "|" is every external file
 * that it names. */
#include "api/tiled/proposal.h"
#include "api/tiled/tiled.h"
#include "renderer/art/import/import.h"
#include "tests/fuzz/bounded_job.h"

#include <stdlib.h>
#include <string.h>

/* Larger worlds are only slower. */
enum { MOST_CELLS = 1 << 14 };

typedef struct {
    FileSource source;
    Span map, file;
} OneFile;

static const char NAME[] = "maps/map.tmx";

static bool fetch(const FileSource *source, const char *name, const char *pointer, Arena *arena,
                  Span *bytes, Job *job) {
    (void)pointer, (void)arena, (void)job;
    const OneFile *files = (const OneFile *)source;
    *bytes = strcmp(name, NAME) == 0 ? files->map : files->file;
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const uint8_t *bar = memchr(data, '|', size);
    const size_t map_size = bar ? (size_t)(bar - data) : size;
    const OneFile external = {
        {fetch}, {data, map_size}, bar ? (Span){bar + 1, size - map_size - 1} : (Span){0}};
    const Asset file = {{data, map_size}, "/map"};
    Limits limits = fuzz_limits();
    Job job;
    fuzz_job_start(&job, &limits);
    Arena arena = {0};
    TiledCache cache = {0};
    TileMap map;
    const ArtPiece piece = {file.pointer, ART_TILE_MAP, .map = &map};
    uint32_t columns = 0, rows = 0;
    bool made =
        tiled_read(&file, NAME, &(TiledChoice){0}, &external.source, &cache, &arena, &map, &job) &&
        art_measure(&piece, &columns, &rows, &job);
    if (made && columns * rows <= MOST_CELLS) {
        const Art *art = art_import(NULL, &piece, 1, false, &job);
        Buffer spec = {0};
        made = art && tiled_propose_spec(NAME, &external.source, &spec, &job);
        buffer_free(&spec);
        art_release(art);
    }
    if (made != (job.problem.kind == PROBLEM_NONE)) abort();
    tiled_cache_free(&cache);
    arena_free(&arena);
    fuzz_job_end(&job);
    return 0;
}
