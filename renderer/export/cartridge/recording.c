#include "renderer/export/cartridge/recording.h"

#include "renderer/analysis/transfers.h"
#include "support/memory.h"

#include <endian.h>
#include <string.h>

static uint32_t write_command(VdpMemory memory, uint32_t address) {
    static const uint32_t codes[] = {
        [VDP_VRAM] = 0x40000000, [VDP_CRAM] = 0xC0000000, [VDP_VSRAM] = 0x40000010};
    return codes[memory] | (address & 0x3FFF) << 16 | address >> 14;
}

void buffer_append_words(Buffer *out, const uint16_t *words, size_t count) {
    uint8_t *to = buffer_extend(out, 2 * count);
    for (size_t k = 0; k < count; k++) {
        const uint16_t big = htobe16(words[k]);
        memcpy(to + 2 * k, &big, sizeof big);
    }
}

/* Where the blocks' words lie in the pool, one after another. */
static uint32_t store_words(Recording *recording, const BlockWrite *blocks, size_t count) {
    recording->words.size = 0;
    for (size_t k = 0; k < count; k++)
        buffer_append_words(&recording->words, blocks[k].words, blocks[k].count);
    return block_pool_add(&recording->pool, buffer_span(&recording->words));
}

static void append_chain(Recording *recording, const BlockWrite *blocks, size_t count) {
    enum { START_DMA = 0x80 };
    const uint32_t source = store_words(recording, blocks, count);
    const uint16_t head[] = {
        (uint16_t)(0x8F00 | blocks->step),
        (uint16_t)(0x9400 | blocks->count >> 8),
        (uint16_t)(0x9500 | (source >> 1 & 0xFF)),
        (uint16_t)(0x9600 | (source >> 9 & 0xFF)),
        (uint16_t)(0x9700 | (source >> 17 & 0x7F)),
        (uint16_t)(write_command(blocks->memory, blocks->address) | START_DMA),
        (uint16_t)(count - 1),
    };
    buffer_append_words(&recording->list, head, COUNT_OF(head));
    for (const BlockWrite *block = blocks; block < blocks + count; block++)
        buffer_append_be32(&recording->list,
                           (0x9300U | (block->count & 0xFFU)) << 16 |
                               write_command(block->memory, block->address) >> 16);
}

static void list_transfers(Recording *recording, const FrameWrites *writes, unsigned left_out) {
    uint16_t count = 0;
    buffer_append_be16(&recording->list, 0);
    for (size_t k = 0, length; k < writes->block_count; k += length) {
        const BlockWrite *block = &writes->blocks[k];
        length = chain_length(block, writes->block_count - k);
        if (left_out >> block->purpose & 1) continue;
        append_chain(recording, block, length);
        count++;
    }
    memcpy(recording->list.data, &(uint16_t){htobe16(count)}, sizeof count);
}

/* Has words for every line from the first change to the last, so that it needs no addresses. */
static void list_vscroll(Buffer *list, const LoopFrame *frame, bool by_columns) {
    const LineWrite *write = frame->writes.lines;
    unsigned first = 0, end = 0;
    bool moves[SCROLL_PLANES] = {false};
    for (size_t k = 0; !by_columns && k < frame->writes.line_count; k++) {
        if (write[k].memory != VDP_VSRAM) continue;
        moves[write[k].address / 2] = true;
        if (!first) first = write[k].line;
        end = write[k].line + 1U;
    }
    uint16_t words[SCROLL_PLANES * SCREEN_MAX_HEIGHT];
    size_t count = 0;
    for (unsigned line = first; line < end; line++)
        for (unsigned plane = 0; plane < SCROLL_PLANES; plane++)
            if (moves[plane]) words[count++] = frame->scroll->vscroll[line][plane];
    buffer_append_be32(list, write_command(VDP_VSRAM, moves[PLANE_A] ? 0 : 2));
    buffer_append_be16(list, (uint16_t)first);
    buffer_append_be16(list, (uint16_t)(end - first));
    buffer_append_be16(list, (uint16_t)(moves[PLANE_A] + moves[PLANE_B]));
    buffer_append_words(list, words, count);
}

/* The writes of one line, all to one memory. */
static void list_line(Buffer *list, const LineWrite *writes, size_t count) {
    const bool colors = writes->memory == VDP_CRAM;
    buffer_append_be16(list, writes->line);
    buffer_append_be16(list, (uint16_t)(colors ? count : 0 - 2 * count));
    for (size_t k = 0; k < count; k++) {
        if (colors || k == 0)
            buffer_append_be32(list, write_command(writes->memory, writes[k].address));
        buffer_append_be16(list, writes[k].word);
    }
}

static void list_lines(Buffer *list, const FrameWrites *writes, bool by_columns) {
    for (size_t at = 0, next = 0; at < writes->line_count; at = next) {
        const LineWrite *first = &writes->lines[at];
        while (next < writes->line_count && writes->lines[next].line == first->line &&
               writes->lines[next].memory == first->memory)
            next++;
        if (by_columns || first->memory == VDP_CRAM) list_line(list, first, next - at);
    }
    buffer_append_be16(list, 0);
}

static uint32_t store_list(Recording *recording) {
    const uint32_t offset = block_pool_add(&recording->pool, buffer_span(&recording->list));
    recording->list.size = 0;
    return htobe32(offset);
}

static void add_frame(Recording *recording, const LoopFrame *frame, unsigned left_out,
                      size_t place) {
    uint32_t offsets[RECORDING_FRAME_BYTES / 4];
    list_transfers(recording, &frame->writes, left_out);
    offsets[0] = store_list(recording);
    list_vscroll(&recording->list, frame, recording->by_columns);
    offsets[1] = store_list(recording);
    list_lines(&recording->list, &frame->writes, recording->by_columns);
    offsets[2] = store_list(recording);
    memcpy(recording->index.data + place * sizeof offsets, offsets, sizeof offsets);
}

void recording_add_transfers(Recording *recording, const FrameWrites *writes) {
    list_transfers(recording, writes, 0);
    const uint32_t offset = store_list(recording);
    buffer_append(&recording->index, &offset, sizeof offset);
}

static size_t recording_bytes(const Recording *recording) {
    return recording->pool.image.size + recording->pool.dropped + recording->index.size;
}

bool recording_make(Recording *recording, const Scene *scene, Budget *budget, Job *job) {
    const SceneFacts *facts = scene_facts(scene);
    *budget = budget_new(facts);
    recording->by_columns = facts->vscroll_mode == VSCROLL_COLUMN;
    Recorder *recorder = recorder_new(scene, facts->first, facts->count, job);
    if (!recorder) return false;
    buffer_extend(&recording->index, (facts->count + (size_t)1) * RECORDING_FRAME_BYTES);
    const LoopFrame *frame = recorder_opening(recorder);
    add_frame(recording, frame, recording->left_out_of_opening, facts->count);
    buffer_append(&recording->opening, recorder_first_vdp(recorder), sizeof(Vdp));
    while ((frame = recorder_next(recorder, recording->observer, job))) {
        budget_add_frame(budget, frame);
        add_frame(recording, frame, 0, frame->number - facts->first);
        budget_set_rom_bytes(budget, recording_bytes(recording),
                             frame->restart ? facts->first + facts->count - 1 : frame->number);
        if (frame->restart) break;
    }
    recorder_free(recorder);
    return frame != NULL;
}

void recording_free(Recording *recording) {
    block_pool_free(&recording->pool);
    buffer_free(&recording->index);
    buffer_free(&recording->opening);
    buffer_free(&recording->list);
    buffer_free(&recording->words);
}
