/* A scene's VDP writes as bytes, for the player in a browser. Unlike a cartridge it has no time to
 * keep, so it holds any scene.
 *
 * The stream is the VDP's registers, then each frame, the first starting from cleared memories:
 *   a count of transfers, then for each: memory, step (a byte each), address, count, the words
 *   a count of writes between lines, then for each: lines since the last, memory, address (a byte
 *   each), the word
 * Other numbers are little-endian words. */
#pragma once

#include "renderer/scene/scene.h"

/* Added to a transfer's memory: each word is to be added to the one that it replaces. A table that
 * moves steadily is then the same in every frame, and compresses to next to nothing. */
enum { STREAM_DIFFERENCES = 0x80 };

bool export_write_stream(const Scene *scene, Buffer *out, Job *job);
