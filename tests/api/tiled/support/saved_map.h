/* Writes what Tiled would save. As in a staged spec, ' stands for ". */
#pragma once

#include "support/bytes.h"

typedef enum { AS_PLAIN, AS_CSV, AS_BASE64, AS_ZLIB, AS_GZIP, LAYER_FORMATS } LayerFormat;

/* A layer's <data> element, or its JSON keys "data", "encoding" and "compression". Plain is a list
 * of <tile>, or an array. */
void append_layer_data(Buffer *out, const uint32_t *ids, size_t count, LayerFormat format,
                       bool json);

/* Replaces what `file` holds. */
__attribute__((format(printf, 2, 3))) void save_text(Buffer *file, const char *format, ...);
