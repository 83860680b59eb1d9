/* The VDP's picture worked out slowly, a pixel at a time, straight from the hardware's rules. */
#pragma once

#include "vdpmodel/vdp/vdp.h"

typedef struct {
    bool last_line_full; /* of sprite pixels */
    bool overflow, collision;
} ReferenceFlags;

/* `out` takes a screen's width. The sprite table must have been written where it now lies. */
void reference_line(const Vdp *vdp, View view, int line, uint8_t *out, ReferenceFlags *flags);
