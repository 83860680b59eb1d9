/* Which of a map's tile layers make its picture, out of their groups and by rescomp's names. What
 * a plane cannot show is named in a warning. */
#pragma once

#include "api/tiled/document.h"

enum { TILED_MAX_LAYERS = 256 };

/* A layer with what its groups pass on to it. */
typedef struct {
    const json_t *layer;
    int32_t offset_x, offset_y;
    LayerRole role;
    const json_t *partner; /* a high layer's low one, or the layer that a mask is for */
} FoundLayer;

typedef struct {
    FoundLayer layers[TILED_MAX_LAYERS]; /* in the file's order */
    size_t count;
} LayerSurvey;

bool survey_layers(const Document *document, const json_t *root, LayerSurvey *survey);
