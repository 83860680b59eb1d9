/* How long a frame's transfers take, in master clock ticks, and how to make them take less. */
#pragma once

#include "renderer/scene/scene.h"

typedef struct {
    uint32_t ticks, transfers;
    uint32_t bytes[WRITE_TILES + 1]; /* by WritePurpose */
} BlankLoad;

/* The VDP's free memory slots on a blank line. A VRAM word takes two, any other word one. */
static inline uint32_t blank_line_slots(const ScreenSpec *screen) {
    return screen->width == SCREEN_MAX_WIDTH ? 204 : 166;
}

/* Without the time to start the transfer. */
uint32_t sending_ticks(const ScreenSpec *screen, VdpMemory memory, uint32_t words);

/* How many of the blocks, from the first on, a cartridge sends from one run of ROM. After a
 * transfer the VDP's source address has moved on, so the next needs only a length and a place. */
size_t chain_length(const BlockWrite *blocks, size_t count);

/* As a cartridge sends them. */
BlankLoad blank_load(const ScreenSpec *screen, const BlockWrite *blocks, size_t count);

/* Where the camera jumps, a plane's changes are many short runs across and down. This replaces
 * them by whole rows, read from `vram`, if that is quicker. `blocks` holds BlockWrites. */
void regroup_cells(Buffer *blocks, const SceneFacts *facts, const uint16_t *vram);
