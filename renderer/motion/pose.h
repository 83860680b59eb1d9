/* Where everything has scrolled to on one frame, in whole pixels that do not wrap. */
#pragma once

#include "renderer/spec/spec.h"

/* One plane's values on one axis: one for each line or, along y in a pose by columns, each column.
 */
typedef struct {
    uint32_t count;
    int32_t at[SCREEN_MAX_HEIGHT];
} Track;

/* The columns' vscroll from `line` down to the next band. */
typedef struct {
    int32_t line;
    int32_t at[SCREEN_MAX_COLUMNS];
} ColumnBand;

/* Where a plane's columns are rewritten on the way down, from the top. */
typedef struct {
    uint32_t count;
    ColumnBand items[SCREEN_MAX_HEIGHT];
} ColumnBands;

typedef struct {
    Scope time;
    double variables[VARIABLES_MAX]; /* `time` points here */
    bool by_columns;
    Track tracks[SCROLL_PLANES][AXES];
    ColumnBands bands[SCROLL_PLANES]; /* below the columns of line 0, which the tracks hold */
    double driven[SCROLL_PLANES];     /* how far along its road the camera is */
} Pose;

/* HscrollMode and VscrollMode, for code that serves both axes. */
typedef enum { MODE_PLANE, MODE_BLOCKS /* tile rows, or columns */, MODE_LINE } Mode;

void track_fill(Track *track, uint32_t count, int32_t value);
void track_extremes(const Track *track, int32_t *least, int32_t *most);

/* The cheapest mode that shows the track exactly. */
Mode track_mode(const Track *track, Axis axis, bool by_columns);

/* One column's vscroll on each of `lines` lines. */
void column_by_line(const Track *top, const ColumnBands *bands, int32_t column, int32_t lines,
                    int32_t *vscroll);

/* Turns a pixel of the plane's world into the place on the screen that shows it. Where several
 * lines show it, that is the lowest; where none does, it moves as the line does that comes nearest.
 */
void pose_locate(const Pose *pose, ScrollPlane plane, int64_t at[AXES]);

/* Drops what the mode cannot show, as the hardware would. Returns whether that changed anything. */
bool pose_force_mode(Pose *pose, Axis axis, Mode mode, const ScreenSpec *screen);
