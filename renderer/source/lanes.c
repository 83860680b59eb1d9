/* Heights are pixels up the chart from its start. The judge line's top edge is at the height that
 * has been scrolled, and a note's bottom edge at the height of its beat. */
#include "renderer/source/lanes.h"

#include "renderer/source/lanes_art.h"
#include "vdpmodel/vdp/timing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_HEIGHT = 1 << 28,
    HIT_PIXELS = 16, /* how far a note is past when the judge line stops flashing for it */
};

/* All that happens at one height, with a bit for each lane. However dense the chart, a row of
 * cells meets only a few of these. */
typedef struct {
    int32_t height;
    uint8_t notes; /* short ones, and both ends of long ones */
    uint8_t held;  /* long notes from here up to the next mark */
    bool bar_line;
} Mark;

struct Lanes {
    BmsChart chart;
    double pixels_per_beat, frames_per_second;
    int32_t judge_line;
    uint32_t last_frame;
    const Mark *marks; /* by height, after a blank one that is below all */
    size_t mark_count;
};

static double height_of(const Lanes *lanes, double beat) {
    return floor(beat * lanes->pixels_per_beat + 1e-6);
}

static double height_on_frame(const Lanes *lanes, uint32_t frame) {
    return height_of(lanes, bms_beat_at(&lanes->chart, frame / lanes->frames_per_second));
}

/* The highest mark that is not above the height. */
static const Mark *mark_at(const Lanes *lanes, int64_t height) {
    const Mark *mark = lanes->marks;
    for (size_t count = lanes->mark_count; count > 1; count -= count / 2)
        if (mark[count / 2].height <= height) mark += count / 2;
    return mark;
}

static int compare_marks(const void *left, const void *right) {
    const Mark *a = left, *b = right;
    return (a->height > b->height) - (a->height < b->height);
}

/* Here `held` has the lanes whose long note starts or ends. */
static size_t list_marks(const Lanes *lanes, Mark *marks) {
    const BmsChart *chart = &lanes->chart;
    int32_t held_to[BMS_LANES] = {0};
    size_t count = 0;
    marks[count++] = (Mark){.height = INT32_MIN};
    for (size_t k = 0; k < chart->bar_count; k++)
        marks[count++] = (Mark){(int32_t)height_of(lanes, chart->bars[k]), .bar_line = true};
    for (const BmsNote *note = chart->notes; note < chart->notes + chart->note_count; note++) {
        const uint8_t bit = (uint8_t)(1U << note->lane);
        const int32_t start = (int32_t)height_of(lanes, note->beat);
        const int32_t end = (int32_t)height_of(lanes, note->end);
        marks[count++] = (Mark){start, .notes = bit};
        if (end == start) continue;
        marks[count++] = (Mark){end, .notes = bit};
        /* Where long notes overlap, only the part that is not yet held is added. */
        int32_t *held = &held_to[note->lane];
        if (end <= *held) continue;
        marks[count - 1].held = bit;
        marks[count++] = (Mark){start > *held ? start : *held, .held = bit};
        *held = end;
    }
    return count;
}

static bool place_marks(Lanes *lanes, Arena *arena, Job *job) {
    const size_t most = 3 * lanes->chart.note_count + lanes->chart.bar_count + 1;
    /* Twice, for qsort's copy and then the arena's. */
    if (!job_affords(job, 2 * most, sizeof(Mark))) return false;
    Mark *marks = memory_zeroed(most, sizeof *marks);
    const size_t count = list_marks(lanes, marks);
    qsort(marks, count, sizeof *marks, compare_marks);
    Mark *last = marks;
    for (size_t k = 1; k < count; k++) {
        const Mark mark = marks[k];
        if (mark.height != last->height) {
            last[1] = (Mark){mark.height, .held = last->held};
            last++;
        }
        last->notes |= mark.notes;
        last->held ^= mark.held;
        last->bar_line |= mark.bar_line;
    }
    lanes->mark_count = (size_t)(last - marks) + 1;
    lanes->marks = arena_copy(arena, marks, lanes->mark_count * sizeof *marks);
    memory_free(marks);
    return job_continues(job);
}

static uint32_t first_frame_without_notes(const Lanes *lanes) {
    const Mark *last = &lanes->marks[lanes->mark_count - 1];
    while (last > lanes->marks && !last->notes) last--;
    uint32_t low = 0, high = INT32_MAX;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (height_on_frame(lanes, middle) > last->height)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

const Lanes *lanes_open(const LanesSpec *spec, bool pal, Arena *arena, Job *job) {
    Lanes *lanes = arena_zeroed(arena, 1, sizeof *lanes);
    lanes->pixels_per_beat = spec->pixels_per_bar * spec->speed / BMS_BEATS_PER_BAR;
    lanes->frames_per_second = frames_per_second(pal);
    lanes->judge_line = spec->judge_line;
    if (!bms_read(&spec->chart, spec->seed, &lanes->chart, arena, job)) return NULL;
    const double height = height_of(lanes, lanes->chart.bars[lanes->chart.bar_count - 1]);
    if (!(height >= 0 && height <= MAX_HEIGHT)) {
        job_record_problem(job, PROBLEM_IMPOSSIBLE, spec->chart.pointer,
                           "The chart would be %.10g pixels tall, and the limit is %d. Lower "
                           "pixels_per_bar or speed, or shorten its measures (channel 02).",
                           height, MAX_HEIGHT);
        return NULL;
    }
    if (!place_marks(lanes, arena, job)) return NULL;
    lanes->last_frame = first_frame_without_notes(lanes);
    return lanes;
}

uint32_t lanes_last_frame(const Lanes *lanes) {
    return lanes->last_frame;
}

int32_t lanes_vscroll(const Lanes *lanes, uint32_t frame) {
    /* Far above any chart the lanes are blank, and only the low bits reach the hardware. */
    const double height = height_on_frame(lanes, frame), far = 2.0 * MAX_HEIGHT;
    return -(int32_t)(height < far ? height : far + fmod(height, far));
}

static void set_stripe(uint8_t line[BMS_LANES], unsigned lane_bits, int64_t stripe) {
    for (; lane_bits; lane_bits &= lane_bits - 1) line[__builtin_ctz(lane_bits)] = (uint8_t)stripe;
}

static unsigned lanes_being_hit(const Lanes *lanes, int64_t scrolled) {
    const Mark *mark = mark_at(lanes, scrolled - 1);
    unsigned hit = mark->held;
    for (; mark->height >= scrolled - HIT_PIXELS; mark--) hit |= mark->notes;
    return hit;
}

/* In these, line y of the row is at the height top - y. */
static void lay_judge_line_and_keys(const Lanes *lanes, int64_t scrolled, int64_t top,
                                    LaneStripes *stripes) {
    const int64_t judge = top - scrolled + 1;
    const unsigned hit = judge > -LANES_JUDGE_LINES ? lanes_being_hit(lanes, scrolled) : 0;
    for (int64_t y = judge > 0 ? judge : 0; y < 8; y++) {
        const int64_t depth = y - judge;
        if (depth < LANES_JUDGE_LINES) {
            memset(stripes->at[y], (int)(STRIPE_JUDGE + depth), BMS_LANES);
            set_stripe(stripes->at[y], hit, STRIPE_JUDGE_HIT + depth);
        } else {
            memset(stripes->at[y], STRIPE_KEY, BMS_LANES);
        }
    }
}

static void lay_chart(const Lanes *lanes, int64_t scrolled, int64_t top, LaneStripes *stripes) {
    const Mark *mark = mark_at(lanes, top);
    for (int64_t y = 0; y < 8 && top - y >= scrolled; y++) {
        const int64_t height = top - y;
        if (mark->height > height) mark--;
        if (mark->bar_line && mark->height == height)
            memset(stripes->at[y], STRIPE_BAR_LINE, BMS_LANES);
        set_stripe(stripes->at[y], mark->held, STRIPE_LONG_NOTE);
        /* Of overlapping notes the later is in front, so that every bottom edge shows. */
        unsigned covered = 0;
        for (const Mark *below = mark;
             below->height > height - LANES_NOTE_LINES && below->height >= scrolled; below--) {
            set_stripe(stripes->at[y], below->notes & ~covered,
                       STRIPE_NOTE + height - below->height);
            covered |= below->notes;
        }
    }
}

void lanes_paint_row(const Lanes *lanes, const LaneEntries *entries, int32_t vscroll, int32_t row,
                     Tile tiles[LANES_COLUMNS]) {
    const int64_t scrolled = -(int64_t)vscroll, top = lanes->judge_line - 1 - 8 * (int64_t)row;
    LaneStripes stripes = {{{STRIPE_EMPTY}}};
    if (top >= scrolled) lay_chart(lanes, scrolled, top, &stripes);
    if (top - 7 < scrolled) lay_judge_line_and_keys(lanes, scrolled, top, &stripes);
    lanes_draw(&stripes, entries, tiles);
}
