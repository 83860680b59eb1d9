/* Gathers one frame's writes. */
#pragma once

#include "renderer/scene/writes.h"
#include "support/bytes.h"

/* A zeroed WriteList is empty. */
typedef struct {
    Buffer blocks, words, lines;
    uint32_t streamed_tiles;
    FrameWrites finished;
} WriteList;

void write_list_clear(WriteList *list);
void write_list_free(WriteList *list);

/* Returns where the block's words go, good until the next call. A block that carries on from the
 * last one joins it. */
uint16_t *write_list_block(WriteList *list, BlockWrite block);

/* The same for a block that has its words. */
void write_list_copy(WriteList *list, BlockWrite block);
void write_list_line(WriteList *list, LineWrite write);

const FrameWrites *write_list_finish(WriteList *list);
