/* Recorded frames as big-endian data, which player.s and the SGDK project's main.c play.
 *
 * A frame is three 32-bit offsets into the pool:
 *   transfers  a count, then each in the recording's TransferForm
 *   vscroll    VDP command (32 bits), first line, lines, words a line, then the words
 *   colours    for each line: its number, a count, then each VDP command (32 bits) and colour;
 *              or, where it rewrites columns, -2 times their count, a command and the words;
 *              line 0 ends the list
 * Every other number has 16 bits. */
#pragma once

#include "renderer/analysis/budget.h"
#include "renderer/export/cartridge/block_pool.h"

enum { RECORDING_FRAME_BYTES = 12 };

typedef enum {
    /* Chains (see transfers.h): five register writes, the second word of the DMA command, the
     * number of links less one, then for each link a write of its length and the command's first
     * word. The pool must start on a 128 KB boundary. */
    TRANSFERS_AS_CHAINS,
    /* DMA_queueDma's arguments: offset (32 bits), address, words, then a byte each for the memory
     * and the step. */
    TRANSFERS_AS_ARGUMENTS,
} TransferForm;

/* Start with the first four members, and whatever the pool's image is to begin with. */
typedef struct {
    TransferForm form;
    unsigned left_out, left_out_of_opening; /* a bit for each WritePurpose */

    VdpObserver *observer; /* may be NULL */
    BlockPool pool;
    Buffer index;   /* every frame, then the opening: the first frame from power-on */
    Buffer opening; /* the Vdp that the opening leaves */
    unsigned most_transfers;
    bool by_columns;
    bool spaced_out; /* a transfer has a step other than 2 */

    Buffer list, words; /* scratch */
} Recording;

/* Plays the scene into the recording and the budget, whether or not that fits. `watcher` may be
 * NULL.
 */
bool recording_make(Recording *recording, const Scene *scene, Budget *budget, FrameWatcher *watcher,
                    Job *job);
void recording_free(Recording *recording);

/* Big-endian. */
void buffer_append_words(Buffer *out, const uint16_t *words, size_t count);
