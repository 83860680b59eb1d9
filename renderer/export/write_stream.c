#include "renderer/export/write_stream.h"

#include "renderer/analysis/recorder.h"
#include "renderer/encode/encode.h"
#include "vdpmodel/vdp/memory.h"

#include <stdlib.h>

static uint8_t *put_word(uint8_t *to, size_t word) {
    *to++ = (uint8_t)word;
    *to++ = (uint8_t)(word >> 8);
    return to;
}

static bool is_narrow(int16_t difference) {
    return abs(difference) <= INT8_MAX;
}

static uint8_t *put_difference(uint8_t *to, VdpMemory memory, uint16_t word, uint16_t base) {
    enum { VSRAM_SIGN = (VSRAM_BITS + 1) / 2 };
    int16_t difference = (int16_t)(word - base);
    if (memory == VDP_VSRAM)
        difference = (int16_t)(((difference & VSRAM_BITS) ^ VSRAM_SIGN) - VSRAM_SIGN);
    *to++ = is_narrow(difference) ? (uint8_t)difference : STREAM_WIDE;
    return is_narrow(difference) ? to : put_word(to, (uint16_t)difference);
}

static StreamCoding coding_for(const BlockWrite *block) {
    if (block->purpose == WRITE_PALETTE || block->purpose == WRITE_TILES) return STREAM_WORDS;
    if (block->purpose != WRITE_CELLS) return STREAM_CHANGES;
    unsigned counting = 0;
    for (unsigned k = 1; k < block->count; k++)
        counting += block->words[k] == block->words[k - 1] + 1;
    return counting > block->count / 8U ? STREAM_STEPS : STREAM_WORDS;
}

static void append_block(Buffer *out, const BlockWrite *block, const Vdp *vdp) {
    const StreamCoding coding = coding_for(block);
    uint8_t *to = buffer_reserve(out, 7 + 3U * block->count);
    *to++ = (uint8_t)coding;
    *to++ = (uint8_t)block->memory;
    *to++ = block->step;
    to = put_word(put_word(to, block->address), block->count);
    for (unsigned k = 0; k < block->count; k++) {
        const uint16_t address = (uint16_t)(block->address + k * block->step);
        const uint16_t base = coding == STREAM_CHANGES ? vdp_read_word(vdp, block->memory, address)
                              : k                      ? block->words[k - 1]
                                                       : 0;
        to = coding == STREAM_WORDS ? put_word(to, block->words[k])
                                    : put_difference(to, block->memory, block->words[k], base);
    }
    out->size = (size_t)(to - out->data);
}

/* `vdp` is kept as the player will have it. */
static void append_frame(Buffer *out, const FrameWrites *writes, Vdp *vdp) {
    put_word(buffer_extend(out, 2), writes->block_count);
    for (size_t k = 0; k < writes->block_count; k++) {
        append_block(out, &writes->blocks[k], vdp);
        frame_writes_play_blank(&(FrameWrites){&writes->blocks[k], 1}, vdp);
    }
    uint8_t *to = put_word(buffer_reserve(out, 2 + 6 * writes->line_count), writes->line_count);
    for (size_t k = 0; k < writes->line_count; k++) {
        const LineWrite *write = &writes->lines[k];
        const uint16_t old = vdp_read_word(vdp, write->memory, write->address);
        *to++ = (uint8_t)(write->line - (k ? write[-1].line : 0));
        *to++ = (uint8_t)write->memory;
        *to++ = write->address;
        to = write->memory == VDP_VSRAM ? put_difference(to, VDP_VSRAM, write->word, old)
                                        : put_word(to, write->word);
        vdp_write_words(vdp, write->memory, write->address, 2, &write->word, 1);
    }
    out->size = (size_t)(to - out->data);
}

bool export_write_stream(const Scene *scene, Buffer *out, Job *job) {
    const SceneFacts *facts = scene_facts(scene);
    Recorder *recorder = recorder_new(scene, facts->first, facts->count, job);
    if (!recorder) return false;
    Vdp *vdp = memory_resized(NULL, 1, sizeof *vdp);
    vdp_reset(vdp, facts->setup->pal);
    for (unsigned number = 0; number < VDP_REGISTERS; number++)
        vdp_write_register(vdp, number, facts->setup->registers[number]);
    buffer_append(out, vdp->registers, VDP_REGISTERS);
    bool good = true;
    for (uint32_t k = 0; good && k < facts->count; k++) {
        const LoopFrame *frame =
            k ? recorder_next(recorder, NULL, job) : recorder_opening(recorder);
        if (frame) append_frame(out, &frame->writes, vdp);
        good = frame && answer_fits(out->size, job);
    }
    memory_free(vdp);
    recorder_free(recorder);
    return good;
}
