/* Recorded frames as big-endian data, which player.s and the SGDK project's main.c play.
 *
 * A frame is three 32-bit offsets into the pool:
 *   transfers  a count, then each chain (see transfers.h): five register writes, the second word of
 *              the DMA command, the number of links less one, then for each link a write of its
 *              length and the command's first word
 *   vscroll    VDP command (32 bits), first line, lines, words a line, then the words
 *   colours    for each line: its number, a count, then each VDP command (32 bits) and colour;
 *              or, where it rewrites columns, -2 times their count, a command and the words;
 *              line 0 ends the list
 * Every other number has 16 bits. The pool must start on a 128 KB boundary. */
#pragma once

#include "renderer/analysis/budget.h"
#include "renderer/export/cartridge/block_pool.h"

enum { RECORDING_FRAME_BYTES = 12 };

/* Start with the first two members, and whatever the pool's image is to begin with. */
typedef struct {
    unsigned left_out_of_opening; /* a bit for each WritePurpose */
    VdpObserver *observer;        /* may be NULL */

    BlockPool pool;
    Buffer index;   /* every frame, then the opening: the first frame from power-on */
    Buffer opening; /* the Vdp that the opening leaves */
    bool by_columns;

    Buffer list, words; /* scratch */
} Recording;

/* Plays the scene into the recording and the budget, whether or not that fits. */
bool recording_make(Recording *recording, const Scene *scene, Budget *budget, Job *job);
/* Instead of that: stores one list of transfers, and adds its offset alone to the index. */
void recording_add_transfers(Recording *recording, const FrameWrites *writes);
void recording_free(Recording *recording);

/* Big-endian. */
void buffer_append_words(Buffer *out, const uint16_t *words, size_t count);
