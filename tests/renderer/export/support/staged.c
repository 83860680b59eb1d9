#include "tests/renderer/export/support/staged.h"

#include "api/spec/read.h"
#include "renderer/encode/png.h"
#include "renderer/support/random.h"
#include "tests/support/test.h"

#include <stdlib.h>
#include <string.h>

static bool fetch_noise(const FileSource *source, const char *name, const char *pointer,
                        Arena *arena, Span *bytes, Job *job) {
    (void)source, (void)pointer, (void)job;
    char *rest;
    const uint32_t width = (uint32_t)strtoul(name + strlen("noise-"), &rest, 10);
    const uint32_t height = (uint32_t)strtoul(rest + 1, NULL, 10);
    uint64_t seed = 1; /* one palette for all, so that specs can name entries by index */
    uint8_t palette[16][3];
    for (size_t k = 0; k < sizeof palette; k++) palette[k / 3][k % 3] = (uint8_t)random_next(&seed);
    seed = width;
    uint8_t *pixels = memory_zeroed(width, height);
    for (size_t k = 0; k < (size_t)width * height; k++) pixels[k] = random_next(&seed) % 16;
    Buffer png = {0};
    png_append_indexed(&png,
                       &(IndexedImage){width, height, pixels, (const uint8_t(*)[3])palette, 16});
    *bytes = (Span){arena_copy(arena, png.data, png.size), png.size};
    buffer_free(&png);
    free(pixels);
    return true;
}

void stage(Staged *staged, const char *spec, FrameRange range) {
    static const FileSource noise = {fetch_noise};
    *staged = (Staged){.job = test_job()};
    const Spec *read = spec_read(span_of_text(spec), &noise, &staged->arena, &staged->job);
    if (read) staged->scene = scene_compile(read, &(SceneOptions){.range = range}, &staged->job);
}

void staged_free(Staged *staged) {
    if (staged->scene) scene_free(staged->scene);
    arena_free(&staged->arena);
}
