#include "renderer/source/bms/score.h"
#include "tests/renderer/source/support/chart.h"
#include "tests/support/test.h"

#include <math.h>
#include <string.h>

/* Such as "<1@4 0@5-6 chart-untidy-objects>": each note's lane and beats, then each warning. */
static Buffer describe(Span text, int32_t seed) {
    TestChart made = test_chart(text, seed);
    Buffer words = {0};
    for (size_t k = 0; made.read && k < made.chart.note_count; k++) {
        const BmsNote *note = &made.chart.notes[k];
        buffer_printf(&words, " %d@%g", note->lane, note->beat);
        if (note->end != note->beat) buffer_printf(&words, "-%g", note->end);
    }
    for (size_t k = 0; k < made.job.warning_count; k++)
        buffer_printf(&words, " %s", made.job.warnings[k].code);
    buffer_printf(&words, "%s>", made.job.problem.detail);
    words.data[0] = '<';
    arena_free(&made.arena);
    return words;
}

static void check_chart(const char *text, const char *want) {
    Buffer got = describe(span_of_text(text), 0);
    CHECK_CONTAINS((const char *)got.data, want);
    buffer_free(&got);
}

static void check_beat(const char *text, double seconds, double beat) {
    TestChart made = test_chart(span_of_text(text), 0);
    REQUIRE(made.read);
    CHECK_EQUAL(llround(bms_beat_at(&made.chart, seconds) * 1e6), llround(beat * 1e6));
    arena_free(&made.arena);
}

static void check_refused(Span text, const char *cause) {
    TestChart made = test_chart(text, 0);
    CHECK(!made.read);
    CHECK_EQUAL(made.job.problem.kind, PROBLEM_IMPOSSIBLE);
    CHECK_CONTAINS(made.job.problem.pointer, CHART_POINTER);
    CHECK_CONTAINS(made.job.problem.detail, cause);
    arena_free(&made.arena);
}

TEST(channels_map_to_the_scratch_and_seven_keys) {
    check_chart("#00016:01\n#00111:01\n#00212:01\n#00313:01\n#00414:01\n#00515:01\n#00618:01\n"
                "#00719:01\n#00856:0101\n#00959:0101\n#00131:01\n#00101:01",
                "<0@0 1@4 2@8 3@12 4@16 5@20 6@24 7@28 0@32-34 7@36-38>");
}

TEST(a_chart_reads_the_same_however_it_was_saved) {
    static const char *const SAVED[] = {
        "#BPM 60\n#BPMAB 120\n#LNOBJ ZZ\n#00008:00AB\n#00111:01ZZ\n",
        "\xEF\xBB\xBF#BPM 60\r\n#BPMAB 120\r\n#LNOBJ ZZ\r\n#00008:00AB\r\n#00111:01ZZ\r\n\x1A",
        "#bpm 60\r#Bpmab 120\r#lnobj zZ\r#00008:00Ab\r#00111:01Zz",
        "  #BPM\t60.0 \n\t#EXBPMAB  1.2e2\n\x81\x40#LNOBJ ZZ\n\xA1\xA1#00008: 00AB\n#00111 01ZZ ",
        ("#BPM\343\200\20060 ; slow\n#BPMAB 120//fast\n#LNOBJ ZZ\n#00008:00AB\xC2\xA0\n#00111:01ZZ "
         "// hold\n"),
        ("#TITLE \x83\x5C\x95\x5C\n\xC7\xD1\xB1\xDB #00112:01\n#BPM 99\n#00111:01ZZ\n#00008:00AB\n"
         "#BPM 60\n#BPMAB 120\n#LNOBJ ZZ\n#BPM\n#BPM01 1e99\n#DEFEXRANK "
         "100\n#STAGEFILE\n#00102:\n"),
        "#BPM:60\n#BPMAB:120\n#LNOBJ:ZZ\n#00008:00AB\n#00111 key:01ZZ",
        "#BPM 60f\n#BPMAB=120d\n#LNOBJ=0ZZ\n#00008:00AB\n#00111:01ZZ",
        "#BPM 0x1Ep1\n#BPMAB0120\n#LNOBJ Z\n#00008:00AB\n#00111:010Z",
        "#BPM 60\n#BPMAB\xEF\xBC\x9A 120\n#LNOBJ_ZZ\n#00008:00AB\n#00111:01ZZ",
    };
    for (size_t k = 0; k < COUNT_OF(SAVED); k++) {
        check_chart(SAVED[k], "<1@4-6>");
        check_beat(SAVED[k], 3, 4);
    }
}

TEST(tempo_starts_at_130_and_follows_changes_and_stops) {
    check_beat("#00111:01", 60, 130);
    check_beat("#00003:3C\n#00008:01\n#BPM01 120", 1, 2);
    check_beat("#BPM 60\n#STOP01 48\n#00009:0001", 2.5, 2);
    check_beat("#BPM 60\n#STOP01 48\n#00009:0001", 3.5, 2.5);
    check_beat("#BPM 60\n#STOP01 48\n#00009:01", 0.5, 0);
    check_beat("#BPMaa 60\n#BPMAA 120\n#00008:aa\n#BASE 62", 1, 1);
    check_beat("#BPMaa 60\n#BPMAA 120\n#00008:aa", 1, 2);
}

TEST(a_chart_may_be_utf16_or_utf32) {
    static const uint32_t TEXT[] = U"\uFEFF#TITLE \u230A\u0A23\n#LNOBJ\u3000ZZ\n#00111:01ZZ";
    for (unsigned form = 0; form < 8; form++) {
        const unsigned bytes = form & 1 ? 4 : 2, big_endian = form & 2, unmarked = form / 4;
        Buffer text = {0};
        for (const uint32_t *unit = TEXT + unmarked; *unit; unit++)
            for (unsigned k = 0; k < bytes; k++)
                *buffer_extend(&text, 1) = (uint8_t)(*unit >> 8 * (big_endian ? bytes - 1 - k : k));
        Buffer got = describe(buffer_span(&text), 0);
        CHECK_CONTAINS((const char *)got.data, "<1@4-6>");
        buffer_free(&got);
        buffer_free(&text);
    }
}

TEST(odd_timing_plays_as_in_jbms_parser) {
    check_beat("#BPM 60\n#STOP01:48\n#00009:0001", 3.5, 2.5);
    check_beat("#BPM 60\n#STOP01 -48\n#00009:0001", 3.5, 2.5);
    check_beat("#BPM 60\n#BPM 0\n#BPM fast\n#BPM150\n#00111:01", 2, 2);
    check_beat("#BPM 60\n#BPM01 120\n#BPM01 -5\n#00008:01", 1, 2);
    check_beat("#BPM 0\n#00003:3C", 2, 2);
    check_beat("#00003:G0", 60, 256);
    check_chart("#00102:0\n#00211:01", "<1@4>");
    check_chart("#RANDOM:1\n#IF=1\n#00111:01\n#ENDIFS\n#IFx2\n#00112:01\n#ENDIF", "<1@4>");
    check_chart("#RANDOM 0\n#IF 1\n#00111:01\n#ENDIF\n#IF -1\n#00112:01\n#ENDIF", "<1@4>");
}

TEST(long_notes_span_measures) {
    check_chart("#00351:0001\n#00202:0.5\n#00151:01", "<1@4-12>");
    check_chart("#LNOBJ YY\n#LNOBJ ZZ\n#00111:0101\n#00211:YY0101ZZ", "<1@4 1@6-8 1@9 1@10-11>");
}

TEST(what_is_mended_or_left_out_gives_one_warning) {
    static const char *const CASES[][2] = {
        {"#00111:01010\n#00211:010", "<1@4 1@6 1@8 chart-untidy-objects>"},
        {"#00111:01 00 ?? 01", "<1@4 1@7 chart-untidy-objects>"},
        {"#00111:01\n#00121:0101\n#00261:01", "<1@4 chart-notes-not-shown>"},
        {"#00111:01\n#00117:01", "<1@4 chart-notes-not-shown>"},
        {"#00111:01\n#001d1:01", "<1@4 chart-notes-not-shown>"},
        {"#00111:01\n#001SC:01", "<1@4 chart-scroll-ignored>"},
        {"#00111:01\n#STP 001.500 100", "<1@4 chart-command-ignored>"},
        {"#00111:01\n#0211:01", "<1@4 chart-line-ignored>"},
        {"#00111:01\n#00108:01\n#00109:01", "<1@4 chart-undefined-object>"},
        {"#00151:01010100", "<1@4-5 1@6 chart-unpaired-long-note>"},
        {"#LNOBJ ZZ\n#00111:ZZ01", "<1@6 chart-unpaired-long-note>"},
        {"#00101:01", "<chart-without-notes>"},
        {"#BPM 120", "<chart-without-notes>"},
        {"#00002:half\n#00111:01", "<1@4 chart-bad-value>"},
        {"#LNOBJ ???\n#STOP01 long\n#00111:01", "<1@4 chart-bad-value>"},
        {"#LNTYPE 2\n#00151:0101", "<1@4-6 chart-command-ignored>"},
        {"#IF 1\n#00111:01\n#ENDIF\n#ELSE\n#SKIP", "<1@4 chart-branch-ignored>"},
        {"#RANDOM 99999999999\n#00111:01", "<1@4 chart-branch-ignored>"},
        {"#SETRANDOM 2\n#IF 1\n#00111:01\n#IF 2\n#00112:01\n#ENDIF", "<2@4 chart-missing-endif>"},
        {"#00111:01\n#SETRANDOM 2\n#IF 1\n#00112:01", "<1@4 chart-missing-endif>"},
    };
    for (size_t k = 0; k < COUNT_OF(CASES); k++) check_chart(CASES[k][0], CASES[k][1]);
}

TEST(branches_nest_and_need_no_endrandom) {
    check_chart("#SETRANDOM 2\n#IF 1\n#00111:01\n#ELSEIF 2\n#00112:01\n#ELSEIF 2\n#00113:01\n"
                "#ELSE\n#00114:01\n#ENDIF\n#IF 3\n#ELSE\n#IF 2\n#00115:01\n#ENDIF\n#ENDIF",
                "<2@4 5@4>");
    check_chart("#SETRANDOM 1\n#IF 1\n#SETRANDOM 2\n#IF 2\n#00111:01\n#ENDIF\n#ENDIF\n"
                "#IF 2\n#SETRANDOM 1\n#IF 1\n#00112:01\n#ELSE\n#00113:01\n#ENDIF\n#ENDIF\n"
                "#SETRANDOM 5\n#ENDRANDOM\n#IF 1\n#00114:01\n#ENDIF",
                "<1@4 4@4>");
    check_chart("#rondam1\n#if2\n#00111:01\n#end if\n#IF 2\n#IFEND\n#ENDIF\n#00112:01", "<2@4>");
}

TEST(a_switch_falls_through_to_its_skip) {
    check_chart("#SETSWITCH 2\n#CASE 1\n#00111:01\n#SKIP\n#CASE 2\n#00112:01\n#CASE 3\n#00113:01\n"
                "#SKIP\n#DEF\n#00114:01\n#ENDSW\n#00115:01",
                "<2@4 3@4 5@4>");
    check_chart("#SWITCH 1\n#CASE 2\n#00111:01\n#DEF\n#00112:01\n#SETRANDOM 1\n#IF 1\n#SKIP\n"
                "#ENDIF\n#00113:01\n#ENDSW",
                "<2@4>");
}

TEST(the_seed_picks_each_branch_about_as_often) {
    const Span text = span_of_text("#RANDOM 3\n#IF 1\n#00111:01\n#ENDIF\n#IF 2\n#00112:01\n#ENDIF\n"
                                   "#IF 3\n#00113:01\n#ENDIF");
    unsigned picked[BMS_LANES] = {0};
    for (int32_t seed = -75; seed < 75; seed++) {
        TestChart made = test_chart(text, seed);
        REQUIRE(made.read && made.chart.note_count == 1);
        picked[made.chart.notes[0].lane]++;
        arena_free(&made.arena);
    }
    for (size_t lane = 1; lane <= 3; lane++) CHECK(picked[lane] > 30);
}

TEST(a_refusal_names_the_line_and_the_cause) {
    static const char *const CASES[][2] = {
        {"\r\n\r\n#BPM 0\r\n#00111:01", "Line 3 of the chart: the first tempo must be"},
        {"\r\r#BPM01 1e10\r#00108:01", "Line 3 of the chart: the BPM is 1e+10"},
        {"#BPM 1e999\n#00111:01", "the BPM is inf"},
        {"#BPM 1e-300\n#00111:01", "the BPM is 1e-300"},
        {"#BPM 150,5\n#00111:01", "the first tempo must be"},
        {"#BPM nan\n#STOP01 1\n#00009:01", "the first tempo must be"},
        {"#BPM150\n#00111:01", "the first tempo must be"},
        {"#BPM90\n#00111:01", "the first tempo must be"},
        {"#00111:01\n#00102:-1", "Line 2 of the chart: the measure's length is -1"},
        {"#00111:01\n#00002:1e30", "the measure's length is 1e+30"},
        {"", "not a BMS chart"},
        {"#include <stdio.h>\n#if 1\n", "not a BMS chart"},
        {"\x89PNG\r\n\x1A\n", "not a BMS chart"},
    };
    for (size_t k = 0; k < COUNT_OF(CASES); k++)
        check_refused(span_of_text(CASES[k][0]), CASES[k][1]);
}

TEST(reading_stops_at_the_deadline_and_the_memory_limit) {
    Buffer text = {0};
    memset(buffer_extend(&text, 5000), '\n', 5000);
    Asset file = {.bytes = buffer_span(&text)};
    Arena arena = {0};
    BmsChart chart;
    Job job = test_job();
    job.deadline = 0;
    CHECK(!bms_read(&file, 0, &chart, &arena, &job));
    CHECK_CONTAINS(job.problem.detail, "--job-seconds");

    buffer_printf(&text, "#00111:");
    memset(buffer_extend(&text, 200000), '1', 200000);
    file.bytes = buffer_span(&text);
    job = test_job();
    job.memory.limit = 1 << 20;
    CHECK(!bms_read(&file, 0, &chart, &arena, &job));
    CHECK_CONTAINS(job.problem.detail, "--job-memory");
    arena_free(&arena);
    buffer_free(&text);
}

TEST(objects_are_limited) {
    Buffer text = {0};
    buffer_printf(&text, "#00111:");
    memset(buffer_extend(&text, 2 * BMS_MAX_OBJECTS), '1', 2 * BMS_MAX_OBJECTS);
    TestChart made = test_chart(buffer_span(&text), 0);
    CHECK_EQUAL(made.chart.note_count, BMS_MAX_OBJECTS);
    arena_free(&made.arena);
    buffer_printf(&text, "11");
    check_refused(buffer_span(&text), "limit of 1000000 objects");
    buffer_free(&text);
}
