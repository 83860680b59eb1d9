/* What differs between a bitmap and the one before it. */
#pragma once

#include "renderer/encode/bitmap.h"

typedef struct {
    Region region; /* holds every pixel that changed; 0 wide where none did */
    /* The earlier bitmap in the later one's indices, where both have indices; else NULL. A colour
     * that is gone has an index that the later one does not use. */
    const uint8_t *before;
} Change;

typedef struct {
    Bitmap before, after;
} ChangeScratch;

/* `before` may be NULL. The result is good until `scratch` is used again. */
Change change_between(const Bitmap *before, const Bitmap *after, ChangeScratch *scratch);
void change_scratch_free(ChangeScratch *scratch);
