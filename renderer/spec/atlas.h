/* A sheet whose pictures lie anywhere in it, perhaps with their empty edges trimmed off. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    int32_t left, top, width, height; /* in the sheet */
    int32_t x, y;                     /* where that belongs in the picture */
} AtlasFrame;

typedef struct {
    const char *pointer;
    const AtlasFrame *frames;
    size_t count;                      /* 0 for a sheet that is a plain grid */
    int32_t width, height;             /* of a whole picture */
    int32_t sheet_width, sheet_height; /* as the sheet was saved; 0 where unknown */
} Atlas;
