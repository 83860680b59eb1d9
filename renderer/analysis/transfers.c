#include "renderer/analysis/transfers.h"

#include "vdpmodel/vdp/timing.h"

enum {
    /* The two loops of `transfer` in beam.s; the inner one includes the VDP's start. */
    CHAIN_TICKS = 660,
    LINK_TICKS = 380,
    BRIDGED_CELLS = 10, /* sent again, they take no longer than another link */
    FEW_TRANSFERS = 32, /* not worth regrouping */
};

uint32_t starting_ticks(bool starts_chain) {
    return LINK_TICKS + (starts_chain ? CHAIN_TICKS : 0);
}

uint32_t sending_ticks(const ScreenSpec *screen, VdpMemory memory, uint32_t words) {
    return (memory == VDP_VRAM ? 2 * words : words) * LINE_TICKS /
           blank_slots_per_line(screen->width == SCREEN_MAX_WIDTH);
}

/* Each plane's hscroll stays apart, since it often comes again and is then stored once. */
static bool follows(const BlockWrite *first, const BlockWrite *next) {
    return first->purpose != WRITE_HSCROLL && next->purpose == first->purpose &&
           next->step == first->step && next->count <= UINT8_MAX &&
           next->address >> 14 == first->address >> 14;
}

size_t chain_length(const BlockWrite *blocks, size_t count) {
    size_t length = 1;
    while (length < count && follows(blocks, &blocks[length])) length++;
    return length;
}

BlankLoad blank_load(const ScreenSpec *screen, const BlockWrite *blocks, size_t count) {
    BlankLoad load = {.transfers = (uint32_t)count};
    for (size_t k = 0; k < count; k += chain_length(&blocks[k], count - k))
        load.ticks += CHAIN_TICKS;
    for (size_t k = 0; k < count; k++) {
        load.ticks += LINK_TICKS + sending_ticks(screen, blocks[k].memory, blocks[k].count);
        load.bytes[blocks[k].purpose] += 2U * blocks[k].count;
    }
    return load;
}

static uint32_t list_ticks(const Buffer *list, const ScreenSpec *screen) {
    return blank_load(screen, (const BlockWrite *)list->data, list->size / sizeof(BlockWrite))
        .ticks;
}

static Buffer with_plane_by_rows(const Buffer *list, const VramMap *map, ScrollPlane plane,
                                 const Vdp *vdp, uint16_t *words) {
    const unsigned table = map->planes[plane] / 2U, cells = map->plane_columns * map->plane_rows;
    bool changed[PLANE_MAX_CELLS] = {false};
    Buffer regrouped = {0};
    for (size_t at = 0; at < list->size; at += sizeof(BlockWrite)) {
        const BlockWrite *block = (const BlockWrite *)(list->data + at);
        const unsigned first = block->address / 2U - table, stride = block->step / 2U;
        if (block->memory == VDP_VRAM && first < cells &&
            first + (block->count - 1U) * stride < cells)
            for (unsigned k = 0; k < block->count; k++) changed[first + k * stride] = true;
        else
            buffer_append(&regrouped, block, sizeof *block);
    }
    for (unsigned first = 0; first < cells; first++) {
        if (!changed[first]) continue;
        unsigned last = first;
        for (unsigned k = first; k < cells && k - last <= BRIDGED_CELLS; k++)
            if (changed[k]) last = k;
        for (unsigned k = first; k <= last; k++)
            words[k] = vdp_read_word(vdp, VDP_VRAM, (uint16_t)(2 * (table + k)));
        const BlockWrite row = {WRITE_CELLS,
                                VDP_VRAM,
                                (uint16_t)(2 * (table + first)),
                                2,
                                (uint16_t)(last + 1 - first),
                                &words[first]};
        buffer_append(&regrouped, &row, sizeof row);
        first = last;
    }
    return regrouped;
}

void regroup_cells(Buffer *blocks, const SceneFacts *facts, const Vdp *vdp,
                   uint16_t room[SCROLL_PLANES][PLANE_MAX_CELLS]) {
    const ScreenSpec *screen = &facts->spec->screen;
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++) {
        if (!facts->streams_cells[plane] || blocks->size <= FEW_TRANSFERS * sizeof(BlockWrite))
            continue;
        Buffer regrouped = with_plane_by_rows(blocks, &facts->vram, plane, vdp, room[plane]);
        if (list_ticks(&regrouped, screen) < list_ticks(blocks, screen)) {
            blocks->size = 0;
            buffer_append(blocks, regrouped.data, regrouped.size);
        }
        buffer_free(&regrouped);
    }
}
