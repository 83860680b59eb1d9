#include "renderer/scene/write_list.h"

#include <string.h>

/* Setting up a transfer costs about as much as moving this many words. */
enum { GAP_WORTH_SKIPPING = 12 };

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

void write_list_changes(WriteList *list, BlockWrite whole, uint16_t *shadow, size_t known) {
    const uint16_t *words = whole.words;
    for (size_t first = 0; first < whole.count; first++) {
        if (first < known && words[first] == shadow[first]) continue;
        size_t last = first;
        for (size_t k = first + 1; k < whole.count && k - last <= GAP_WORTH_SKIPPING; k++)
            if (k >= known || words[k] != shadow[k]) last = k;
        BlockWrite part = whole;
        part.address = (uint16_t)(whole.address + first * whole.step);
        part.count = (uint16_t)(last + 1 - first);
        memcpy(write_list_block(list, part), words + first, part.count * sizeof *words);
        first = last;
    }
    memcpy(shadow, words, whole.count * sizeof *words);
}

void write_list_line(WriteList *list, LineWrite write) {
    buffer_append(&list->lines, &write, sizeof write);
}

const FrameWrites *write_list_finish(WriteList *list) {
    BlockWrite *blocks = (BlockWrite *)list->blocks.data;
    list->finished =
        (FrameWrites){blocks, list->blocks.size / sizeof *blocks,
                      (const LineWrite *)list->lines.data, list->lines.size / sizeof(LineWrite)};
    /* Only now have the words stopped moving in memory. */
    const uint16_t *words = (const uint16_t *)list->words.data;
    for (size_t k = 0; k < list->finished.block_count; words += blocks[k++].count)
        blocks[k].words = words;
    return &list->finished;
}
