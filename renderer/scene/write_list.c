#include "renderer/scene/write_list.h"

#include <string.h>

void write_list_clear(WriteList *list) {
    list->blocks.size = list->words.size = list->lines.size = 0;
}

void write_list_free(WriteList *list) {
    buffer_free(&list->blocks);
    buffer_free(&list->words);
    buffer_free(&list->lines);
}

uint16_t *write_list_block(WriteList *list, BlockWrite block) {
    BlockWrite *last =
        list->blocks.size ? (BlockWrite *)(list->blocks.data + list->blocks.size) - 1 : NULL;
    if (last && last->purpose == block.purpose && last->step == block.step &&
        last->address + last->count * last->step == block.address)
        last->count = (uint16_t)(last->count + block.count);
    else
        buffer_append(&list->blocks, &block, sizeof block);
    return (uint16_t *)buffer_extend(&list->words, block.count * sizeof(uint16_t));
}

void write_list_copy(WriteList *list, BlockWrite block) {
    memcpy(write_list_block(list, block), block.words, block.count * sizeof *block.words);
}

void write_list_line(WriteList *list, LineWrite write) {
    buffer_append(&list->lines, &write, sizeof write);
}

const FrameWrites *write_list_finish(WriteList *list) {
    BlockWrite *blocks = (BlockWrite *)list->blocks.data;
    list->finished = (FrameWrites){blocks, list->blocks.size / sizeof *blocks,
                                   (const LineWrite *)list->lines.data,
                                   list->lines.size / sizeof(LineWrite), list->streamed_tiles};
    /* Only now have the words stopped moving in memory. */
    const uint16_t *words = (const uint16_t *)list->words.data;
    for (size_t k = 0; k < list->finished.block_count; words += blocks[k++].count)
        blocks[k].words = words;
    return &list->finished;
}

void frame_writes_play_blank(const FrameWrites *writes, Vdp *vdp) {
    for (size_t k = 0; k < writes->block_count; k++) {
        const BlockWrite *block = &writes->blocks[k];
        vdp_write_words(vdp, block->memory, block->address, block->step, block->words,
                        block->count);
    }
}

void frame_writes_play_lines(const FrameWrites *writes, Vdp *vdp, Frame *frame, FrameNeed need,
                             View view) {
    vdp_begin_frame(vdp, frame, need, view);
    for (size_t k = 0; k < writes->line_count; k++) {
        const LineWrite *write = &writes->lines[k];
        vdp_write_from_line(vdp, write->line, write->memory, write->address, write->word);
    }
    vdp_end_frame(vdp);
}
