#include "api/report/report.h"
#include "tests/renderer/export/support/staged.h"
#include "tests/support/test.h"

#include <string.h>

typedef struct {
    Staged staged;
    json_t *report;
} Reported;

static void report_on(Reported *reported, const char *spec) {
    stage(&reported->staged, spec, (FrameRange){0});
    REQUIRE(reported->staged.scene);
    reported->report = scene_report(reported->staged.scene, &reported->staged.job);
    REQUIRE(reported->report);
}

static void reported_free(Reported *reported) {
    json_decref(reported->report);
    staged_free(&reported->staged);
}

/* -1 where there is no such member. */
static json_int_t budget(const Reported *reported, const char *item, const char *key) {
    json_int_t value = -1;
    json_unpack(reported->report, "{s{s{sI}}}", "budget", item, key, &value);
    return value;
}

/* Empty where there is none. */
static const char *warning(const Reported *reported, const char *code) {
    const Job *job = &reported->staged.job;
    for (size_t k = 0; k < job->warning_count; k++)
        if (strcmp(job->warnings[k].code, code) == 0) return job->warnings[k].detail;
    return "";
}

static void check_warning(const char *spec, const char *code, const char *part) {
    Reported reported;
    report_on(&reported, spec);
    if (part)
        CHECK_CONTAINS(warning(&reported, code), part);
    else
        CHECK(!*warning(&reported, code));
    reported_free(&reported);
}

TEST(the_budget_counts_what_the_cartridge_sends) {
    Reported reported;
    report_on(&reported,
              "{\"frames\": 8, \"planes\": {\"a\": {\"image\": \"noise-64x64\", \"effects\": ["
              "{\"type\": \"scroll\", \"speed\": \"1 + i\"},"
              "{\"type\": \"skew\", \"axis\": \"y\", \"lines\": [100, 109], \"slope\": 1}]},"
              "\"b\": {\"image\": \"noise-64x64\", \"effects\": ["
              "{\"type\": \"scroll\", \"speed\": 1}]}}}");
    CHECK_EQUAL(budget(&reported, "tiles", "used"), 1 + 64);
    CHECK_EQUAL(budget(&reported, "dma_bytes", "used"), 224 * 4);
    CHECK_EQUAL(budget(&reported, "interrupts_per_frame", "used"), 11);
    CHECK_EQUAL(budget(&reported, "words_per_interrupt", "used"), 1);
    CHECK_EQUAL(budget(&reported, "words_per_interrupt", "line"), 100);
    CHECK_EQUAL(budget(&reported, "sprites_per_line", "line"), -1);
    CHECK_EQUAL(reported.staged.job.warning_count, 0);

    Buffer rom = {0};
    CHECK(export_rom(reported.staged.scene, (ExportLabel){0}, &rom, &reported.staged.job));
    CHECK_EQUAL(budget(&reported, "rom_bytes", "used"), rom.size);
    buffer_free(&rom);
    reported_free(&reported);
}

TEST(a_still_picture_leaves_the_whole_blank) {
    Reported reported;
    report_on(&reported, "{\"planes\": {\"a\": {}}}");
    CHECK_EQUAL(budget(&reported, "dma_bytes", "used"), 0);
    CHECK_EQUAL(budget(&reported, "dma_bytes", "limit"), 7140);
    reported_free(&reported);
}

TEST(the_vram_map_is_in_order_and_nothing_overlaps) {
    for (uint64_t seed = 1; seed <= 12; seed++) {
        Buffer spec = random_export_spec(seed);
        Reported reported;
        report_on(&reported, (const char *)spec.data);
        json_t *map = json_object_get(json_object_get(reported.report, "vram"), "map");
        CHECK(json_array_size(map) >= 5);
        int end = 0;
        for (size_t k = 0; k < json_array_size(map); k++) {
            int address = -1, bytes = 0;
            json_unpack(json_array_get(map, k), "{si si}", "address", &address, "bytes", &bytes);
            CHECK(address >= end);
            end = address + bytes;
        }
        CHECK(end <= VRAM_BYTES);
        reported_free(&reported);
        buffer_free(&spec);
    }
}

TEST(what_refuses_a_cartridge_is_a_warning) {
    Reported reported;
    report_on(&reported, "{\"frames\": 20, \"camera\": {\"x\": \"t < 7 ? 0 : 640\"},"
                         " \"planes\": {\"a\": {\"image\": \"noise-1280x224\"}}}");
    CHECK_CONTAINS(warning(&reported, "dma-overrun"), "frame 7:");
    CHECK_EQUAL(budget(&reported, "dma_bytes", "frame"), 7);
    CHECK(budget(&reported, "dma_bytes", "used") > budget(&reported, "dma_bytes", "limit"));
    reported_free(&reported);
}

#define SPRITES(side, count)                                                                       \
    "{\"frames\": 9, \"sprites\": [{\"sheet\": \"noise-" side "\", \"count\": " count ","          \
    " \"x\": \"i * 4\", \"y\": \"t < 5 ? i * 8 : 30\"}]}"

TEST(too_many_sprites_on_a_line_are_found) {
    check_warning(SPRITES("8x8", "20"), "sprites-dropped", NULL);
    check_warning(SPRITES("8x8", "21"), "sprites-dropped", "frame 5, line 30 has 21 sprites");
    check_warning(SPRITES("32x8", "10"), "sprites-dropped", NULL);
    check_warning(SPRITES("32x8", "11"), "sprites-dropped", "line 30 has 352 pixels");
}

#define COLUMNS(speed, columns)                                                                    \
    "{\"frames\": 9, \"planes\": {\"b\": {\"image\": \"noise-64x64\", \"effects\": ["              \
    "{\"type\": \"scroll\", \"lines\": [40, 99], \"speed\": " speed "},"                           \
    "{\"type\": \"scroll\", \"columns\": " columns ", \"offset\": 5}]}}}"

TEST(the_left_column_glitch_is_found_only_where_it_shows) {
    check_warning(COLUMNS("4", "[0, 3]"), "left-column-glitch",
                  "frame 1, line 40, the first pixels of plane B");
    check_warning(COLUMNS("16", "[0, 3]"), "left-column-glitch", NULL);
    check_warning(COLUMNS("4", "[1, 3]"), "left-column-glitch", NULL);
}

#define WINDOW(edge, image)                                                                        \
    "{\"frames\": 9, \"planes\": {\"window\": {\"image\": \"noise-32x32\", \"edge\": \"" edge      \
    "\"}, \"a\": {\"image\": \"noise-" image "\", \"effects\": ["                                  \
    "{\"type\": \"scroll\", \"lines\": [40, 99], \"speed\": 4}]}}}"

TEST(the_window_glitch_is_found_only_where_it_shows) {
    check_warning(WINDOW("left", "64x64"), "window-glitch", "frame 1, line 40");
    check_warning(WINDOW("right", "64x64"), "window-glitch", NULL);
    check_warning(WINDOW("left", "16x16"), "window-glitch", NULL);
}
