/* A run of lines or columns that one explanation covers, and the ways to find one. */
#pragma once

#include "renderer/lift/driver.h"

typedef enum {
    BAND_UNEXPLAINED, /* left to be recorded */
    BAND_FORMULA,     /* drive 0 is the camera's term */
    BAND_DRIVEN,      /* shift + size * shape */
    BAND_LISTED,      /* a formula for each item */
} BandKind;

typedef enum {
    SHAPE_NONE,
    SHAPE_SKEW,  /* the item less `pivot` */
    SHAPE_SPLIT, /* -1 and 1 by turns, each for `thickness` items */
    SHAPE_TILT,  /* a skew whose size is its angle in degrees */
} BandShape;

typedef struct {
    BandKind kind;
    uint32_t first, count; /* items */
    bool is_exact;
    double cost; /* about its characters in a spec, and more where it is not exact */

    Formula formula;

    Driver shift, size;
    BandShape shape;
    uint32_t thickness;
    double pivot;

    const Formula *each;
    unsigned own_drives; /* how many of `drives` they follow; with none, drive 0 is the camera's */
    Driver drives[DRIVES];
} Band;

typedef struct {
    Band *items;
    uint32_t count;
    double cost;
} Bands;

enum { EFFECT_COST = 42 };

/* Explains as many items as it can by drivers, from the first on, missing by at most `most_miss`.
 * The band has no items where it would not have more than `least`, or would cost over `item_cost`
 * for each. */
Band band_by_drivers(Fitter *fitter, const Samples *samples, BandShape shape, double most_miss,
                     uint32_t least, double item_cost);

/* Makes one tilt of two skews that cover all of `lines` and `columns`, if one angle serves both. */
void bands_as_tilt(Fitter *fitter, const Samples *lines, Band *of_lines, const Samples *columns,
                   Band *of_columns);

/* Puts lists in the place of neighbours where that is shorter, or leaves them unexplained. */
void bands_merge(Fitter *fitter, const Samples *samples, bool steady_only, Bands *bands);

/* Covers all items. With `steady_only`, it takes only exact speeds. */
Bands bands_find(Fitter *fitter, const Samples *samples, bool steady_only);
