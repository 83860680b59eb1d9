#include "renderer/analysis/recorder.h"

#include "renderer/analysis/transfers.h"
#include "renderer/scene/vram.h"
#include "support/memory.h"

#include <assert.h>
#include <string.h>

enum {
    /* Sending this many unchanged words again takes no longer than starting another transfer. The
     * tables, which change in most frames, get the lower figure, since it keeps the ROM smaller. */
    BRIDGED_WORDS = 20,
    BRIDGED_TABLE_WORDS = 11,
    WHOLE_BLOCKS = 8,
};

/* Whether each word holds the same on every lap. Cells off the screen keep what the lap before left
 * in them, so a write to one of them is never dropped. */
typedef struct {
    bool vram[VRAM_BYTES / 2], cram[CRAM_ENTRIES], vsram[VSRAM_ENTRIES];
} Settled;

struct Recorder {
    const SceneFacts *facts;
    ScenePlayer *player;
    Arena arena;
    uint32_t first_frame, count, yielded;
    LoopFrame frame;
    Buffer blocks; /* of BlockWrite */
    uint16_t regrouped[SCROLL_PLANES][PLANE_MAX_CELLS];

    FrameWrites first; /* makes the first frame out of the last */
    BlockWrite whole[WHOLE_BLOCKS];
    size_t whole_count;
    Settled settled;
    Vdp vdp, first_vdp;
    Frame drawn;
};

static bool *settled_at(Settled *settled, VdpMemory memory, unsigned address) {
    return (memory == VDP_VRAM   ? settled->vram
            : memory == VDP_CRAM ? settled->cram
                                 : settled->vsram) +
           address / 2;
}

static void keep_part(Recorder *recorder, const BlockWrite *block, unsigned first, unsigned end) {
    BlockWrite part = *block;
    part.address = (uint16_t)(block->address + first * block->step);
    part.count = (uint16_t)(end - first);
    part.words += first;
    buffer_append(&recorder->blocks, &part, sizeof part);
}

static void keep_changes(Recorder *recorder, BlockWrite block, unsigned bridged) {
    bool *settled = settled_at(&recorder->settled, block.memory, block.address);
    unsigned first = 0, end = 0;
    for (unsigned k = 0; k < block.count; k++) {
        const unsigned offset = k * block.step;
        if (settled[offset / 2] &&
            vdp_read_word(&recorder->vdp, block.memory, (uint16_t)(block.address + offset)) ==
                block.words[k])
            continue;
        settled[offset / 2] = true;
        if (end && k - end > bridged) {
            keep_part(recorder, &block, first, end);
            end = 0;
        }
        if (!end) first = k;
        end = k + 1;
    }
    if (end) keep_part(recorder, &block, first, end);
}

/* `jumps` is for a frame that does not follow the one that the VDP holds. */
static void play_blank(Recorder *recorder, const FrameWrites *writes, bool jumps) {
    FrameWrites *kept = &recorder->frame.writes;
    Buffer *blocks = &recorder->blocks;
    blocks->size = 0;
    for (size_t k = 0; k < writes->block_count; k++) {
        const bool is_table = !jumps && writes->blocks[k].purpose < WRITE_CELLS;
        keep_changes(recorder, writes->blocks[k], is_table ? BRIDGED_TABLE_WORDS : BRIDGED_WORDS);
    }
    frame_writes_play_blank(
        &(FrameWrites){(const BlockWrite *)blocks->data, blocks->size / sizeof(BlockWrite)},
        &recorder->vdp);
    regroup_cells(blocks, recorder->facts, &recorder->vdp, recorder->regrouped);
    *kept = *writes;
    kept->blocks = (const BlockWrite *)blocks->data;
    kept->block_count = blocks->size / sizeof(BlockWrite);
}

static const LoopFrame *play_lines(Recorder *recorder, VdpObserver *observer) {
    vdp_observe(&recorder->vdp, observer);
    if (observer) observer->frame = recorder->frame.number;
    frame_writes_play_lines(&recorder->frame.writes, &recorder->vdp, &recorder->drawn, NEED_SCROLL,
                            VIEW_SCREEN);
    return &recorder->frame;
}

static void add_whole(Recorder *recorder, WritePurpose purpose, VdpMemory memory, unsigned address,
                      unsigned end) {
    const uint16_t count = (uint16_t)((end - address) / 2);
    uint16_t *words = arena_zeroed(&recorder->arena, count, sizeof *words);
    for (unsigned k = 0; k < count; k++)
        words[k] = vdp_read_word(&recorder->vdp, memory, (uint16_t)(address + 2 * k));
    recorder->whole[recorder->whole_count++] =
        (BlockWrite){purpose, memory, (uint16_t)address, 2, count, words};
}

/* All of memory. Tiles in the gaps between the tables pass for cells. */
static void list_whole(Recorder *recorder) {
    const VramMap *vram = &recorder->facts->vram;
    const unsigned tables = vram_first_table(vram);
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
    recorder->first_vdp = recorder->vdp;
    list_whole(recorder);
    recorder->first =
        (FrameWrites){recorder->whole, recorder->whole_count,
                      arena_copy(arena, writes->lines, writes->line_count * sizeof(LineWrite)),
                      writes->line_count, writes->streamed_tiles};
    if (recorder->first_frame > 0) {
        memset(&recorder->settled, true, sizeof recorder->settled);
        return;
    }
    /* Frame 0's own writes leave out what is off the screen. */
    BlockWrite *blocks = arena_copy(arena, writes->blocks, writes->block_count * sizeof *blocks);
    for (size_t k = 0; k < writes->block_count; k++)
        blocks[k].words = arena_copy(arena, blocks[k].words, blocks[k].count * sizeof(uint16_t));
    recorder->first.blocks = blocks;
    recorder->first.block_count = writes->block_count;
}

Recorder *recorder_new_follower(const Scene *scene) {
    Recorder *recorder = memory_zeroed(1, sizeof *recorder);
    recorder->facts = scene_facts(scene);
    recorder->frame.scroll = &recorder->drawn.scroll;
    recorder->vdp = *recorder->facts->setup;
    return recorder;
}

const LoopFrame *recorder_follow(Recorder *recorder, uint32_t number, const FrameWrites *writes) {
    recorder->frame.number = number;
    play_blank(recorder, writes, false);
    return play_lines(recorder, NULL);
}

Recorder *recorder_new(const Scene *scene, uint32_t first, uint32_t count, Job *job) {
    Recorder *recorder = recorder_new_follower(scene);
    recorder->first_frame = first;
    recorder->count = count;
    recorder->player = scene_player_new(scene);
    for (uint32_t frame = 0;; frame++) {
        const FrameWrites *writes = scene_player_next(recorder->player, job);
        if (!writes || !job_continues(job)) break;
        play_blank(recorder, writes, false);
        if (frame == first) keep_first(recorder, writes);
        play_lines(recorder, NULL);
        if (frame == first) return recorder;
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

const Vdp *recorder_first_vdp(const Recorder *recorder) {
    return &recorder->first_vdp;
}

const LoopFrame *recorder_next(Recorder *recorder, VdpObserver *observer, Job *job) {
    LoopFrame *frame = &recorder->frame;
    frame->restart = ++recorder->yielded == recorder->count;
    frame->number = recorder->first_frame + recorder->yielded % recorder->count;
    if (frame->restart) memset(&recorder->settled, true, sizeof recorder->settled);
    const FrameWrites *writes =
        frame->restart ? &recorder->first : scene_player_next(recorder->player, job);
    if (!writes || !job_continues(job)) return NULL;
    play_blank(recorder, writes, frame->restart);
    return play_lines(recorder, observer);
}

const LoopFrame *recorder_opening(Recorder *recorder) {
    const Settled *settled = arena_copy(&recorder->arena, &recorder->settled, sizeof *settled);
    memset(recorder->vdp.vram, 0, sizeof recorder->vdp.vram);
    recorder->settled = (Settled){0};
    memset(recorder->settled.vram, true, sizeof recorder->settled.vram);
    play_blank(recorder,
               &(FrameWrites){recorder->whole, recorder->whole_count, recorder->first.lines,
                              recorder->first.line_count},
               true);
    recorder->settled = *settled;
    return play_lines(recorder, NULL);
}
