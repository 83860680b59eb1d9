/* Which of a map's layers make a plane's picture, out of their groups and by rescomp's names. What
 * a plane cannot show is named in a warning. */
#pragma once

#include "api/tiled/document.h"

/* A layer with what its groups pass on to it. */
typedef struct {
    const json_t *layer;
    int32_t offset_x, offset_y;
    double parallax[AXES];
    char plane;          /* as a TileLayer's */
    bool visible, shown; /* in Tiled, and on the plane */
    LayerRole role;
    const json_t *partner; /* a high layer's low one, or the layer that a mask is for */
} FoundLayer;

typedef struct {
    FoundLayer layers[TILED_MAX_LAYERS]; /* in the file's order */
    size_t count;
    /* The extremes of 0 and the tile layers' offsets, those that only other planes show too. */
    int32_t least_offset[AXES], most_offset[AXES];
} LayerSurvey;

bool survey_layers(const Document *document, const json_t *root, LayerSurvey *survey);
