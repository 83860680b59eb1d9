#include "renderer/analysis/recorder.h"

#include "renderer/analysis/recorded.h"
#include "renderer/analysis/transfers.h"
#include "support/memory.h"

#include <assert.h>
#include <string.h>

/* Sending this many unchanged words again takes no longer than starting another transfer. */
enum { BRIDGED_WORDS = 20, WHOLE_BLOCKS = 8 };

struct Recorder {
    const SceneFacts *facts;
    ScenePlayer *player;
    Arena arena;
    uint32_t first_frame, count, yielded;
    LoopFrame frame;
    Buffer blocks; /* of BlockWrite */

    FrameWrites first; /* makes the first frame out of the last */
    BlockWrite whole[WHOLE_BLOCKS];
    size_t whole_count;
    uint16_t opening[MEMORY_WORDS], memory[MEMORY_WORDS];
    /* Whether a word holds the same on every lap. Cells off the screen keep what the lap before
     * left in them, so a write to one of them is never dropped. */
    bool settled[MEMORY_WORDS];
};

static size_t word_index(VdpMemory memory, unsigned address) {
    static const size_t firsts[] = {
        [VDP_VRAM] = 0, [VDP_CRAM] = FIRST_CRAM_WORD, [VDP_VSRAM] = FIRST_VSRAM_WORD};
    return firsts[memory] + address / 2;
}

static void keep_part(Recorder *recorder, const BlockWrite *block, unsigned first, unsigned end) {
    BlockWrite part = *block;
    part.address = (uint16_t)(block->address + first * block->step);
    part.count = (uint16_t)(end - first);
    part.words += first;
    buffer_append(&recorder->blocks, &part, sizeof part);
}

static void write_block(Recorder *recorder, const BlockWrite *block) {
    size_t at = word_index(block->memory, block->address);
    unsigned first = 0, end = 0;
    for (unsigned k = 0; k < block->count; k++, at += block->step / 2) {
        if (recorder->settled[at] && recorder->memory[at] == block->words[k]) continue;
        recorder->memory[at] = block->words[k];
        recorder->settled[at] = true;
        if (end && k - end > BRIDGED_WORDS) {
            keep_part(recorder, block, first, end);
            end = 0;
        }
        if (!end) first = k;
        end = k + 1;
    }
    if (end) keep_part(recorder, block, first, end);
}

/* Takes a frame as far as its first line. */
static const LoopFrame *advance(Recorder *recorder, const FrameWrites *writes) {
    FrameWrites *kept = &recorder->frame.writes;
    recorder->blocks.size = 0;
    for (size_t k = 0; k < writes->block_count; k++) write_block(recorder, &writes->blocks[k]);
    regroup_cells(&recorder->blocks, recorder->facts, recorder->memory);
    *kept = *writes;
    kept->blocks = (const BlockWrite *)recorder->blocks.data;
    kept->block_count = recorder->blocks.size / sizeof(BlockWrite);
    return &recorder->frame;
}

static void finish_lines(Recorder *recorder) {
    FrameWrites *writes = &recorder->frame.writes;
    for (size_t k = 0; k < writes->line_count; k++) {
        const LineWrite *write = &writes->lines[k];
        recorder->memory[word_index(write->memory, write->address)] = write->word;
    }
    writes->line_count = 0;
}

static void add_whole(Recorder *recorder, WritePurpose purpose, VdpMemory memory, unsigned address,
                      unsigned end) {
    const uint16_t *words = &recorder->opening[word_index(memory, address)];
    recorder->whole[recorder->whole_count++] =
        (BlockWrite){purpose, memory, (uint16_t)address, 2, (uint16_t)((end - address) / 2), words};
}

/* All of memory. Tiles in the gaps between the tables pass for cells. */
static void list_whole(Recorder *recorder) {
    const VramMap *vram = &recorder->facts->vram;
    const unsigned tables = recorded_first_table(vram);
    const unsigned hscroll_end = vram->hscroll + 4U * SCREEN_MAX_HEIGHT;
    const unsigned sprites_end = vram->sprites + (unsigned)SPRITE_TABLE_BYTES;
    assert(hscroll_end <= vram->sprites);
    add_whole(recorder, WRITE_TILES, VDP_VRAM, 0, tables);
    add_whole(recorder, WRITE_CELLS, VDP_VRAM, tables, vram->hscroll);
    add_whole(recorder, WRITE_HSCROLL, VDP_VRAM, vram->hscroll, hscroll_end);
    add_whole(recorder, WRITE_CELLS, VDP_VRAM, hscroll_end, vram->sprites);
    add_whole(recorder, WRITE_SPRITES, VDP_VRAM, vram->sprites, sprites_end);
    add_whole(recorder, WRITE_CELLS, VDP_VRAM, sprites_end, VRAM_BYTES);
    add_whole(recorder, WRITE_PALETTE, VDP_CRAM, 0, 2 * CRAM_ENTRIES);
    add_whole(recorder, WRITE_VSCROLL, VDP_VSRAM, 0, 2 * VSRAM_ENTRIES);
}

static void keep_first(Recorder *recorder, const FrameWrites *writes) {
    Arena *arena = &recorder->arena;
    memcpy(recorder->opening, recorder->memory, sizeof recorder->opening);
    list_whole(recorder);
    recorder->first =
        (FrameWrites){recorder->whole, recorder->whole_count,
                      arena_copy(arena, writes->lines, writes->line_count * sizeof(LineWrite)),
                      writes->line_count};
    if (recorder->first_frame > 0) {
        memset(recorder->settled, true, sizeof recorder->settled);
        return;
    }
    /* Frame 0's own writes leave out what is off the screen. */
    BlockWrite *blocks = arena_copy(arena, writes->blocks, writes->block_count * sizeof *blocks);
    for (size_t k = 0; k < writes->block_count; k++)
        blocks[k].words = arena_copy(arena, blocks[k].words, blocks[k].count * sizeof(uint16_t));
    recorder->first.blocks = blocks;
    recorder->first.block_count = writes->block_count;
}

static void load_setup(uint16_t *memory, const Vdp *setup) {
    for (size_t k = 0; k < FIRST_CRAM_WORD; k++)
        memory[k] = (uint16_t)(setup->vram[2 * k] << 8 | setup->vram[2 * k + 1]);
    memcpy(&memory[FIRST_CRAM_WORD], setup->cram, sizeof setup->cram);
    memcpy(&memory[FIRST_VSRAM_WORD], setup->vsram, sizeof setup->vsram);
}

Recorder *recorder_new(const Scene *scene, uint32_t first, uint32_t count, Job *job) {
    Recorder *recorder = memory_zeroed(1, sizeof *recorder);
    recorder->facts = scene_facts(scene);
    recorder->first_frame = first;
    recorder->count = count;
    recorder->player = scene_player_new(scene);
    recorder->frame.memory = recorder->memory;
    load_setup(recorder->memory, recorder->facts->setup);
    for (uint32_t frame = 0;; frame++) {
        finish_lines(recorder);
        const FrameWrites *writes = scene_player_next(recorder->player, job);
        if (!writes || !job_continues(job)) break;
        advance(recorder, writes);
        if (frame < recorder->first_frame) continue;
        keep_first(recorder, writes);
        return recorder;
    }
    recorder_free(recorder);
    return NULL;
}

void recorder_free(Recorder *recorder) {
    if (!recorder) return;
    scene_player_free(recorder->player);
    arena_free(&recorder->arena);
    buffer_free(&recorder->blocks);
    memory_free(recorder);
}

const LoopFrame *recorder_next(Recorder *recorder, Job *job) {
    LoopFrame *frame = &recorder->frame;
    finish_lines(recorder);
    frame->restart = ++recorder->yielded == recorder->count;
    frame->number = recorder->first_frame + recorder->yielded % recorder->count;
    if (frame->restart) {
        memset(recorder->settled, true, sizeof recorder->settled);
        return advance(recorder, &recorder->first);
    }
    const FrameWrites *writes = scene_player_next(recorder->player, job);
    return writes && job_continues(job) ? advance(recorder, writes) : NULL;
}

const LoopFrame *recorder_opening(Recorder *recorder) {
    bool *settled = arena_copy(&recorder->arena, recorder->settled, sizeof recorder->settled);
    memset(recorder->memory, 0, sizeof recorder->memory);
    for (size_t k = 0; k < MEMORY_WORDS; k++) recorder->settled[k] = k < FIRST_CRAM_WORD;
    advance(recorder, &(FrameWrites){recorder->whole, recorder->whole_count, recorder->first.lines,
                                     recorder->first.line_count});
    memcpy(recorder->settled, settled, sizeof recorder->settled);
    return &recorder->frame;
}
