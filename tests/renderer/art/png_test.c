#include "tests/renderer/art/support/imported.h"

#include "support/random.h"

#include <glob.h>
#include <string.h>

/* In at most 15 colours. The first is the one that tRNS makes transparent, and the second differs
 * from it in the lowest bit alone. */
static PngFile random_file(ColorType type, int depth, bool transparent, uint64_t *random) {
    PngFile file = png_file_new(1 + (int)random_below(random, 40),
                                1 + (int)random_below(random, 40), type, depth);
    const int channels = png_file_channels(&file);
    uint16_t colors[15][4];
    for (int k = 0; k < 15 * 4; k++)
        colors[k / 4][k % 4] = (uint16_t)random_below(random, 1U << depth);
    memcpy(colors[1], colors[0], sizeof *colors);
    colors[1][0] ^= 1;
    /* rescomp's rules have tests of their own. */
    for (int k = 0; type == INDEXED && k < 15; k++) colors[k][0] |= colors[k][0] % 16 == 0;
    for (int k = 0; k < file.width * file.height; k++)
        memcpy(file.samples + k * channels, colors[random_below(random, 15)], (size_t)channels * 2);
    if (transparent && type == INDEXED) {
        memset(file.trns, 128, sizeof file.trns);
        file.trns[colors[0][0]] = 127;
        file.trns_size = colors[0][0] + 1;
    } else if (transparent && type < GREY_ALPHA) {
        for (; file.trns_size < 2 * channels; file.trns_size++)
            file.trns[file.trns_size] =
                (uint8_t)(colors[0][file.trns_size / 2] >> (file.trns_size % 2 ? 0 : 8));
    }
    return file;
}

static void check_exact(Span png, const PngFile *file) {
    Job job = test_job();
    const Art *art = import_png(png, &job);
    if (!art) test_stop(job.problem.detail, __FILE__, __LINE__);
    CHECK_EQUAL(count_differences(art, 0, file), 0);
    CHECK_EQUAL(job_has_warning(&job, "image-grown"), file->width % 8 || file->height % 8);
    CHECK_EQUAL(job.warning_count, job_has_warning(&job, "image-grown"));
    art_release(art);
}

TEST(every_colour_type_and_depth_is_read_exactly) {
    static const struct {
        ColorType type;
        int least, most;
    } FORMATS[] = {
        {GREY, 1, 16}, {RGB, 8, 16}, {INDEXED, 1, 8}, {GREY_ALPHA, 8, 16}, {RGB_ALPHA, 8, 16}};
    uint64_t random = 1;
    Buffer png = {0};
    for (size_t k = 0; k < COUNT_OF(FORMATS); k++)
        for (int depth = FORMATS[k].least; depth <= FORMATS[k].most; depth *= 2)
            for (int round = 0; round < 16; round++) {
                PngFile file = random_file(FORMATS[k].type, depth, round & 1, &random);
                file.interlaced = round & 2;
                png_file_write(&file, &png);
                check_exact(buffer_span(&png), &file);
                png_file_free(&file);
            }
    buffer_free(&png);
}

static int squared_steps(int a, int b) {
    int sum = 0;
    for (int shift = 1; shift < 12; shift += 4) {
        const int steps = (a >> shift & 7) - (b >> shift & 7);
        sum += steps * steps;
    }
    return sum;
}

/* Each pixel is the file's, or is counted as changed and close. Returns whether all are exact. */
static bool check_suite_file(const char *path) {
    Buffer png = test_read_file(path);
    PngFile file = png_file_read(buffer_span(&png));
    Job job = test_job();
    const Art *art = import_png(buffer_span(&png), &job);
    REQUIRE(art);
    const int width = 8 * (int)art->grids->columns, area = width * 8 * (int)art->grids->rows;
    int changed = 0, error = 0, misplaced = 0;
    for (int k = 0; k < area; k++) {
        const int x = k % width, y = k / width, want = png_file_color(&file, x, y),
                  got = art_color(art, 0, x, y);
        if (got == want) continue;
        const int index = *png_file_at(&file, x < file.width ? x : file.width - 1,
                                       y < file.height ? y : file.height - 1);
        if (got == CLEAR && file.type == INDEXED && index == 0 && want == art->grids->backdrop)
            continue;
        misplaced += got == CLEAR || want == CLEAR;
        changed++;
        error += squared_steps(got, want);
    }
    if (misplaced || changed != (int)art->changed_pixels || error > 2 * area)
        test_stop(path, __FILE__, __LINE__);
    CHECK_EQUAL(job_has_warning(&job, "colors-merged"), changed > 0);
    art_release(art);
    png_file_free(&file);
    buffer_free(&png);
    return changed == 0;
}

TEST(pngsuite_shows_its_pictures) {
    const char *folder = test_outside_data("pngsuite");
    if (!folder) return;
    Arena arena = {0};
    glob_t found;
    REQUIRE(glob(arena_printf(&arena, "%s/*.png", folder), 0, NULL, &found) == 0);
    size_t exact = 0;
    for (size_t k = 0; k < found.gl_pathc; k++) exact += check_suite_file(found.gl_pathv[k]);
    CHECK_EQUAL(found.gl_pathc, 161);
    CHECK(exact >= 124);
    globfree(&found);
    arena_free(&arena);
}

TEST(what_editors_add_to_a_png_changes_nothing) {
    enum { HUGE_METADATA = 9 << 20 };
    PngFile file = noise_file(24, 16, 15, 1);
    void *metadata = memory_zeroed(HUGE_METADATA, 1);
    append_png_chunk(&file.chunks, "gAMA", "\0\1\x86\xA0", 4);
    append_png_chunk(&file.chunks, "sRGB", "\0", 1);
    append_png_chunk(&file.chunks, "iCCP", "Photoshop ICC profile\0\0not zlib", 31);
    append_png_chunk(&file.chunks, "sBIT", "\3\3\3\1", 4);
    append_png_chunk(&file.chunks, "bKGD", "\0\xFF\0\0\0\xFF", 6);
    append_png_chunk(&file.chunks, "iTXt", metadata, HUGE_METADATA);
    for (int k = 0; k < 1100; k++) append_png_chunk(&file.chunks, "mkBT", "private", 7);
    append_png_chunk(&file.chunks, "tEXt", "Software\0GIMP", 13);
    file.chunks.data[file.chunks.size - 1] ^= 1;
    Buffer png = {0};
    png_file_write(&file, &png);
    check_exact((Span){png.data, png.size - 12}, &file);
    buffer_printf(&png, "bytes after the end\r\n");
    check_exact(buffer_span(&png), &file);
    memory_free(metadata);
    png_file_free(&file);
    buffer_free(&png);
}

TEST(transparency_survives_a_stale_checksum) {
    PngFile file = png_file_new(8, 8, GREY, 8);
    file.samples[9] = 200;
    file.trns_size = 2;
    Buffer png = {0};
    png_file_write(&file, &png);
    ((uint8_t *)memmem(png.data, png.size, "tRNS", 4))[6] ^= 1;
    check_exact(buffer_span(&png), &file);
    png_file_free(&file);
    buffer_free(&png);
}

static void check_refusal(Span png, const Limits *limits, const char *part) {
    Job job = test_job();
    job.limits = limits;
    CHECK(!import_png(png, &job));
    CHECK_CONTAINS(job.problem.detail, part);
    CHECK_CONTAINS(job.problem.pointer, "/image");
    CHECK_EQUAL(job.problem.kind, PROBLEM_IMPOSSIBLE);
}

TEST(other_files_named_png_are_refused_by_name) {
    static const char *const FILES[][2] = {
        {"\xFF\xD8\xFF\xE0", "a JPEG"},
        {"GIF89a", "a GIF"},
        {"BM6", "a BMP"},
        {"RIFF1234WEBP", "a WebP"},
        {"8BPS", "Photoshop"},
        {"1234\xE0\xA5", "Aseprite"},
        {"", "empty"},
        {"<html>", "not a PNG"},
        {"version https://git-lfs.github.com/spec/v1", "git lfs pull"},
        {"\x89PNG\n\x1A\n and so on, with its line ends converted", "damaged"},
    };
    for (size_t k = 0; k < COUNT_OF(FILES); k++)
        check_refusal(span_of_text(FILES[k][0]), &DEFAULT_LIMITS, FILES[k][1]);
}

TEST(a_png_that_is_cut_short_or_damaged_is_refused) {
    PngFile file = noise_file(16, 8, 15, 1);
    Buffer png = {0};
    png_file_write(&file, &png);
    for (size_t at = 8; at < png.size - 12; at++) {
        check_refusal((Span){png.data, at}, &DEFAULT_LIMITS, "truncated");
        png.data[at] ^= 4;
        check_refusal(buffer_span(&png), &DEFAULT_LIMITS, "The PNG is ");
        png.data[at] ^= 4;
    }
    png_file_free(&file);
    buffer_free(&png);
}

/* Up to where its pixels would start, so that decoding it fails as "truncated". */
static void write_header(Buffer *png, uint32_t width, uint32_t height) {
    Buffer header = {0};
    buffer_append_be32(&header, width);
    buffer_append_be32(&header, height);
    buffer_append(&header, "\1\3\0\0\0", 5);
    png->size = 0;
    buffer_append(png, "\x89PNG\r\n\x1A\n", 8);
    append_png_chunk(png, "IHDR", header.data, header.size);
    append_png_chunk(png, "PLTE", "rgb", 3);
    buffer_append(png, "\0\0\0\x10IDAT", 8);
    buffer_free(&header);
}

TEST(sizes_are_held_to_their_limits_before_decoding) {
    static const struct {
        uint32_t width, height;
        const char *part;
    } SIZES[] = {
        {16384, 1, "truncated"},
        {16385, 1, "16385x1 pixels, and the limit is 16384 a side"},
        {1, 16384, "truncated"},
        {1, 16385, "the limit is 16384 a side"},
        {8000, 4000, "truncated"},
        {8000, 4001, "32008000 pixels, and the limit is 32000000"},
        {INT32_MAX, INT32_MAX, "the limit is 16384 a side"},
    };
    Buffer png = {0};
    for (size_t k = 0; k < COUNT_OF(SIZES); k++) {
        write_header(&png, SIZES[k].width, SIZES[k].height);
        check_refusal(buffer_span(&png), &DEFAULT_LIMITS, SIZES[k].part);
    }
    buffer_free(&png);
}

TEST(the_limit_on_pixels_counts_each_file_of_a_spec_once) {
    Stage stage = {0};
    write_header(&stage.files[0], 4000, 4000);
    write_header(&stage.files[1], 4000, 4001);
    CHECK(!stage_open(&stage, "{'planes': {'a': {'image': '0'}, 'b': {'image': '1'}}}"));
    CHECK_CONTAINS(stage.job.problem.detail, "32004000 pixels");
    CHECK(!stage_open(&stage, "{'planes': {'a': {'image': '1'}, 'b': {'image': '1'}}}"));
    CHECK_CONTAINS(stage.job.problem.detail, "truncated");
    stage_close(&stage);
}

TEST(a_table_decodes_no_art_that_it_does_not_need) {
    static const char SPEC[] =
        "{'planes': {'a': {'image': '0'}, 'b': {'tilemap': {'tileset': '1', 'rows': [[0]]}}}}";
    /* Only the top of an RGB image tells whether a swatch header is cut off its height. */
    PngFile file = noise_file(256, 512, 15, 1);
    Stage stage = {.options.tables_only = true};
    write_header(&stage.files[1], 64, 64);
    for (int interlaced = 0; interlaced < 2; interlaced++) {
        file.interlaced = interlaced;
        png_file_write(&file, &stage.files[0]);
        stage.files[0].size /= 4;
        CHECK(stage_open(&stage, SPEC) && stage_next(&stage));
    }
    write_header(&stage.files[0], 4000, 4000);
    CHECK(stage_open(&stage, SPEC) && stage_next(&stage));
    stage.options.tables_only = false;
    CHECK(!stage_open(&stage, SPEC));
    CHECK_CONTAINS(stage.job.problem.detail, "truncated");
    stage_close(&stage);
    png_file_free(&file);
}

TEST(an_import_stops_at_the_deadline) {
    PngFile file = noise_file(64, 64, 511, 1);
    Buffer png = {0};
    png_file_write(&file, &png);
    Job job = test_job();
    job.deadline = 0;
    CHECK(!import_png(buffer_span(&png), &job));
    CHECK(job.problem.kind != PROBLEM_NONE);
    png_file_free(&file);
    buffer_free(&png);
}
