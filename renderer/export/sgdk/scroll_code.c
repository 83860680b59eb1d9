#include "renderer/export/cartridge/recording.h"
#include "renderer/export/sgdk/project.h"
#include "renderer/export/sgdk_names.h"

#include <stdio.h>

static void append_pixels(Buffer *code, double pixels) {
    buffer_printf(code, "PIXELS(%.*f", NUMBER_DECIMALS, pixels);
    while (code->data[code->size - 1] == '0') code->size--;
    if (code->data[code->size - 1] == '.') code->size--;
    buffer_printf(code, ")");
}

static void append_position(Project *project, Buffer *code, Steady steady) {
    if (steady.start != 0) append_pixels(code, steady.start);
    if (steady.speed != 0) {
        buffer_printf(code, "%sframe * ", steady.start != 0 ? " + " : "");
        append_pixels(code, steady.speed);
    }
    if (steady.start == 0 && steady.speed == 0) buffer_printf(code, "0");
    field_set_flag(&project->fields, "steady", true);
}

/* Stores the segment's table, and appends a frame's one value, or the address of its several. */
static void append_table(Project *project, Buffer *code, const ScrollTrack *track,
                         const Segment *segment) {
    char name[32];
    const int length =
        snprintf(name, sizeof name, "%cscroll_%c", "hv"[track->axis], "ab"[track->plane]);
    if (segment->count < track->rows)
        snprintf(name + length, sizeof name - (size_t)length, "_from_%u", segment->first);
    Buffer table = {0};
    for (size_t frame = 0; frame < segment->period; frame++)
        buffer_append_words(&table, &track->values[frame * track->rows + segment->first],
                            segment_width(segment));
    project_add_binary(project, name, buffer_span(&table), 2);
    buffer_free(&table);

    char frame[32] = "frame";
    if (segment->period < track->frames)
        snprintf(frame, sizeof frame, "frame %% %u", (unsigned)segment->period);
    if (segment_width(segment) == 1)
        buffer_printf(code, "((s16 *) %s)[%s]", name, frame);
    else if (segment->period == 1)
        buffer_printf(code, "(s16 *) %s", name);
    else if (segment->period < track->frames)
        buffer_printf(code, "(s16 *) %s + (%s) * %u", name, frame, segment->count);
    else
        buffer_printf(code, "(s16 *) %s + %s * %u", name, frame, segment->count);
}

static void append_drift(Project *project, Buffer *code, const ScrollTrack *track,
                         const Segment *segment) {
    const unsigned first = segment->first, count = segment->count;
    buffer_printf(code, "    static const Drift driftsFrom%u[%u] = {\n", first, count);
    for (unsigned row = first; row < first + count; row++) {
        buffer_printf(code, "        {");
        append_pixels(code, track->steady[row].start);
        buffer_printf(code, ", ");
        append_pixels(code, track->steady[row].speed);
        buffer_printf(code, "},\n");
    }
    buffer_printf(code,
                  "    };\n    static u32 positionsFrom%u[%u];\n"
                  "    drift(&rows[%u], %u, positionsFrom%u, driftsFrom%u, frame);\n",
                  first, count, first, count, first, first);
    field_set_flag(&project->fields, "steady", true);
    field_set_flag(&project->fields, "drifts", true);
}

static void append_segment(Project *project, Buffer *code, const ScrollTrack *track,
                           const Segment *segment) {
    if (segment->kind == SEGMENT_DRIFT) {
        append_drift(project, code, track, segment);
    } else if (segment->period && segment->count == 1) {
        buffer_printf(code, "    rows[%u] = ", segment->first);
        append_table(project, code, track, segment);
        buffer_printf(code, ";\n");
    } else if (segment->kind == SEGMENT_LEVEL) {
        buffer_printf(code, "    memsetU16((u16 *) &rows[%u], ", segment->first);
        append_table(project, code, track, segment);
        buffer_printf(code, ", %u);\n", segment->count);
    } else if (segment->kind == SEGMENT_TABLE) {
        buffer_printf(code, "    memcpy(&rows[%u], ", segment->first);
        append_table(project, code, track, segment);
        buffer_printf(code, ", %u * sizeof(s16));\n", segment->count);
    } else if (!segment_is_idle(track, segment)) {
        buffer_printf(code, "    setBand(&rows[%u], %u, ", segment->first, segment->count);
        append_position(project, code, track->steady[segment->first]);
        buffer_printf(code, ", ");
        append_position(project, code, segment->step);
        buffer_printf(code, ");\n");
        field_set_flag(&project->fields, "bands", true);
    }
}

/* A track that needs no array of its own: one value, or one table. */
static void add_single_call(Project *project, const ScrollTrack *track) {
    Buffer *calls = field(&project->fields, "scroll_calls");
    buffer_printf(calls, "    %s(%s, %s", SGDK_SCROLL_CALLS[track->axis][track->mode],
                  SGDK_PLANES[track->plane], track->rows > 1 ? "0, " : "");
    if (track->segments[0].kind == SEGMENT_TABLE) {
        append_table(project, calls, track, &track->segments[0]);
    } else if (track->steady[0].speed == 0) {
        buffer_printf(calls, "%d", (int16_t)track->values[0]);
    } else {
        buffer_printf(calls, "WHOLE(");
        append_position(project, calls, track->steady[0]);
        buffer_printf(calls, ")");
    }
    if (track->rows > 1) buffer_printf(calls, ", %u, DMA_QUEUE_COPY", track->rows);
    buffer_printf(calls, ");\n");
}

void project_add_track(Project *project, const ScrollTrack *track) {
    if (track->idle) return;
    if (track->rows == 1 ||
        (track->segment_count == 1 && track->segments[0].kind == SEGMENT_TABLE)) {
        add_single_call(project, track);
        return;
    }
    const char *unit = track->axis == AXIS_Y         ? "Columns"
                       : track->mode == HSCROLL_TILE ? "TileRows"
                                                     : "Lines";
    const char letter = "AB"[track->plane];
    buffer_printf(field(&project->fields, "scroll_calls"), "    scroll%s%c(frame);\n", unit,
                  letter);
    Buffer *code = field(&project->fields, "scroll_functions");
    buffer_printf(code, "\nstatic void scroll%s%c(u16 frame)\n{\n    static s16 rows[%u];\n", unit,
                  letter, track->rows);
    for (size_t k = 0; k < track->segment_count; k++)
        append_segment(project, code, track, &track->segments[k]);
    buffer_printf(code, "    %s(%s, 0, rows, %u, DMA_QUEUE);\n}\n",
                  SGDK_SCROLL_CALLS[track->axis][track->mode], SGDK_PLANES[track->plane],
                  track->rows);
}
