#include "renderer/export/sgdk/tracks.h"

#include "renderer/scene/vram.h"
#include "support/memory.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FRACTION_BITS = 22,
    SCROLL_RANGE = 1024,
    /* More short bands in a row than this read better as a list. */
    SHORT_BAND_ROWS = 2,
    MAX_SHORT_BANDS = 8,
    MIN_LEVEL_ROWS = 16,
};

bool track_start(ScrollTrack *track, const SceneFacts *facts, Axis axis, ScrollPlane plane,
                 Job *job) {
    const unsigned height = (unsigned)facts->spec->screen.height;
    const unsigned rows[AXES][3] = {{1, height / 8, height},
                                    {1, (unsigned)facts->spec->screen.width / 16, 1}};
    const int mode = axis == AXIS_X ? (int)facts->hscroll_mode : (int)facts->vscroll_mode;
    *track = (ScrollTrack){axis, plane, mode, rows[axis][mode], .frames = facts->count};
    const size_t frame_bytes = track->rows * sizeof *track->values;
    if (!job_affords(job, track->frames, frame_bytes)) return false;
    track->values = memory_zeroed(track->frames, frame_bytes);
    return true;
}

void track_free(ScrollTrack *track) {
    memory_free(track->values);
}

void track_add_frame(ScrollTrack *track, const SceneFacts *facts, const LoopFrame *frame) {
    uint16_t *values = &track->values[(size_t)(frame->number - facts->first) * track->rows];
    const unsigned lines_a_row = track_row_lines(track);
    for (unsigned row = 0; row < track->rows; row++)
        values[row] = track->axis == AXIS_X
                          ? frame->scroll->hscroll[row * lines_a_row][track->plane]
                          : frame->scroll->column_vscroll[row][track->plane];
    for (size_t k = 0; k < frame->writes.line_count && track->axis == AXIS_Y; k++) {
        const LineWrite *write = &frame->writes.lines[k];
        track->interrupted |= write->memory == VDP_VSRAM && write->address / 2 == track->plane;
    }
}

static double as_printed(double pixels) {
    char text[32];
    snprintf(text, sizeof text, "%.*f", NUMBER_DECIMALS, remainder(pixels, SCROLL_RANGE));
    const double read = strtod(text, NULL);
    return read == SCROLL_RANGE / 2.0 ? -read : read + 0.0;
}

static Steady printable(double start, double speed) {
    return (Steady){as_printed(start), as_printed(speed)};
}

/* PIXELS in main.c.in. */
static uint32_t fixed(double pixels) {
    return (uint32_t)(int64_t)(ldexp(pixels, FRACTION_BITS) + (pixels > 0 ? 0.999 : 0));
}

static bool row_follows(const ScrollTrack *track, unsigned row, uint32_t position, uint32_t speed) {
    for (size_t frame = 0; frame < track->frames; frame++, position += speed)
        if (position >> FRACTION_BITS != track->values[frame * track->rows + row] % SCROLL_RANGE)
            return false;
    return true;
}

static bool row_is_steady(const ScrollTrack *track, unsigned row) {
    return row_follows(track, row, fixed(track->steady[row].start),
                       fixed(track->steady[row].speed));
}

/* For motion that the estimate missed, such as a road's or that of a camera at half a pixel a
 * frame: tries speeds that are simple fractions. */
static void fit_row(ScrollTrack *track, unsigned row) {
    static const unsigned denominators[] = {1, 2, 3, 4, 5, 8, 10};
    const uint16_t *values = &track->values[row];
    double distance = 0;
    for (size_t at = track->rows; at < (size_t)track->frames * track->rows; at += track->rows)
        distance += (values[at] - values[at - track->rows] + 0x10200) % SCROLL_RANGE - 0x200;
    for (const unsigned *parts = denominators; parts < denominators + COUNT_OF(denominators);
         parts++) {
        if (*parts > 1 && track->frames < 8 * *parts) break;
        const double speed = round(distance * *parts / fmax(track->frames - 1, 1)) / *parts;
        for (unsigned part = 0; part < *parts; part++) {
            const double start = remainder(values[0] + (double)part / *parts, SCROLL_RANGE);
            if (!row_follows(track, row, fixed(start), fixed(speed))) continue;
            track->steady[row] = printable(start, speed);
            return;
        }
    }
}

/* The longest band from that row on. Its rows must be a band by their formulas, not by chance. */
static Segment band_at(const ScrollTrack *track, unsigned first) {
    const Steady *top = &track->steady[first];
    Segment band = {.kind = SEGMENT_BAND, .first = first, .count = 1};
    if (first + 1 == track->rows) return band;
    const Steady step = printable(top[1].start - top->start, top[1].speed - top->speed);
    for (unsigned k = 1; first + k < track->rows; k = ++band.count) {
        const double apart =
            fabs(remainder(top->start + k * step.start - top[k].start, SCROLL_RANGE)) +
            fabs(top->speed + k * step.speed - top[k].speed);
        if (apart > 1e-5 ||
            !row_follows(track, first + k, fixed(top->start) + k * fixed(step.start),
                         fixed(top->speed) + k * fixed(step.speed)))
            break;
    }
    /* Any two rows lie on a line. */
    if (band.count == 2 && (step.start != 0 || step.speed != 0)) band.count = 1;
    if (band.count > 1) band.step = step;
    return band;
}

/* How many rows from that one on have the same value in every frame. */
static unsigned level_rows(const ScrollTrack *track, unsigned first) {
    unsigned count = track->rows - first;
    for (size_t frame = 0; frame < track->frames && count > 1; frame++) {
        const uint16_t *values = &track->values[frame * track->rows + first];
        unsigned same = 1;
        while (same < count && values[same] == values[0]) same++;
        count = same;
    }
    return count;
}

/* The segment that starts on that row. */
static Segment segment_at(const ScrollTrack *track, unsigned first) {
    unsigned end = first;
    while (end < track->rows && !row_is_steady(track, end)) {
        const unsigned count = level_rows(track, end);
        if (count >= MIN_LEVEL_ROWS && end > first) break;
        if (count >= MIN_LEVEL_ROWS)
            return (Segment){.kind = SEGMENT_LEVEL, .first = first, .count = count};
        end += count;
    }
    if (end > first) return (Segment){.kind = SEGMENT_TABLE, .first = first, .count = end - first};

    unsigned short_bands = 0;
    bool moves = false;
    for (; end < track->rows && row_is_steady(track, end); short_bands++) {
        const Segment band = band_at(track, end);
        if (band.count > SHORT_BAND_ROWS) break;
        moves |= track->steady[end].speed != 0;
        end += band.count;
    }
    if (short_bands <= MAX_SHORT_BANDS) return band_at(track, first);
    return (Segment){
        .kind = moves ? SEGMENT_DRIFT : SEGMENT_TABLE, .first = first, .count = end - first};
}

static bool same_frames(const ScrollTrack *track, const Segment *segment, size_t a, size_t b) {
    const uint16_t *values = &track->values[segment->first];
    return memcmp(&values[a * track->rows], &values[b * track->rows],
                  segment_width(segment) * sizeof *values) == 0;
}

/* By Knuth, Morris and Pratt's prefix function, with a frame for a letter. */
static uint32_t shortest_period(const ScrollTrack *track, const Segment *segment) {
    uint32_t *borders = memory_zeroed(track->frames, sizeof *borders);
    uint32_t border = 0;
    for (uint32_t frame = 1; frame < track->frames; frame++) {
        while (border && !same_frames(track, segment, frame, border)) border = borders[border - 1];
        borders[frame] = border += same_frames(track, segment, frame, border);
    }
    memory_free(borders);
    /* A period that does not come twice is mere chance. */
    return 2 * border < track->frames ? track->frames : track->frames - border;
}

/* For a track with too many segments to read. */
static Segment whole_track(const ScrollTrack *track) {
    Segment whole = {.kind = SEGMENT_DRIFT, .count = track->rows};
    for (unsigned row = 0; row < track->rows; row++)
        if (!row_is_steady(track, row)) whole.kind = SEGMENT_TABLE;
    return whole;
}

/* Two tables become one, also across a few still rows such as a tilt's centre. */
static void add_segment(ScrollTrack *track, Segment segment) {
    size_t end = track->segment_count;
    const Segment *last = end ? &track->segments[end - 1] : NULL;
    if (last && last->count <= SHORT_BAND_ROWS && segment_is_idle(track, last)) end--;
    Segment *table = end ? &track->segments[end - 1] : NULL;
    if (table && table->kind == SEGMENT_TABLE && segment.kind == SEGMENT_TABLE) {
        table->count = segment.first + segment.count - table->first;
        track->segment_count = end;
    } else {
        track->segments[track->segment_count++] = segment;
    }
}

bool track_split(ScrollTrack *track, const Steady *estimates, Job *job) {
    const size_t count = (size_t)track->frames * track->rows;
    size_t zeros = 0;
    while (zeros < count && track->values[zeros] % SCROLL_RANGE == 0) zeros++;
    track->idle = zeros == count && !track->interrupted;
    if (track->idle) return true;

    for (unsigned row = 0; row < track->rows; row++) {
        if (!job_continues(job)) return false;
        track->steady[row] = printable(estimates[row].start, estimates[row].speed);
        if (!row_is_steady(track, row)) fit_row(track, row);
    }
    unsigned row = 0;
    while (row < track->rows && track->segment_count < MAX_SEGMENTS) {
        if (!job_continues(job)) return false;
        const Segment segment = segment_at(track, row);
        row += segment.count;
        add_segment(track, segment);
    }
    if (row < track->rows) {
        track->segments[0] = whole_track(track);
        track->segment_count = 1;
    }
    for (Segment *segment = track->segments; segment < track->segments + track->segment_count;
         segment++) {
        if (segment->kind < SEGMENT_LEVEL) continue;
        if (!job_affords(job, track->frames, sizeof(uint32_t))) return false;
        segment->period = shortest_period(track, segment);
    }
    return true;
}
