/* How long a frame's transfers take, in master clock ticks, and how to make them take less. */
#pragma once

#include "renderer/scene/vram.h"

typedef struct {
    uint32_t ticks, transfers;
    uint32_t bytes[WRITE_TILES + 1]; /* by WritePurpose */
} BlankLoad;

/* To start a transfer, as the first of a chain or a later one. */
uint32_t starting_ticks(bool starts_chain);
/* Without the time to start the transfer. */
uint32_t sending_ticks(const ScreenSpec *screen, VdpMemory memory, uint32_t words);

/* How many of the blocks, from the first on, a cartridge sends from one run of ROM. After a
 * transfer the VDP's source address has moved on, so the next needs only a length and a place. */
size_t chain_length(const BlockWrite *blocks, size_t count);

/* As a cartridge sends them. */
BlankLoad blank_load(const ScreenSpec *screen, const BlockWrite *blocks, size_t count);

/* Where the camera jumps, a plane's changes are many short runs across and down. This replaces
 * them by whole rows, if that is quicker. `blocks` holds BlockWrites, which `vdp` has had.
 * The rows' words go into `room`. */
void regroup_cells(Buffer *blocks, const SceneFacts *facts, const Vdp *vdp,
                   uint16_t room[SCROLL_PLANES][PLANE_MAX_CELLS]);
