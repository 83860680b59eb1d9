/* The CRC-32 of each of a reel's pictures. */
#pragma once

#include "renderer/reel.h"

typedef struct FrameHasher FrameHasher;

/* Free it with memory_free. */
FrameHasher *frame_hasher_new(void);
/* Plays the reel's next frame, which is good until the next call. */
const Frame *frame_hasher_next(FrameHasher *hasher, Reel *reel, uint32_t *crc, Job *job);
