/* A CRC of each frame's picture, and one of each thing that goes into it. Where two runs' pictures
 * differ, the others tell why. */
#pragma once

#include "renderer/reel.h"
#include "support/bytes.h"

typedef enum {
    HASH_PICTURE,
    HASH_SCROLL,
    HASH_COLORS,
    HASH_TILES,
    HASH_SPRITES,
    HASH_MODES,
    HASH_KINDS,
} HashKind;

extern const char *const HASH_NAMES[HASH_KINDS];

/* As CSV: a header, then each frame's number and hashes. */
bool encode_hashes(Reel *reel, Buffer *out, Job *job);
