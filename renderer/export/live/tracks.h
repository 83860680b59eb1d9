/* One plane's scroll values on one axis, as a term of the line or the column. */
#pragma once

#include "renderer/export/live/effects.h"
#include "renderer/motion/motion.h"

/* The lines that an effect covers, or with no effect those that show a road. */
typedef struct {
    const EffectSpec *effect;
    const Term *first, *last; /* NULL for an effect on rows */
    const Term *flag;         /* where set, the code knows by this whether it covers the item */
} Cover;

typedef struct LiveTrack {
    Formulas *formulas;
    const MotionPlan *plan;
    const RoadTerms *roads; /* by plane; those that are no road have no shape */
    ScrollPlane plane;
    Axis axis;
    int32_t count, unit; /* its items, and the lines or pixels from one to the next */
    bool of_columns;
    int32_t band_line; /* where those columns are */
    Cover *covers;
    size_t cover_count;
    /* For effects on rows: the track that says which row each line shows, or else the rows that the
     * items are known to lie in, and the line on which the first of those is. */
    const struct LiveTrack *down;
    Range rows;
    const Term *rows_top;
} LiveTrack;

/* Fills in its items and covers, given the members up to `axis`. */
void track_start(LiveTrack *track, Mode mode);

/* 1 where the cover has the item. */
const Term *cover_has(const LiveTrack *track, const Cover *cover, const Term *item);
const Term *track_term(const LiveTrack *track, const Term *item);

/* The row of the art that the item's line shows. */
const Term *track_row(const LiveTrack *track, const Term *item);
