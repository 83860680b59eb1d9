#include "renderer/motion/columns.h"

#include <string.h>
#include <sys/param.h>

/* A line's free VDP slots just take one plane's columns, behind the beam. The write queue then
 * needs the next line to drain. */
enum { LINES_PER_REWRITE = 2 };

void column_sum_begin(ColumnSum *sum, const Scope *time, const ScreenSpec *screen, double camera,
                      double rest) {
    sum->scope = *time;
    sum->scope.kind = SPAN_OF_COLUMNS;
    sum->scope.count = (size_t)screen->width / 16;
    sum->lines = screen->height;
    sum->band_count = 1;
    sum->bands[0].line = 0;
    fill_span(sum->bands[0].camera, sum->scope.count, camera);
    fill_span(sum->bands[0].rest, sum->scope.count, rest);
}

/* The index of the band that starts on the line, which splits the one there if need be. */
static uint32_t band_from(ColumnSum *sum, int32_t line) {
    if (line == sum->lines) return sum->band_count;
    uint32_t index = sum->band_count - 1;
    while (sum->bands[index].line > line) index--;
    if (sum->bands[index].line == line) return index;
    memmove(&sum->bands[index + 1], &sum->bands[index],
            (sum->band_count++ - index) * sizeof(BandSum));
    sum->bands[index + 1].line = line;
    return index + 1;
}

void column_sum_add(ColumnSum *sum, Range lines, const Scope *columns, const double *terms,
                    bool replaces_camera) {
    const uint32_t first = band_from(sum, lines.first), end = band_from(sum, lines.last + 1);
    for (BandSum *band = sum->bands + first; band < sum->bands + end; band++)
        for (size_t k = 0, column = (size_t)columns->first; k < columns->count; k++, column++)
            if (replaces_camera)
                band->camera[column] = terms[k];
            else
                band->rest[column] += terms[k];
}

bool column_sum_end(const ColumnSum *sum, Track *top, ColumnBands *bands, const char *pointer,
                    Job *job) {
    const size_t columns = sum->scope.count;
    top->count = (uint32_t)columns;
    bands->count = 0;
    const int32_t *above = NULL;
    for (const BandSum *band = sum->bands; band < sum->bands + sum->band_count; band++) {
        double totals[SCREEN_MAX_COLUMNS];
        for (size_t k = 0; k < columns; k++) totals[k] = band->camera[k] + band->rest[k];
        if (!check_size(totals, &sum->scope, POSITION_LIMIT, pointer, job)) return false;
        int32_t *at = above ? bands->items[bands->count].at : top->at;
        for (size_t k = 0; k < columns; k++) at[k] = (int32_t)whole_pixels(totals[k]);
        if (above && memcmp(above, at, columns * sizeof *at) == 0) continue;
        if (above) bands->items[bands->count++].line = band->line;
        above = at;
    }
    return true;
}

/* The line that the plane's next band asks for. */
static int32_t wanted_line(const ColumnBands *bands, uint32_t next) {
    return next < bands->count ? bands->items[next].line : INT32_MAX;
}

void column_bands_schedule(Pose *pose, int32_t lines) {
    uint32_t next[SCROLL_PLANES] = {0}, kept[SCROLL_PLANES] = {0};
    for (int32_t line = 0;; line += LINES_PER_REWRITE) {
        const ScrollPlane plane = wanted_line(&pose->bands[PLANE_B], next[PLANE_B]) <
                                          wanted_line(&pose->bands[PLANE_A], next[PLANE_A])
                                      ? PLANE_B
                                      : PLANE_A;
        ColumnBands *bands = &pose->bands[plane];
        line = MAX(line, wanted_line(bands, next[plane]));
        if (line >= lines) break;
        /* A band that is over before its turn comes is left out. */
        while (wanted_line(bands, next[plane] + 1) <= line) next[plane]++;
        bands->items[kept[plane]] = bands->items[next[plane]++];
        bands->items[kept[plane]++].line = line;
    }
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++)
        pose->bands[plane].count = kept[plane];
}
