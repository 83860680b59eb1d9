#include "renderer/lift/leftover.h"

#include "renderer/motion/motion.h"

#include <stdlib.h>
#include <sys/param.h>

enum { LONGEST_GAP = 8 }; /* frames or items that are right, within one recording */

const int32_t *pose_on_line(const Pose *pose, ScrollPlane plane, Axis axis, int32_t line) {
    const int32_t *values = pose->tracks[plane][axis].at;
    if (axis == AXIS_X || !pose->by_columns) return values + line;
    const ColumnBands *bands = &pose->bands[plane];
    for (uint32_t k = 0; k < bands->count && bands->items[k].line <= line; k++)
        values = bands->items[k].at;
    return values;
}

static void note_gaps(const ScrollTable *table, uint32_t frame, const Pose *pose, int16_t *gaps) {
    /* By a strip's last line, its columns have been rewritten. */
    const int32_t *values =
        pose_on_line(pose, table->plane, table->axis, table->of_columns ? table->last_line : 0);
    const bool alike = table->of_columns && !pose->by_columns;
    for (uint32_t item = 0; item < table->items; item++)
        gaps[(size_t)frame * table->items + item] = (int16_t)shortest_way(
            table_at(table, frame, item) - values[alike ? 0 : item], SCROLL_RANGE);
}

static bool play(const Footage *footage, const Spec *spec, int16_t *const *gaps, Arena *arena,
                 Job *job) {
    MotionPlan *plan = arena_zeroed(arena, 1, sizeof *plan);
    if (!motion_plan(plan, spec, arena, job)) return false;
    Motion motion = motion_start(plan, 0);
    Pose *pose = arena_zeroed(arena, 1, sizeof *pose);
    uint32_t frame = 0;
    for (; frame < footage->frames && motion_next(&motion, pose, job); frame++)
        for (uint32_t k = 0; k < footage->table_count; k++)
            note_gaps(&footage->tables[k], frame, pose, gaps[k]);
    motion_free(&motion);
    return frame == footage->frames;
}

/* The runs of marks, bridging short gaps and, past `most` runs, all. Returns how many there are. */
static uint32_t find_runs(const bool *marks, uint32_t count, uint32_t most, Range *runs) {
    uint32_t found = 0;
    for (int32_t at = 0; at < (int32_t)count; at++) {
        if (!marks[at]) continue;
        if (!found || (found < most && at > runs[found - 1].last + LONGEST_GAP))
            runs[found++].first = at;
        runs[found - 1].last = at;
    }
    return found;
}

static bool is_wrong(const ScrollTable *table, const int16_t *gaps, uint32_t frame, uint32_t item) {
    return abs(gaps[(size_t)frame * table->items + item]) > 1;
}

/* Returns how many it takes to cover all that is wrong. */
static uint32_t place_recordings(const ScrollTable *table, uint32_t frames, const int16_t *gaps,
                                 Recording *recordings) {
    bool *wrong_frames = memory_zeroed(frames, sizeof *wrong_frames);
    for (uint32_t frame = 0; frame < frames; frame++)
        for (uint32_t item = 0; item < table->items; item++)
            wrong_frames[frame] |= is_wrong(table, gaps, frame, item);
    Range times[RECORDED_TIMES], places[RECORDED_PLACES];
    const uint32_t time_count = find_runs(wrong_frames, frames, RECORDED_TIMES, times);
    memory_free(wrong_frames);
    uint32_t count = 0;
    for (const Range *time = times; time < times + time_count; time++) {
        uint32_t from = (uint32_t)time->first, until = (uint32_t)time->last + 1;
        if (time_count == 1 && from + (frames - until) <= MIN(LONGEST_GAP, frames / 8))
            from = 0, until = frames;
        bool wrong_items[SCREEN_MAX_HEIGHT] = {0};
        for (uint32_t frame = from; frame < until; frame++)
            for (uint32_t item = 0; item < table->items; item++)
                wrong_items[item] |= is_wrong(table, gaps, frame, item);
        const uint32_t place_count = find_runs(wrong_items, table->items, RECORDED_PLACES, places);
        for (const Range *place = places; place < places + place_count; place++)
            recordings[count++] =
                (Recording){table, (uint32_t)place->first,
                            (uint32_t)(place->last + 1 - place->first), from, until};
    }
    return count;
}

/* Leaves its gaps 0. Values go on past the VDP's range where they can, so that art streams on. */
static void record(Recording *recording, uint32_t frames, int16_t *gaps, Arena *arena) {
    const uint32_t length = recording->until - recording->from, margin = length < frames;
    const size_t size = 2 * (size_t)(length + 2 * margin) * recording->count;
    uint8_t *bytes = arena_zeroed(arena, size, 1);
    for (uint32_t k = 0; k < recording->count; k++) {
        int32_t value = 0;
        for (uint32_t row = 0; row < length; row++) {
            int16_t *gap = &gaps[(size_t)(recording->from + row) * recording->table->items +
                                 recording->first + k];
            const int32_t step = shortest_way(*gap - value, SCROLL_RANGE);
            value =
                abs(step) > SCROLL_RANGE / 8 || abs(value + step) > INT16_MAX ? *gap : value + step;
            uint8_t *word = bytes + 2 * ((size_t)(row + margin) * recording->count + k);
            word[0] = (uint8_t)((uint32_t)value >> 8), word[1] = (uint8_t)value;
            *gap = 0;
        }
    }
    recording->words = (Span){bytes, size};
}

bool leftover_find(const Footage *footage, const Spec *spec, Leftover *leftover, Arena *arena,
                   Job *job) {
    *leftover = (Leftover){.recordings.items = arena_zeroed(arena, footage->table_count,
                                                            MOST_RECORDINGS * sizeof(Recording))};
    int16_t **gaps = arena_zeroed(arena, footage->table_count, sizeof *gaps);
    for (uint32_t k = 0; k < footage->table_count; k++)
        gaps[k] = memory_zeroed(footage->frames, footage->tables[k].items * sizeof(int16_t));
    const bool played = play(footage, spec, gaps, arena, job);
    for (uint32_t k = 0; k < footage->table_count; k++) {
        const ScrollTable *table = &footage->tables[k];
        Recording *recording = leftover->recordings.items + leftover->recordings.count;
        const uint32_t count =
            played ? place_recordings(table, footage->frames, gaps[k], recording) : 0;
        for (const Recording *end = recording + count; recording < end; recording++) {
            record(recording, footage->frames, gaps[k], arena);
            leftover->recorded_words +=
                (uint64_t)(recording->until - recording->from) * recording->count;
        }
        leftover->recordings.count += count;
        const size_t words = (size_t)footage->frames * table->items;
        leftover->words += words;
        for (size_t at = 0; at < words; at++) leftover->exact_words += !gaps[k][at];
        memory_free(gaps[k]);
    }
    return played;
}
