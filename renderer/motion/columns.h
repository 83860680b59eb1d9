/* Vscroll by columns, where each band of lines may have columns of its own. */
#pragma once

#include "renderer/motion/pose.h"

typedef struct {
    int32_t line; /* its first */
    double camera[SCREEN_MAX_COLUMNS], rest[SCREEN_MAX_COLUMNS];
} BandSum;

/* One plane's columns while their terms are added up. */
typedef struct {
    Scope scope; /* the frame, and all the screen's columns */
    int32_t lines;
    uint32_t band_count;
    BandSum bands[SCREEN_MAX_HEIGHT];
} ColumnSum;

void column_sum_begin(ColumnSum *sum, const Scope *time, const ScreenSpec *screen, double camera,
                      double rest);
/* Adds a term for each of `columns`, on these lines. */
void column_sum_add(ColumnSum *sum, Range lines, const Scope *columns, const double *terms,
                    bool replaces_camera);
bool column_sum_end(const ColumnSum *sum, Track *top, ColumnBands *bands, const char *pointer,
                    Job *job);

/* Moves bands down to lines where a console has time to write them. */
void column_bands_schedule(Pose *pose, int32_t lines);
