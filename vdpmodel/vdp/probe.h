/* Where a line's pixels came from, for an observer of lines. Each answer is had by running the
 * VDP's own drawing on marked input, so it cannot disagree with the picture. */
#pragma once

#include "vdpmodel/vdp/composer.h"
#include "vdpmodel/vdp/observer.h"

typedef enum { FRONT_BACKDROP, FRONT_A, FRONT_B, FRONT_SPRITE } FrontLayer;

/* The FrontLayer of each pixel: the layer whose colour shows. The window counts as plane A. */
void vdp_probe_fronts(const Vdp *vdp, const DrawnLine *drawn, uint8_t fronts[SCREEN_MAX_WIDTH]);

typedef struct {
    uint8_t pixel; /* a layer pixel */
    bool window;
    uint16_t address, column, row; /* of the cell's name word */
    uint16_t hscroll, vscroll;
} PlaneProbe;

/* `vdp` is a copy made as the line was drawn, and its frame must still hold the scroll values. */
void vdp_probe_plane(const Vdp *vdp, Vdp *scratch, ScrollPlane plane, unsigned line,
                     PlaneProbe probes[SCREEN_MAX_WIDTH]);

typedef struct {
    uint8_t pixel; /* a layer pixel; 0 where no sprite is opaque */
    uint8_t entry;
    uint16_t tile;
} SpriteProbe;

/* The foremost sprite at each pixel. */
void vdp_probe_sprites(const Vdp *vdp, const SpriteLine *sprites, unsigned line,
                       SpriteProbe probes[SCREEN_MAX_WIDTH]);

typedef enum { SPRITE_ELSEWHERE, SPRITE_DRAWN, SPRITE_CUT, SPRITE_HIDDEN } SpriteFate;

/* What the limits and masking left of a linked sprite on a line. */
SpriteFate vdp_sprite_fate(const Vdp *vdp, const Sprite *sprite, const SpriteLine *sprites,
                           unsigned line);
