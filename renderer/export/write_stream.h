/* A scene's VDP writes as bytes, for the player in a browser. Unlike a cartridge it has no time to
 * keep, so it holds any scene.
 *
 * The stream is the VDP's registers, then each frame, the first starting from cleared memories:
 *   a count of transfers, then for each: StreamCoding, memory, step (a byte each), address, count,
 *   and the coded words
 *   a count of writes between lines, then for each: lines since the last, memory, address (a byte
 *   each), and the word, which for VSRAM is coded as STREAM_CHANGES
 * Other numbers are little-endian words. */
#pragma once

#include "renderer/scene/scene.h"

/* A table that moves steadily has the same changes in every frame, and a picture's cells count
 * upward, so both compress far better as differences. */
typedef enum {
    STREAM_WORDS,
    STREAM_CHANGES, /* each word's difference from the one that it replaces */
    STREAM_STEPS,   /* its difference from the one before it in the transfer, or from 0 */
} StreamCoding;

/* A difference is a signed byte, or else this and a word. */
enum { STREAM_WIDE = 0x80 };

bool export_write_stream(const Scene *scene, Buffer *out, Job *job);
