#include "renderer/export/live/bands.h"
#include "renderer/export/live/parts.h"
#include "renderer/motion/columns.h"

#include <sys/param.h>

/* Slanting lines that may go straight to the VDP, with the whole of send still under ten lines. */
enum { DIRECT_LINES = 112 };

typedef struct {
    LiveParts *parts;
    RoadTerms roads[SCROLL_PLANES];
    LiveTrack tracks[SCROLL_PLANES][AXES];
    Mode modes[AXES];
    int32_t direct_lines;
} Scroll;

static bool is_listed(const Scroll *scroll, ScrollPlane plane) {
    const LiveAddition *addition = scroll->parts->addition;
    return scroll->parts->facts->spec->planes[plane].source != SOURCE_NONE &&
           !(addition && addition->leaves[plane]);
}

/* It must be right for every input, so it goes by what the effects can do. */
Mode live_mode(const MotionPlan *plan, Axis axis) {
    if (plan->spec->mode[axis] != MODE_CHEAPEST) return (Mode)plan->spec->mode[axis];
    return MAX(plan->finest[PLANE_A][axis], plan->finest[PLANE_B][axis]);
}

static void start_track(Scroll *scroll, ScrollPlane plane, Axis axis) {
    const MotionPlan *plan = scroll->parts->facts->motion;
    LiveTrack *track = &scroll->tracks[plane][axis];
    *track = (LiveTrack){&scroll->parts->formulas, plan, scroll->roads, plane, axis};
    track_start(track, scroll->modes[axis]);
    if (axis == AXIS_Y && scroll->modes[axis] == MODE_LINE && track_is_level(track))
        track->count = 1, track->unit = plan->spec->screen.height;
}

static void write_direct(Scroll *scroll, LiveTrack *track, const char *command, int32_t step) {
    Outlet outlet = {&scroll->parts->send, command, step, &scroll->direct_lines};
    bands_write(track, &outlet);
}

/* Returns where in the page it lies. */
static int32_t write_paged(Scroll *scroll, LiveTrack *track, Range *changing) {
    LiveParts *parts = scroll->parts;
    const int32_t at = parts->raster.page_words;
    if (!at)
        buffer_printf(&parts->step.body,
                      "\n    /* The handler may still be reading the other page. */\n"
                      "    short *const page = s->page = s->pages[$beam.page == s->pages[0]];\n");
    parts->raster.page_words += track->count;
    Outlet outlet = {.array = at ? program_text(parts->program, "page + %d", at) : "page"};
    bands_write(track, &outlet);
    *changing = outlet.changing;
    return at;
}

static void write_by_line(Scroll *scroll, LiveTrack *track) {
    LiveParts *parts = scroll->parts;
    Range changing, *lines = &parts->raster.lines;
    const int32_t at = write_paged(scroll, track, &changing);
    *lines = (Range){true, MIN(lines->given ? lines->first : INT32_MAX, changing.first),
                     MAX(lines->last, changing.last)};
    parts->raster.by_line[track->plane] = true;
    buffer_printf(&parts->rewind.body, "    $COMMAND = $VSRAM(%d);\n    $DATA = $beam.page[%d];\n",
                  2 * track->plane, at);
    routine_spend(&parts->rewind, 70, 22);
}

/* The lines on which a plane's columns must be rewritten, and those on which there is time to. */
static void find_column_bands(const Scroll *scroll, Pose *bands) {
    const Spec *spec = scroll->parts->facts->spec;
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++) {
        const LiveTrack *track = &scroll->tracks[plane][AXIS_Y];
        bool starts[SCREEN_MAX_HEIGHT + 1] = {0};
        for (const Cover *cover = track->covers; cover < track->covers + track->cover_count;
             cover++) {
            if (!cover->effect || !scroll->parts->facts->motion->by_columns) continue;
            if (cover->effect->lines.moves)
                program_refuse(
                    scroll->parts->program, cover->effect->pointer,
                    "It moves along y on lines that move, while the VDP scrolls by columns.",
                    "Give it lines that stand still, or leave out the effects on columns.");
            starts[cover->effect->lines.first] = starts[cover->effect->lines.last + 1] = true;
        }
        ColumnBands *own = &bands->bands[plane];
        for (int32_t line = 1; line < spec->screen.height; line++)
            if (starts[line]) own->items[own->count++] = (ColumnBand){line, {line}};
    }
    column_bands_schedule(bands, spec->screen.height);
}

static void write_column_bands(Scroll *scroll, LiveTrack *track, const ColumnBands *bands) {
    LiveParts *parts = scroll->parts;
    Range changing;
    program_use(parts->program, "send_words", 0);
    buffer_printf(&parts->rewind.body,
                  "    $SET(15, 4);\n    $COMMAND = $VSRAM(%d);\n    $SEND_WORDS($beam.page + %d, "
                  "%d);\n    $SET(15, 2);\n",
                  2 * track->plane, write_paged(scroll, track, &changing), track->count);
    routine_spend(&parts->rewind, 100 + 10.0 * track->count, 60);
    parts->raster.has_bands = true;
    for (const ColumnBand *band = bands->items; band < bands->items + bands->count; band++) {
        track->band_line = band->at[0];
        parts->raster.band_plane[band->line] = (uint8_t)(track->plane + 1);
        parts->raster.band_at[band->line] = write_paged(scroll, track, &changing);
    }
    track->band_line = 0;
}

static void write_vscroll(Scroll *scroll) {
    Program *program = scroll->parts->program;
    Pose *bands = arena_zeroed(&program->arena, 1, sizeof *bands);
    if (scroll->modes[AXIS_Y] == MODE_BLOCKS) find_column_bands(scroll, bands);
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++) {
        LiveTrack *track = &scroll->tracks[plane][AXIS_Y];
        if (!is_listed(scroll, plane)) continue;
        if (bands->bands[plane].count)
            write_column_bands(scroll, track, &bands->bands[plane]);
        else if (track->count > 1 && !track->of_columns)
            write_by_line(scroll, track);
        else
            write_direct(scroll, track, program_text(program, "$VSRAM(%d)", 2 * plane), 4);
        /* Effects on rows go by the first column, which may be alike all the way down. */
        if (track->of_columns && !bands->bands[plane].count) track->count = 1;
    }
}

unsigned scroll_write(LiveParts *parts) {
    static const unsigned HSCROLL_BITS[] = {0, 2, 3};
    const MotionPlan *plan = parts->facts->motion;
    Scroll scroll = {parts, .modes = {live_mode(plan, AXIS_X), live_mode(plan, AXIS_Y)},
                     .direct_lines = DIRECT_LINES};
    if (parts->addition) scroll.modes[AXIS_X] = parts->addition->hscroll_mode;
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++) {
        const PlaneSpec *spec = &plan->spec->planes[plane];
        if (!is_listed(&scroll, plane)) continue;
        if (spec->source == SOURCE_ROAD)
            scroll.roads[plane] = road_start(&parts->formulas, &plan->roads[plane]);
        if (spec->source == SOURCE_LANES)
            program_refuse(
                parts->program, spec->pointer,
                "Note lanes are painted frame by frame from their chart.",
                "Leave that plane out, or take the .gen, which plays them as a recording.");
    }
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++) {
        start_track(&scroll, plane, AXIS_Y);
        scroll.tracks[plane][AXIS_X] = (LiveTrack){0};
    }
    buffer_printf(&parts->send.body, "    $SET(15, 4);\n");
    write_vscroll(&scroll);
    const int32_t step = scroll.modes[AXIS_X] == MODE_BLOCKS ? 32 : 4;
    if (step != 4) buffer_printf(&parts->send.body, "    $SET(15, %d);\n", step);
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++) {
        if (!is_listed(&scroll, plane)) continue;
        start_track(&scroll, plane, AXIS_X);
        scroll.tracks[plane][AXIS_X].down = &scroll.tracks[plane][AXIS_Y];
        write_direct(&scroll, &scroll.tracks[plane][AXIS_X],
                     plane == PLANE_A ? "s->hscroll" : "s->hscroll + $BYTES(2)", step);
    }
    buffer_printf(&parts->send.body, "    $SET(15, 2);\n");
    routine_spend(&parts->send, 50, 20);
    parts->roads = arena_copy(&parts->program->arena, scroll.roads, sizeof scroll.roads);
    return HSCROLL_BITS[scroll.modes[AXIS_X]] | (scroll.modes[AXIS_Y] == MODE_BLOCKS ? 4U : 0);
}
