#include "api/check/judge.h"

#include "renderer/inspect/hashes.h"

#include <math.h>
#include <string.h>
#include <sys/param.h>

static bool allows(const CheckScene *scene, const json_t *code) {
    for (size_t k = 0; k < json_array_size(scene->allowed); k++)
        if (json_equal(json_array_get(scene->allowed, k), code)) return true;
    return false;
}

/* A scene's report, and how far into the scene a limit has been found broken. */
typedef struct {
    const CheckScene *scene;
    const json_t *report;
    Buffer *findings;
    double start, frames_to_last_excess;
} Trial;

static double number_in(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static void note_excess(Trial *trial, double frame) {
    trial->frames_to_last_excess = MAX(trial->frames_to_last_excess, frame - trial->start + 1);
}

static void judge_lag(Trial *trial) {
    enum { MOST_LISTED = 8 };
    const json_t *frames = json_object_get(trial->report, "lag_frames");
    const double ceiling = trial->scene->ceilings[MAX_LAG_FRAMES];
    const size_t end = json_array_size(frames);
    size_t first = 0;
    while (first < end &&
           json_number_value(json_array_get(frames, first)) < trial->start + trial->scene->settle)
        first++;
    const size_t count = end - first;
    if ((double)count <= ceiling) return;
    note_excess(trial, json_number_value(json_array_get(frames, end - 1)));
    buffer_printf(trial->findings, "It lags in %zu frame%s, and max_lag_frames is %g:", count,
                  count == 1 ? "" : "s", ceiling);
    for (size_t k = 0; k < MIN(count, MOST_LISTED); k++)
        buffer_printf(trial->findings, "%s %.0f", k ? "," : "",
                      json_number_value(json_array_get(frames, first + k)));
    buffer_printf(trial->findings, "%s.\n", count > MOST_LISTED ? " and later ones" : "");
}

typedef struct {
    size_t frames; /* that are over the ceiling */
    double most, frame;
} Excess;

static Excess find_excess(Trial *trial, const char *per_frame, Ceiling kind) {
    const json_t *values = json_object_get(trial->report, per_frame);
    Excess excess = {0};
    for (size_t k = trial->scene->settle; k < json_array_size(values); k++) {
        const double value = json_number_value(json_array_get(values, k)),
                     frame = trial->start + (double)k;
        if (value <= trial->scene->ceilings[kind]) continue;
        note_excess(trial, frame);
        excess.frames++;
        if (value > excess.most) excess = (Excess){excess.frames, value, frame};
    }
    return excess;
}

static void judge_load(Trial *trial) {
    const Excess excess = find_excess(trial, "cpu_percent_per_frame", MAX_CPU_PERCENT);
    if (!excess.frames) return;
    buffer_printf(
        trial->findings,
        "The 68000 works for %g%% of frame %.0f, and max_cpu_percent is %g. Frames over that: %zu.",
        excess.most, excess.frame, trial->scene->ceilings[MAX_CPU_PERCENT], excess.frames);
    const json_t *busiest = json_array_get(json_object_get(trial->report, "profile"), 0);
    if (busiest)
        buffer_printf(trial->findings, " The scene's busiest function is %s, at %g%%.",
                      json_string_value(json_object_get(busiest, "name")),
                      number_in(busiest, "percent"));
    buffer_printf(trial->findings, "\n");
}

/* A spec's report has only its worst frame, and a spec does not load. */
static void judge_dma(Trial *trial, bool is_rom) {
    const json_t *peak = json_object_get(json_object_get(trial->report, "budget"), "dma_bytes");
    const Excess excess = is_rom ? find_excess(trial, "dma_bytes_per_frame", MAX_DMA_BYTES)
                                 : (Excess){1, number_in(peak, "used"), number_in(peak, "frame")};
    const double ceiling = trial->scene->ceilings[MAX_DMA_BYTES];
    if (excess.most > ceiling)
        buffer_printf(trial->findings,
                      "Frame %.0f sends %.0f bytes by DMA, and max_dma_bytes is %g.\n",
                      excess.frame, excess.most, ceiling);
}

void judge_report(const CheckScene *scene, const json_t *report, Buffer *findings) {
    const json_t *warnings = json_object_get(report, "warnings");
    for (size_t k = 0; k < json_array_size(warnings); k++) {
        const json_t *warning = json_array_get(warnings, k),
                     *code = json_object_get(warning, "code");
        if (!allows(scene, code))
            buffer_printf(findings, "%s [%s]\n",
                          json_string_value(json_object_get(warning, "detail")),
                          json_string_value(code));
    }
    const bool is_rom = json_object_get(report, "lag_frames") != NULL;
    for (Ceiling kind = MAX_LAG_FRAMES; !is_rom && kind <= MAX_CPU_PERCENT; kind++)
        if (isfinite(scene->ceilings[kind]))
            buffer_printf(findings, "%s is for a ROM, and this is a spec.\n", CEILING_NAMES[kind]);
    const double frames = number_in(report, "frames");
    if (scene->settle >= frames)
        buffer_printf(findings,
                      "\"settle\" leaves none of the scene's %.0f frames to hold to its limits.\n",
                      frames);
    Trial trial = {scene, report, findings, number_in(report, "start")};
    judge_lag(&trial);
    judge_load(&trial);
    judge_dma(&trial, is_rom);
    if (trial.frames_to_last_excess > 0 && trial.frames_to_last_excess <= frames / 4)
        buffer_printf(findings,
                      "That is only at the start. If the game is still loading there, give "
                      "\"settle\": %.0f.\n",
                      trial.frames_to_last_excess);
}

/* A CSV row: the frame's number, and the cells after it. */
typedef struct {
    Span frame, cells;
} Row;

#define SHOWN(span) (int)MIN((span).size, 80), (const char *)(span).data

static Span take_until(Span *text, char separator) {
    const uint8_t *end = text->size ? memchr(text->data, separator, text->size) : NULL;
    const Span taken = {text->data, end ? (size_t)(end - text->data) : text->size};
    *text = end ? (Span){end + 1, text->size - taken.size - 1} : (Span){text->data, 0};
    return taken;
}

/* Git may have given the lines Windows endings. */
static bool take_row(Span *text, Row *row) {
    row->cells = take_until(text, '\n');
    if (row->cells.size && row->cells.data[row->cells.size - 1] == '\r') row->cells.size--;
    row->frame = take_until(&row->cells, ',');
    return row->frame.size > 0;
}

static size_t count_frames(Span text) {
    size_t count = 0;
    for (Row row, last = {0}; take_row(&text, &row); last = row)
        count += !span_equal(row.frame, last.frame);
    return count;
}

/* Takes the headers off, and is whether the rows can be compared. */
static bool judge_shape(const char *what, Span *expected, Span *got, Buffer *findings) {
    Row old, new;
    take_row(expected, &old);
    take_row(got, &new);
    if (!span_equal(old.cells, new.cells)) {
        buffer_printf(findings, "%s: the columns are \"%.*s\", and \"%.*s\" were expected.\n", what,
                      SHOWN(new.cells), SHOWN(old.cells));
        return false;
    }
    const size_t frames = count_frames(*got), wanted = count_frames(*expected);
    if (frames != wanted)
        buffer_printf(findings, "%s: there are %zu frames, and %zu were expected.\n", what, frames,
                      wanted);
    return true;
}

static Span picture_of(Row row) {
    return take_until(&row.cells, ',');
}

static void name_changes(Row old, Row new, Buffer *findings) {
    static const char *const WORDS[HASH_KINDS] = {[HASH_SCROLL] = "scroll",
                                                  [HASH_COLORS] = "colours",
                                                  [HASH_TILES] = "tiles",
                                                  [HASH_SPRITES] = "sprites",
                                                  [HASH_MODES] = "modes"};
    Buffer lists[2] = {0};
    for (HashKind kind = 0; kind < HASH_KINDS; kind++) {
        Buffer *list = &lists[span_equal(take_until(&old.cells, ','), take_until(&new.cells, ','))];
        if (WORDS[kind]) buffer_printf(list, "%s%s", list->size ? ", " : "", WORDS[kind]);
    }
    for (size_t same = 0; same < COUNT_OF(lists); same++) {
        if (lists[same].size)
            buffer_printf(findings, " %s: %s.", same ? "Unchanged" : "Changed",
                          (const char *)lists[same].data);
        buffer_free(&lists[same]);
    }
}

/* Whether `late` shows the pictures of `early`, only that many frames later. */
static bool is_delayed(Span early, Span late, size_t frames) {
    Row one, other;
    size_t compared = 0;
    for (size_t k = 0; k < frames; k++) take_row(&late, &other);
    for (; take_row(&early, &one) && take_row(&late, &other); compared++)
        if (!span_equal(picture_of(one), picture_of(other))) return false;
    return compared > 2 * frames;
}

static void name_delay(Span expected, Span got, Buffer *findings) {
    enum { LONGEST_DELAY = 30 };
    for (size_t frames = 1; frames <= LONGEST_DELAY; frames++) {
        const bool late = is_delayed(expected, got, frames);
        if (!late && !is_delayed(got, expected, frames)) continue;
        buffer_printf(
            findings,
            "From there on, the expected pictures come %zu frame%s %s. If loading takes "
            "another time now, start the scene at a logged line: \"start\": \"log:TEXT\".\n",
            frames, frames == 1 ? "" : "s", late ? "late" : "early");
        return;
    }
}

int64_t judge_pictures(Span expected, Span got, Buffer *findings) {
    if (!judge_shape("pictures", &expected, &got, findings)) return NO_FRAME;
    int64_t first = NO_FRAME, frames = 0;
    size_t differing = 0;
    Span old_rest = expected, new_rest = got;
    Row old, new;
    for (; take_row(&expected, &old) && take_row(&got, &new); frames++) {
        if (!span_equal(picture_of(old), picture_of(new)) && !differing++) first = frames;
        if (differing) continue;
        old_rest = expected;
        new_rest = got;
    }
    if (!differing) return NO_FRAME;
    expected = old_rest;
    got = new_rest;
    take_row(&old_rest, &old);
    take_row(&new_rest, &new);
    buffer_printf(findings, "pictures: %zu of %lld differ, first in frame %.*s.", differing,
                  (long long)frames, SHOWN(new.frame));
    name_changes(old, new, findings);
    buffer_printf(findings, "\n");
    name_delay(expected, got, findings);
    return first;
}

/* As "line 30, a 5, b 6". */
static void describe(Span names, Span cells, Buffer *findings) {
    for (const char *comma = ""; names.size; comma = ", ") {
        const Span name = take_until(&names, ','), cell = take_until(&cells, ',');
        buffer_printf(findings, "%s%.*s %.*s", comma, SHOWN(name), SHOWN(cell));
    }
}

void judge_table(Expectation kind, Span expected, Span got, Buffer *findings) {
    Row header, old, new, first_old = {0}, first_new = {0};
    take_row(&(Span){got.data, got.size}, &header);
    if (!judge_shape(EXPECTATION_NAMES[kind], &expected, &got, findings)) return;
    size_t entries = 0, differing = 0;
    for (; take_row(&expected, &old) && take_row(&got, &new); entries++)
        if (!span_equal(old.cells, new.cells) && !differing++) {
            first_old = old;
            first_new = new;
        }
    if (!differing) return;
    buffer_printf(findings, "%s: %zu of %zu entries differ, first in frame %.*s. Expected ",
                  EXPECTATION_NAMES[kind], differing, entries, SHOWN(first_new.frame));
    describe(header.cells, first_old.cells, findings);
    buffer_printf(findings, "; got ");
    describe(header.cells, first_new.cells, findings);
    buffer_printf(findings, ".\n");
}
