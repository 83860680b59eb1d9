#include "api/report/report.h"
#include "renderer/encode/encode.h"
#include "tests/vdpmodel/console/support/machine.h"

/* Its report, its warnings and its pictures, as text. */
static Buffer outcome(Span rom, RomOptions options) {
    Job job = test_job();
    Buffer text = {0};
    json_t *report = rom_report(rom, options, &job);
    Reel *reel = rom_open(rom, &options, &job);
    CHECK(report && reel && encode_crc(reel, &text, &job));
    if (reel) reel->close(reel);
    for (size_t k = 0; k < job.warning_count; k++)
        buffer_printf(&text, "%s\n", job.warnings[k].detail);
    const size_t size = json_dumpb(report, NULL, 0, 0);
    json_dumpb(report, (char *)buffer_extend(&text, size), size, 0);
    json_decref(report);
    return text;
}

TEST(a_run_from_a_snapshot_is_the_run_from_power_on) {
    static const char *const ROMS[] = {"demo", "chatter", "faults", "pad", "late_table"};
    static const RomOptions RUNS[] = {
        {{true, 130, 3}},
        {{true, 131, 3}},
        {{true, 160, 3}, .press = "10-20:right"},
        {{true, 160, 3}, .press = "10-21:right"},
        {{true, 200, 3}, .press = "10-21:right,180:up"},
        {{true, 200, 3}, .press = "10-21:right,180:up+x"},
        {{true, 200, 3}, .region = REGION_PAL},
        {{true, 100, 3}},
    };
    SnapshotCache *cache = snapshot_cache_new(3 << 20);
    for (size_t k = 0; k < COUNT_OF(ROMS); k++) {
        Buffer rom = test_rom(ROMS[k]);
        for (size_t run = 0; run < COUNT_OF(RUNS); run++) {
            RomOptions options = RUNS[run];
            Buffer plain = outcome(buffer_span(&rom), options);
            options.snapshots = cache;
            Buffer resumed = outcome(buffer_span(&rom), options);
            CHECK(span_equal(buffer_span(&plain), buffer_span(&resumed)));
            buffer_free(&plain);
            buffer_free(&resumed);
        }
        buffer_free(&rom);
    }
    snapshot_cache_free(cache);
}

static uint32_t frames_saved(SnapshotCache *cache, const ConsoleSetup *setup, const char *press,
                             uint32_t start) {
    static ConsoleState state;
    static RomLog log;
    Job job = test_job();
    PressScript script;
    CHECK(press_parse(press, &script, &job));
    const RunKey key = run_key(setup, &script);
    const bool found = snapshot_find(cache, &key, start, &state, &log);
    press_free(&script);
    return found ? state.monitor.frame : 0;
}

TEST(a_snapshot_serves_each_script_that_pressed_the_same_before_it) {
    static RomRecord record;
    Buffer rom = test_rom("demo");
    Job job = test_job();
    SnapshotCache *cache = snapshot_cache_new(3 << 20);
    const RomOptions options = {
        {true, 2260, 1}, .press = "2100-2110:a", .snapshots = cache, .record = &record};
    Reel *reel = rom_open(buffer_span(&rom), &options, &job);
    REQUIRE(reel && reel->next(reel, NULL, NEED_NOTHING, &job));
    CHECK_EQUAL(frames_saved(cache, &record.setup, "2100-2110:a", 2200), 2176);
    CHECK_EQUAL(frames_saved(cache, &record.setup, "2100-2104:a,2105-2110:a,2176:b", 9000), 2176);
    CHECK_EQUAL(frames_saved(cache, &record.setup, "2100-2110:a,2175:b", 2200), 2048);
    CHECK_EQUAL(frames_saved(cache, &record.setup, "2100-2110:a", 2175), 2048);
    CHECK_EQUAL(frames_saved(cache, &record.setup, "0:a", 2200), 0);
    reel->close(reel);
    snapshot_cache_free(cache);
    buffer_free(&rom);
}
