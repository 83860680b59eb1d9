#include "tests/renderer/art/support/imported.h"

#include <pthread.h>
#include <string.h>

/* An import that is still held is never freed, so an equal address means the same import. */
static bool share_art(Stage *held, const char *first, const char *second) {
    Stage other = *held;
    other.arena = (Arena){0};
    other.scene = NULL;
    other.reel = NULL;
    const bool shared = stage_art(held, "%s", first) == stage_art(&other, "%s", second);
    CHECK(!shared || other.job.warning_count == held->job.warning_count);
    memset(other.files, 0, sizeof other.files);
    stage_close(&other);
    return shared;
}

TEST(art_is_imported_again_only_when_it_would_differ) {
    static const struct {
        const char *first, *second;
        bool shared;
    } PAIRS[] = {
#define PLANE(keys) "{'planes': {'a': {" keys "}}}"
#define TILEMAP(keys) PLANE("'tilemap': {'tileset': '0', " keys "}")
        {PLANE("'image': '0', 'effects': [{'type': 'scroll', 'speed': 1}]"),
         PLANE("'image': '0', 'effects': [{'type': 'scroll', 'speed': 2}]"), true},
        {PLANE("'road': {'curve': 1}"), PLANE("'road': {'curve': 2}"), true},
        {TILEMAP("'rows': [[0, 1]]"), TILEMAP("'rows': [[0, 1]], 'seed': 1"), true},
        {PLANE("'image': '0'"), PLANE("'image': '1'"), false},
        {PLANE("'image': '0'"),
         "{'screen': {'shadow_highlight': true}, 'planes': {'a': {'image': '0'}}}", false},
        {PLANE("'screens': ['0', '1']"), PLANE("'screens': ['0', '1'], 'direction': 'y'"), false},
        {PLANE("'screens': ['0'], 'loop': true, 'tints': ['#ff0000']"),
         PLANE("'screens': ['0'], 'loop': true, 'tints': ['#00ff00']"), false},
        {PLANE("'road': {}"), PLANE("'road': {'width': 2000}"), false},
        {TILEMAP("'rows': [[0, 1]]"), TILEMAP("'rows': [[1, 0]]"), false},
        {TILEMAP("'rows': [[0, 1]]"), TILEMAP("'rows': [[0], [1]]"), false},
        {TILEMAP("'rows': [[0]]"), TILEMAP("'rows': [[0]], 'tile_size': 16"), false},
    };
    Stage stage = {.options.art_cache = art_cache_new(8 << 20)};
    for (size_t k = 0; k < 2; k++) {
        PngFile file = noise_file(20, 20, 100, k);
        png_file_write(&file, &stage.files[k]);
        png_file_free(&file);
    }
    for (size_t k = 0; k < COUNT_OF(PAIRS); k++)
        if (share_art(&stage, PAIRS[k].first, PAIRS[k].second) != PAIRS[k].shared)
            test_stop(PAIRS[k].second, __FILE__, __LINE__);
    art_cache_free(stage.options.art_cache);
    stage_close(&stage);
}

/* Each number gives other art, of 64 tiles in one colour that tells the number. */
static const Art *import_numbered(ArtCache *cache, unsigned number) {
    Picture picture = picture_new(64, 64);
    for (unsigned k = 0; k < 64 * 64; k++)
        if (k * k * k % 8191 % 2)
            picture.pixels[k] =
                PICTURE_OPAQUE | color_from_levels(number & 7, number >> 3 & 7, number >> 6);
    Job job = test_job();
    const Art *art =
        art_import(cache, &(ArtPiece){"/a", ART_DRAWN, .drawn = &picture}, 1, false, &job);
    picture_free(&picture);
    return art;
}

/* Whether art number 0 is still there after so many others, if it is used again every so often. */
static bool survives(size_t bytes, unsigned others, unsigned used_every) {
    ArtCache *cache = art_cache_new(bytes);
    const Art *first = import_numbered(cache, 0);
    for (unsigned k = 1; k <= others; k++) {
        art_release(import_numbered(cache, k));
        if (k % used_every == 0) art_release(import_numbered(cache, 0));
    }
    const Art *again = import_numbered(cache, 0);
    const bool same = first == again;
    art_cache_free(cache);
    art_release(first);
    art_release(again);
    return same;
}

TEST(the_cache_drops_what_was_used_longest_ago) {
    CHECK(!survives(2000, 0, 1));
    CHECK(survives(40000, 2, 1000));
    CHECK(!survives(40000, 20, 1000));
    CHECK(survives(40000, 20, 2));
    CHECK(survives(SIZE_MAX, 255, 1000));
    CHECK(!survives(SIZE_MAX, 256, 1000));
}

/* Returns NULL if every import was the right one. */
static void *import_many(void *cache) {
    bool right = true;
    for (unsigned k = 0; k < 400; k++) {
        const unsigned number = k * k / 7 % 8;
        const Art *art = import_numbered(cache, number);
        right = right && art->palette[1] == color_from_levels(number, 0, 0);
        art_release(art);
    }
    return right ? NULL : cache;
}

TEST(threads_share_a_cache_that_keeps_overflowing) {
    ArtCache *cache = art_cache_new(40000);
    pthread_t threads[4];
    for (size_t k = 0; k < COUNT_OF(threads); k++)
        REQUIRE(pthread_create(&threads[k], NULL, import_many, cache) == 0);
    for (size_t k = 0; k < COUNT_OF(threads); k++) {
        void *wrong = NULL;
        pthread_join(threads[k], &wrong);
        CHECK(!wrong);
    }
    art_cache_free(cache);
}
