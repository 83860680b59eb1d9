/* Art that asks for much: what stops it, and what it is told. */
#include "tests/renderer/art/support/imported.h"

#include <string.h>

static void put_blank(Buffer *png, int width, int height) {
    PngFile file = png_file_new(width, height, GREY, 1);
    png_file_write(&file, png);
    png_file_free(&file);
}

TEST(advice_suits_whoever_asked_for_the_image) {
    static const char *const SPECS[][2] = {
        {"{'planes': {'a': {'image': '0'}}}", "Split it into `screens`"},
        {"{'planes': {'a': {'screens': ['0']}}}", "more screens"},
        {"{'planes': {'a': {'road': {'image': '0'}}}}", "Crop it to the road"},
        {"{'planes': {'a': {'tilemap': {'tileset': '0', 'rows': [[0]]}}}}", "Lay its tiles out"},
        {"{'planes': {'window': {'image': '0'}}}", "the window does not scroll"},
        {"{'sprites': [{'sheet': '0'}]}", "Lay its pictures out"},
    };
    Stage stage = {0};
    put_blank(&stage.files[0], 16392, 8);
    for (size_t k = 0; k < COUNT_OF(SPECS); k++) {
        CHECK(!stage_open(&stage, "%s", SPECS[k][0]));
        CHECK_CONTAINS(stage.job.problem.detail, SPECS[k][1]);
        CHECK_EQUAL(strstr(stage.job.problem.detail, "`screens`") != NULL, k == 0);
    }
    stage_close(&stage);
}

TEST(road_images_count_toward_the_limit_on_pixels) {
    Buffer light = {0}, dark = {0};
    put_blank(&light, 64, 64);
    put_blank(&dark, 64, 63);
    const Asset images[] = {{buffer_span(&light), "/light"}, {buffer_span(&dark), "/dark"}};
    const ArtPiece piece = {"/road", ART_ROAD, USE_ROAD, .images = images, .image_count = 2};
    Limits limits = DEFAULT_LIMITS;
    for (uint32_t less = 0; less < 2; less++) {
        limits.image_pixels = 64 * 127 - less;
        Job job = test_job();
        job.limits = &limits;
        const Art *art = art_import(NULL, &piece, 1, false, &job);
        CHECK_EQUAL(!art, less);
        if (less) CHECK_CONTAINS(job.problem.detail, "8128 pixels, and the limit is 8127");
        art_release(art);
    }
    buffer_free(&light);
    buffer_free(&dark);
}

TEST(an_import_answers_to_its_job) {
    Buffer png = {0};
    put_blank(&png, 1024, 1024);
    const ArtPiece piece = {"/a", ART_IMAGES, .images = &(Asset){buffer_span(&png), "/a"},
                            .image_count = 1};
    const atomic_bool cancelled = true;
    ArtCache *cache = art_cache_new(1 << 20);
    Job job = test_job();
    memory_budget_start(&job.memory, 1 << 20);
    memory_charge_to(&job.memory);
    CHECK(!art_import(cache, &piece, 1, false, &job));
    memory_charge_to(NULL);
    CHECK_CONTAINS(job.problem.detail, "limit of 1 MiB of memory");

    job = test_job();
    const Art *art = art_import(cache, &piece, 1, false, &job);
    CHECK(art);
    art_release(art);
    job.cancelled = &cancelled;
    CHECK(!art_import(cache, &piece, 1, false, &job));
    art_cache_free(cache);
    buffer_free(&png);
}
