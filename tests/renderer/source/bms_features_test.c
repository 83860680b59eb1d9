/* Runs the scenarios of bemusic/bmspec from their Gherkin files. An unknown step fails. */
#include "renderer/source/bms/score.h"
#include "support/random.h"
#include "tests/renderer/source/support/chart.h"
#include "tests/support/test.h"

#include <glob.h>
#include <math.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Buffer file;
    int32_t seed;
    BmsScore *score;
    TestChart made;
} Scenario;

/* What the groups of a step's pattern matched. */
typedef struct {
    const char *at[3];
} Words;

static double number(const char *word) {
    return strtod(word, NULL);
}

static BmsId id_of(const char *word) {
    BmsId id = 0;
    REQUIRE(bms_id((const uint8_t *)word, &id));
    return id;
}

static const BmsObject *object_named(const Scenario *scenario, const char *name) {
    const BmsScore *score = scenario->score;
    size_t k = 0;
    while (k < score->object_count && score->objects[k].id != id_of(name)) k++;
    REQUIRE(k < score->object_count);
    return &score->objects[k];
}

static const BmsNote *note_named(const Scenario *scenario, const char *name) {
    const BmsObject *object = object_named(scenario, name);
    const BmsChart *chart = &scenario->made.chart;
    REQUIRE(scenario->made.read);
    const double *bar = &chart->bars[object->measure];
    const double beat = bar[0] + object->fraction * (bar[1] - bar[0]);
    size_t k = 0;
    while (k < chart->note_count && fabs(chart->notes[k].beat - beat) > 1e-9) k++;
    REQUIRE(k < chart->note_count);
    return &chart->notes[k];
}

static bool has_sentences(const Scenario *scenario, Words words) {
    const BmsSentenceKind kind = words.at[1][0] == 'h' ? BMS_HEADER : BMS_CHANNEL;
    BmsText text = {.rest = buffer_span(&scenario->file)};
    double count = 0;
    for (BmsSentence sentence; bms_next_sentence(&text, &sentence);) count += sentence.kind == kind;
    return count == number(words.at[0]);
}

static bool has_objects(const Scenario *scenario, Words words) {
    return (double)scenario->score->object_count == number(words.at[0]);
}

static bool has_notes(const Scenario *scenario, Words words) {
    return (double)scenario->made.chart.note_count == number(words.at[0]);
}

static bool is_on_beat(const Scenario *scenario, Words words) {
    return note_named(scenario, words.at[0])->beat == number(words.at[1]);
}

static bool is_on_channel(const Scenario *scenario, Words words) {
    return object_named(scenario, words.at[0])->channel == id_of(words.at[1]) &&
           note_named(scenario, words.at[0])->beat == number(words.at[2]);
}

static bool is_on_time(const Scenario *scenario, Words words) {
    const double beat = note_named(scenario, words.at[0])->beat, seconds = number(words.at[1]);
    return bms_beat_at(&scenario->made.chart, seconds - 1e-6) < beat &&
           bms_beat_at(&scenario->made.chart, seconds + 1e-6) >= beat;
}

static bool is_long(const Scenario *scenario, Words words) {
    const BmsNote *note = note_named(scenario, words.at[0]);
    return note->beat == number(words.at[1]) && note->end == number(words.at[2]);
}

static const struct {
    const char *pattern;
    bool (*holds)(const Scenario *, Words);
} STEPS[] = {
    {"there should be ([0-9]+) (header|channel) sentences?$", has_sentences},
    {"there should be ([0-9]+) objects$", has_objects},
    {"there should be ([0-9]+) playable notes$", has_notes},
    {"object (..) should be at beat ([0-9.]+)$", is_on_beat},
    {"object (..) should be on channel (..) at beat ([0-9.]+)$", is_on_channel},
    {"object (..) should be at ([0-9.]+) seconds$", is_on_time},
    {"object (..) should be a long note from beat ([0-9.]+) to ([0-9.]+)$", is_long},
};

static bool step_holds(const Scenario *scenario, const char *line) {
    REQUIRE(scenario->score);
    for (size_t k = 0; k < COUNT_OF(STEPS); k++) {
        regex_t pattern;
        regmatch_t groups[4];
        REQUIRE(regcomp(&pattern, STEPS[k].pattern, REG_EXTENDED) == 0);
        const bool matches = regexec(&pattern, line, COUNT_OF(groups), groups, 0) == 0;
        Words words = {{NULL}};
        for (size_t g = 0; matches && g < pattern.re_nsub; g++)
            words.at[g] = line + groups[g + 1].rm_so;
        regfree(&pattern);
        if (matches) return STEPS[k].holds(scenario, words);
    }
    return false;
}

/* The list is such as "2, 1", and every scenario draws from 1 and 2. */
static bool seed_yields(int32_t seed, const char *list) {
    uint64_t state = (uint64_t)seed;
    for (; *list; list++)
        if (*list >= '0' && *list != '1' + (int)random_below(&state, 2)) return false;
    return true;
}

static void read_chart(Scenario *scenario) {
    Job job = test_job();
    const Span file = buffer_span(&scenario->file);
    scenario->score = bms_score_read(&(BmsText){file, 0, CHART_POINTER, &job}, scenario->seed);
    scenario->made = test_chart(file, scenario->seed);
}

static void clear(Scenario *scenario) {
    buffer_free(&scenario->file);
    bms_score_free(scenario->score);
    arena_free(&scenario->made.arena);
    *scenario = (Scenario){0};
}

static size_t run_feature(const char *path) {
    static const char YIELDS[] = "Given the random number generator yields";
    Buffer feature = test_read_file(path);
    buffer_append(&feature, "", 1);
    Scenario scenario = {0};
    size_t scenarios = 0;
    bool in_file = false;
    for (char *rest = (char *)feature.data, *line; (line = strsep(&rest, "\r\n"));) {
        const Span step = bms_without_indent(span_of_text(line));
        if (span_starts_with(step, "\"\"\"")) {
            in_file = !in_file;
            if (!in_file) read_chart(&scenario);
        } else if (in_file) {
            buffer_printf(&scenario.file, "%s\n", line);
        } else if (span_starts_with(step, "Scenario:")) {
            clear(&scenario);
            scenarios++;
        } else if (span_starts_with(step, YIELDS)) {
            while (!seed_yields(scenario.seed, (const char *)step.data + strlen(YIELDS))) {
                scenario.seed++;
                REQUIRE(scenario.seed < 1000);
            }
        } else if (span_starts_with(step, "Then ") || span_starts_with(step, "And ")) {
            test_equal(step_holds(&scenario, line), true, line, path, 0);
        }
    }
    clear(&scenario);
    buffer_free(&feature);
    return scenarios;
}

TEST(every_bmspec_scenario_holds) {
    const char *folder = test_outside_data("bms");
    if (!folder) return;
    char pattern[4096];
    snprintf(pattern, sizeof pattern, "%s/*.feature", folder);
    glob_t found;
    REQUIRE(glob(pattern, 0, NULL, &found) == 0);
    for (size_t k = 0; k < found.gl_pathc; k++) CHECK(run_feature(found.gl_pathv[k]) > 0);
    globfree(&found);
}
