#include "renderer/export/write_stream.h"

#include "renderer/analysis/recorder.h"
#include "renderer/encode/encode.h"

static uint8_t *put_word(uint8_t *to, size_t word) {
    *to++ = (uint8_t)word;
    *to++ = (uint8_t)(word >> 8);
    return to;
}

static void append_block(Buffer *out, const BlockWrite *block, const Vdp *vdp) {
    const bool differences = block->purpose < WRITE_CELLS && block->purpose != WRITE_PALETTE;
    uint8_t *to = buffer_extend(out, 6 + 2U * block->count);
    *to++ = (uint8_t)(block->memory | (differences ? STREAM_DIFFERENCES : 0));
    *to++ = block->step;
    to = put_word(put_word(to, block->address), block->count);
    for (unsigned k = 0; k < block->count; k++) {
        const uint16_t address = (uint16_t)(block->address + k * block->step);
        const uint16_t old = differences ? vdp_read_word(vdp, block->memory, address) : 0;
        to = put_word(to, (uint16_t)(block->words[k] - old));
    }
}

/* `vdp` is kept as the player will have it. */
static void append_frame(Buffer *out, const FrameWrites *writes, Vdp *vdp) {
    put_word(buffer_extend(out, 2), writes->block_count);
    for (size_t k = 0; k < writes->block_count; k++) {
        append_block(out, &writes->blocks[k], vdp);
        frame_writes_play_blank(&(FrameWrites){&writes->blocks[k], 1}, vdp);
    }
    uint8_t *to = put_word(buffer_extend(out, 2 + 5 * writes->line_count), writes->line_count);
    for (size_t k = 0; k < writes->line_count; k++) {
        const LineWrite *write = &writes->lines[k];
        *to++ = (uint8_t)(write->line - (k ? write[-1].line : 0));
        *to++ = (uint8_t)write->memory;
        *to++ = write->address;
        to = put_word(to, write->word);
    }
    frame_writes_play_lines(writes, vdp, NULL, NEED_NOTHING, VIEW_SCREEN);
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
