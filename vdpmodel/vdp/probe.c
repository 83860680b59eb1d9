#include "vdpmodel/vdp/probe.h"

#include "vdpmodel/vdp/planes.h"
#include "vdpmodel/vdp/sprites.h"

#include <string.h>

/* Keeps priority and transparency, and puts the layer's number in the colour's place. */
static void mark_layer(uint8_t *restrict out, const uint8_t *pixels, FrontLayer layer,
                       size_t width) {
    /* A constant count lets the compiler use vectors. */
    for (size_t pair = 0; pair < width; pair += PAIR_WIDTH)
        for (size_t k = 0; k < PAIR_WIDTH; k++) {
            const uint8_t pixel = pixels[pair + k];
            out[pair + k] = (uint8_t)((pixel & LAYER_PRIORITY) | (pixel & LAYER_COLOR ? layer : 0));
        }
}

void vdp_probe_fronts(const Vdp *vdp, const DrawnLine *drawn, uint8_t fronts[SCREEN_MAX_WIDTH]) {
    const Layers *layers = drawn->layers;
    const unsigned width = vdp->scan.width;
    memset(fronts, FRONT_BACKDROP, SCREEN_MAX_WIDTH);
    if (!layers) return;
    uint8_t a[SCREEN_MAX_WIDTH], b[SCREEN_MAX_WIDTH], sprites[SCREEN_MAX_WIDTH];
    mark_layer(a, layers->a, FRONT_A, width);
    mark_layer(b, layers->b, FRONT_B, width);
    if (layers->sprites) mark_layer(sprites, layers->sprites, FRONT_SPRITE, width);
    for (unsigned x = 0; layers->shades && layers->sprites && x < width; x++)
        if ((layers->sprites[x] & LAYER_INDEX) >= OPERATOR_HIGHLIGHT)
            sprites[x] = layers->sprites[x];
    const Layers marked = {a, b, layers->sprites ? sprites : NULL, FRONT_BACKDROP, layers->shades};
    vdp->composer->merge(fronts, &marked, width);
    for (unsigned x = 0; x < SCREEN_MAX_WIDTH; x++) fronts[x] &= LAYER_INDEX;
}

/* A marked name word holds its own address. The top bit of its tile stays free, since doubled cells
 * shift it out. */
enum { LOW_BITS = NAME_TILE >> 1 };

static void mark_names(Vdp *vdp) {
    for (unsigned index = 0; index < VRAM_BYTES / 2; index++) {
        const unsigned name = (index & ~(unsigned)LOW_BITS) << 1 | (index & LOW_BITS);
        vdp->vram[2 * index] = (uint8_t)(name >> 8);
        vdp->vram[2 * index + 1] = (uint8_t)name;
    }
}

static uint16_t marked_address(unsigned name, bool doubled) {
    return (uint16_t)((name & ~(unsigned)NAME_TILE) | (name & NAME_TILE) >> doubled << 1);
}

/* Paints each cell with one byte of its name word. */
static void paint_names(const PairRun *runs, unsigned count, unsigned byte) {
    for (const PairRun *run = runs; run < runs + count; run++)
        for (unsigned cell = 0; cell < 2 * run->count; cell++)
            for (unsigned row = 0; row < CELL_SIDE; row++)
                memset(run->out + row * STRIP_WIDTH + cell * CELL_SIDE, run->names[2 * cell + byte],
                       CELL_SIDE);
}

static void paint_high_bytes(const uint8_t *vram, const PairRun *runs, unsigned count) {
    (void)vram;
    paint_names(runs, count, 0);
}

static void paint_low_bytes(const uint8_t *vram, const PairRun *runs, unsigned count) {
    (void)vram;
    paint_names(runs, count, 1);
}

static void read_line(Vdp *vdp, const Composer *composer, PlaneReader *reader, unsigned line,
                      uint8_t out[SCREEN_MAX_WIDTH]) {
    vdp->composer = composer;
    vdp->planes.stale = true;
    vdp_refresh_cells(vdp);
    vdp_open_plane(vdp, reader->plane, reader);
    memcpy(out,
           reader->plane == PLANE_A ? vdp_plane_a_line(vdp, reader, line)
                                    : vdp_plane_line(vdp, reader, line),
           vdp->scan.width);
}

void vdp_probe_plane(const Vdp *vdp, Vdp *scratch, ScrollPlane plane, unsigned line,
                     PlaneProbe probes[SCREEN_MAX_WIDTH]) {
    static const Composer HIGH_BYTES = {paint_high_bytes}, LOW_BYTES = {paint_low_bytes};
    uint8_t pixels[SCREEN_MAX_WIDTH], high[SCREEN_MAX_WIDTH], low[SCREEN_MAX_WIDTH];
    PlaneReader reader = {plane};
    *scratch = *vdp;
    read_line(scratch, vdp->composer, &reader, line, pixels);
    mark_names(scratch);
    read_line(scratch, &HIGH_BYTES, &reader, line, high);
    read_line(scratch, &LOW_BYTES, &reader, line, low);

    const WindowSpan span = plane == PLANE_A ? vdp_window_span(vdp, line) : (WindowSpan){0};
    for (unsigned x = 0; x < vdp->scan.width; x++) {
        const bool window = x >= span.left && x < span.right;
        const NameTable table = window ? vdp_window_names(vdp) : reader.table;
        const uint16_t address = marked_address((unsigned)high[x] << 8 | low[x], table.doubled);
        const unsigned offset = address - table.address;
        const unsigned row_bytes = (table.pair_mask + 1) * PAIR_BYTES;
        probes[x] = (PlaneProbe){pixels[x], window, address, (uint16_t)(offset % row_bytes / 2),
                                 (uint16_t)(offset / row_bytes)};
        if (window) continue;
        probes[x].hscroll = vdp->scan.frame->scroll.hscroll[line][plane];
        probes[x].vscroll = vdp_plane_vscroll(scratch, &reader, line, x);
    }
}

void vdp_probe_sprites(const Vdp *vdp, const SpriteLine *sprites, unsigned line,
                       SpriteProbe probes[SCREEN_MAX_WIDTH]) {
    const unsigned tile_bytes = (unsigned)TILE_BYTES << vdp_doubles_rows(vdp);
    memset(probes, 0, SCREEN_MAX_WIDTH * sizeof *probes);
    for (const Sprite *sprite = sprites->shown; sprite < sprites->shown + sprites->count;
         sprite++) {
        uint8_t room[SPRITE_MAX_WIDTH + SCREEN_MAX_WIDTH + SPRITE_MAX_WIDTH] = {0};
        uint8_t *pixels = room + SPRITE_MAX_WIDTH;
        vdp->composer->draw_sprites(pixels, vdp->vram,
                                    &(SpriteLine){.count = 1, .shown = {*sprite}}, line);
        for (int x = 0; x < vdp->scan.width; x++) {
            if (probes[x].pixel || !(pixels[x] & LAYER_COLOR)) continue;
            const unsigned cell = (unsigned)(x - sprite->x) / CELL_SIDE;
            probes[x] =
                (SpriteProbe){pixels[x], sprite->entry,
                              (uint16_t)(sprite_cell_address(sprite, line, cell) / tile_bytes)};
        }
    }
}

SpriteFate vdp_sprite_fate(const Vdp *vdp, const Sprite *sprite, const SpriteLine *sprites,
                           unsigned line) {
    for (const Sprite *shown = sprites->shown; shown < sprites->shown + sprites->count; shown++)
        if (shown->entry == sprite->entry)
            return shown->cells < sprite->cells ? SPRITE_CUT : SPRITE_DRAWN;
    const bool is_here = line - (unsigned)sprite->y < sprite->lines &&
                         sprite->x < vdp->scan.width && sprite->x + sprite->cells * CELL_SIDE > 0;
    return is_here ? SPRITE_HIDDEN : SPRITE_ELSEWHERE;
}
