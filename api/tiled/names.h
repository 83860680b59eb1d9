/* What a layer's name says: whether a spec's `layers` means it, and which plane it is for. */
#pragma once

#include "api/tiled/document.h"

/* For each name in the document's choice, how well the layers that it means match it. */
typedef struct {
    uint8_t best[TILED_MAX_LAYERS];
} LayerNames;

bool layer_is_visible(const json_t *layer);

/* Refuses a name that no layer has. */
bool names_find(const Document *document, const json_t *root, LayerNames *names);
/* `visible` counts its groups. */
bool names_mean(const Document *document, const LayerNames *names, const json_t *layer,
                bool visible);

/* 'a' for such as SGDK's "layer_a" or "BG_A"; 'b'; or else `otherwise`. */
char plane_named_by(const json_t *layer, char otherwise);
