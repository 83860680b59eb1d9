/* Recorded frames as big-endian data, which player.s and the SGDK project's main.c play.
 *
 * A frame is three 32-bit offsets into the pool:
 *   transfers  a count, then each in the movie's TransferForm
 *   vscroll    VDP command (32 bits), first line, lines, words a line, then the words
 *   colours    for each line: its number, a count, then each VDP command (32 bits) and colour;
 *              line 0 ends the list
 * Every other number has 16 bits. */
#pragma once

#include "renderer/export/block_pool.h"
#include "renderer/export/recorder.h"

enum { MOVIE_FRAME_BYTES = 12 };

typedef enum {
    /* Eight words for the control port. The pool must lie at address 0. */
    TRANSFERS_AS_COMMANDS,
    /* DMA_queueDma's arguments: offset (32 bits), address, words, then a byte each for the memory
     * and the step. */
    TRANSFERS_AS_ARGUMENTS,
} TransferForm;

/* Start with {.form = ...}. */
typedef struct {
    TransferForm form;
    BlockPool pool;
    Buffer list, words; /* scratch */

    /* What the frames so far have. */
    unsigned most_transfers;
    bool spaced_out; /* a transfer with a step other than 2 */
    bool has_vscroll, has_colors;
} Movie;

/* Stores the frame, but for blocks whose purpose has its bit set in `left_out`, and writes its
 * offsets to `entry`. */
void movie_add_frame(Movie *movie, const LoopFrame *frame, unsigned left_out,
                     uint8_t entry[MOVIE_FRAME_BYTES]);
void movie_free(Movie *movie);

/* The H counter at which a player starts on the next line's colours. */
uint8_t color_point(const ScreenSpec *screen);

/* Big-endian. */
void buffer_append_words(Buffer *out, const uint16_t *words, size_t count);
