/* A tile layer's ids, in any of Tiled's encodings. */
#pragma once

#include "api/tiled/document.h"

/* `data` is the layer's own or one of its chunks', and must hold exactly `count` ids. */
bool layer_data_read(const Document *document, const json_t *layer, const json_t *data,
                     uint32_t *ids, size_t count);
