#include "renderer/figure/plot.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    NARROWEST = 16,
    WHOLE = 1024,      /* scroll values wrap here */
    CALM_FRAMES = 240, /* before it zooms back in, so that it does not pump */
    TRACE = 2,         /* pixels thick */
    MARGIN = 2,
    COLUMN_PIXELS = 16,
};

typedef struct {
    bool by_columns; /* which run across the lane, and which a larger value lifts */
    int count, values[SCREEN_MAX_HEIGHT];
} Series;

static int wrapped(int value) {
    return (int)((unsigned)(value + WHOLE / 2) % WHOLE) - WHOLE / 2;
}

static void read_series(Series *series, PlotAxis axis, const FrameScroll *scroll, unsigned plane,
                        int first_line, int lines) {
    series->by_columns = axis == PLOT_Y && scroll->vscroll_mode == VSCROLL_COLUMN;
    series->count = series->by_columns ? scroll->width / COLUMN_PIXELS : lines;
    series->values[0] = 0;
    for (int k = 0; k < series->count; k++)
        series->values[k] = series->by_columns ? scroll->column_vscroll[k][plane]
                            : axis == PLOT_X   ? scroll->hscroll[first_line + k][plane]
                                               : scroll->vscroll[first_line + k][plane];
}

static void follow(PlotRange *range, const Series *series, bool steady) {
    int least = 0, most = 0, needed = NARROWEST;
    for (int k = 1; k < series->count; k++) {
        const int offset = wrapped(series->values[k] - series->values[0]);
        least = MIN(least, offset);
        most = MAX(most, offset);
    }
    while (needed < WHOLE && 4 * needed < 5 * (most - least)) needed *= 2;
    const bool is_new = !range->span;
    range->calm_frames = needed < range->span && !steady ? range->calm_frames + 1 : 0;
    if (range->calm_frames > CALM_FRAMES) *range = (PlotRange){range->span / 2, range->center};
    range->span = MAX(range->span, needed);

    const int leeway = MAX(range->span * 2 / 5 - (most - least) / 2, 0);
    const int drift = wrapped(series->values[0] + (least + most) / 2 - range->center);
    const bool is_lost = is_new || abs(drift) > range->span;
    const int pull = is_lost ? drift : drift - MAX(-leeway, MIN(leeway, drift));
    range->center = range->span == WHOLE ? 0 : wrapped(range->center + pull);
}

void plot_follow(Plot *plot, const FrameScroll *scroll, int first_line, int lines) {
    Series series;
    for (unsigned plane = 0; plane < SCROLL_PLANES; plane++) {
        read_series(&series, plot->axis, scroll, plane, first_line, lines);
        follow(&plot->ranges[plane], &series, plot->steady);
    }
}

/* A lane, in which values go `across` and the lines or columns go `along`. */
typedef struct {
    Canvas canvas;
    bool by_columns;
    int across, along;
    PlotRange range;
} Lane;

static int place_of(const Lane *lane, int value) {
    const PlotRange *range = &lane->range;
    return (wrapped(value - range->center) + range->span / 2) * lane->across / range->span;
}

static void mark(const Lane *lane, int place, int size, int at, int length, unsigned ink) {
    if (lane->by_columns)
        canvas_fill(lane->canvas, at, lane->across - place - size, length, size, (uint8_t)ink);
    else
        canvas_fill(lane->canvas, place, at, size, length, (uint8_t)ink);
}

/* Without printf, which would add a fifth to the player. */
static void write_tick(const Lane *lane, int value) {
    char digits[8] = {0}, *text = digits + sizeof digits - 1;
    for (int rest = abs(value); rest || !*text; rest /= 10) *--text = (char)('0' + rest % 10);
    if (value < 0) *--text = '-';
    const int place = place_of(lane, value), width = FONT_WIDTH * (int)strlen(text);
    const int x = lane->by_columns ? lane->canvas.width - width : place + MARGIN;
    const int y = lane->canvas.height - FONT_HEIGHT - (lane->by_columns ? place + 1 : 1);
    if (x + width <= lane->canvas.width && y >= 0)
        canvas_write(lane->canvas, x, y, text, INK_QUIET);
}

static void draw_lane(const Lane *lane, const Series *series, unsigned plane) {
    const int span = lane->range.span, step = span / 4;
    const int first_tick = (lane->range.center - span / 2 + WHOLE + step - 1) / step * step;
    canvas_fill(lane->canvas, 0, 0, lane->canvas.width, lane->canvas.height, INK_LANE);
    for (int k = 0, before = place_of(lane, series->values[0]); k < series->count; k++) {
        const int place = place_of(lane, series->values[k]), at = k * lane->along / series->count;
        const int length = (k + 1) * lane->along / series->count - at;
        mark(lane, 0, place, at, length, INK_SHADE + plane);
        for (int tick = first_tick; tick < first_tick + span; tick += step)
            mark(lane, place_of(lane, tick), 1, at, length, INK_GRID);
        if (10 * abs(place - before) < 9 * lane->across)
            mark(lane, MIN(place, before), abs(place - before), at, 1, INK_JOIN + plane);
        mark(lane, place - TRACE / 2, TRACE, at, length, INK_TRACE + plane);
        before = place;
    }
    for (int tick = first_tick; tick < first_tick + span; tick += step)
        if (lane->by_columns || tick % (2 * step) == 0) write_tick(lane, wrapped(tick));
}

void plot_draw(Plot *plot, const FrameScroll *scroll, int first_line, Canvas canvas) {
    plot_follow(plot, scroll, first_line, canvas.height);
    Series series;
    for (unsigned plane = 0; plane < SCROLL_PLANES; plane++) {
        const int left = (int)plane * (PLOT_GAP + PLOT_LANE_WIDTH);
        const Canvas part = canvas_part(canvas, left + PLOT_GAP, 0, PLOT_LANE_WIDTH, canvas.height);
        read_series(&series, plot->axis, scroll, plane, first_line, canvas.height);
        const bool turned = series.by_columns;
        canvas_fill(canvas, left, 0, PLOT_GAP, canvas.height, INK_PAPER);
        draw_lane(&(Lane){part, turned, turned ? part.height : part.width,
                          turned ? part.width : part.height, plot->ranges[plane]},
                  &series, plane);
        const char name[] = {(char)('A' + plane), ' ', plot->axis == PLOT_X ? 'x' : 'y', '\0'};
        canvas_fill(part, 0, 0, 3 * FONT_WIDTH + 2 * MARGIN, FONT_HEIGHT + MARGIN + 1, INK_PAPER);
        canvas_write(part, MARGIN, MARGIN, name, (uint8_t)(INK_TRACE + plane));
    }
}
