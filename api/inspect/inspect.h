/* The members of `.state.json` and `.pixels.json`: the reel's first frame at one line. */
#pragma once

#include "renderer/encode/encode.h"
#include "renderer/inspect/sample.h"

#include <jansson.h>

typedef struct {
    unsigned line;
    bool has_x; /* without, the whole line's pixels */
    unsigned x;
    ColorRamp colors;
} Place;

json_t *inspect_state(Reel *reel, Place place, Job *job);
json_t *inspect_pixels(Reel *reel, Place place, Job *job);

/* Each register with its name and what its bits mean. */
json_t *decoded_registers(const Vdp *vdp);

static inline json_t *word_text(unsigned word) {
    return json_sprintf("0x%04X", word);
}
