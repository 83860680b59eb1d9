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

static void judge_lag(const json_t *frames, double ceiling, Buffer *findings) {
    enum { MOST_LISTED = 8 };
    const size_t count = json_array_size(frames);
    if ((double)count <= ceiling) return;
    buffer_printf(findings, "It lags in %zu frame%s, and max_lag_frames is %g:", count,
                  count == 1 ? "" : "s", ceiling);
    for (size_t k = 0; k < MIN(count, MOST_LISTED); k++)
        buffer_printf(findings, "%s %.0f", k ? "," : "",
                      json_number_value(json_array_get(frames, k)));
    buffer_printf(findings, "%s.\n", count > MOST_LISTED ? " and later ones" : "");
}

static void judge_load(const json_t *report, double ceiling, Buffer *findings) {
    const json_t *percents = json_object_get(report, "cpu_percent_per_frame");
    size_t worst = 0, over = 0;
    double most = 0;
    for (size_t k = 0; k < json_array_size(percents); k++) {
        const double percent = json_number_value(json_array_get(percents, k));
        over += percent > ceiling;
        if (percent > most) worst = k;
        most = MAX(most, percent);
    }
    if (!over) return;
    buffer_printf(findings,
                  "The 68000 works for %g%% of frame %.0f, and max_cpu_percent is %g. %zu of %zu "
                  "frames are over.",
                  most, json_number_value(json_object_get(report, "start")) + (double)worst,
                  ceiling, over, json_array_size(percents));
    const json_t *busiest = json_array_get(json_object_get(report, "profile"), 0);
    if (busiest)
        buffer_printf(findings, " The busiest function is %s, at %g%%.",
                      json_string_value(json_object_get(busiest, "name")),
                      json_number_value(json_object_get(busiest, "percent")));
    buffer_printf(findings, "\n");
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
    const double *ceilings = scene->ceilings;
    const json_t *lag = json_object_get(report, "lag_frames");
    for (Ceiling kind = MAX_LAG_FRAMES; !lag && kind <= MAX_CPU_PERCENT; kind++)
        if (isfinite(ceilings[kind]))
            buffer_printf(findings, "%s is for a ROM, and this is a spec.\n", CEILING_NAMES[kind]);
    judge_lag(lag, ceilings[MAX_LAG_FRAMES], findings);
    judge_load(report, ceilings[MAX_CPU_PERCENT], findings);
    const json_t *dma = json_object_get(json_object_get(report, "budget"), "dma_bytes");
    const double bytes = json_number_value(json_object_get(dma, "used"));
    if (bytes > ceilings[MAX_DMA_BYTES])
        buffer_printf(findings, "Frame %.0f sends %.0f bytes by DMA, and max_dma_bytes is %g.\n",
                      json_number_value(json_object_get(dma, "frame")), bytes,
                      ceilings[MAX_DMA_BYTES]);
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
