#include "renderer/inspect/viewer.h"

#include "renderer/inspect/sample.h"
#include "vdpmodel/vdp/planes.h"
#include "vdpmodel/vdp/sprites.h"

#include <string.h>

enum {
    TILES = VRAM_BYTES / TILE_BYTES,
    TILES_ACROSS = 32,
    LINE_COLORS = 16,
    SWATCH_SIDE = 16,
    NAME_PALETTE = 0x6000,
    NAME_PALETTE_SHIFT = 13,
};

typedef struct {
    Reel reel;
    Reel *source;
    ViewerOptions options;
    Sample *sample;
} Viewer;

static bool needs_sample(const ViewerOptions *options) {
    const bool whole_plane = options->view == VIEW_PLANE_A || options->view == VIEW_PLANE_B;
    return options->transparent || options->view >= VIEW_TILES ||
           (whole_plane && (options->has_line || options->no_outline));
}

View viewer_source_view(const ViewerOptions *options) {
    return needs_sample(options) && options->view >= VIEW_PLANE_A ? VIEW_SCREEN
                                                                  : (View)options->view;
}

static void note_cells(const Vdp *vdp, NameTable table, uint16_t palettes[TILES]) {
    for (unsigned at = 0; at < name_table_bytes(&table); at += 2) {
        const unsigned name = word_at(vdp->vram + table.address + at);
        for (unsigned half = 0; half <= table.doubled; half++)
            palettes[((name << table.doubled) + half) % TILES] = name & NAME_PALETTE;
    }
}

/* Each tile's palette, as the bits of a name word. */
static void find_palettes(const Vdp *vdp, uint16_t palettes[TILES]) {
    const bool doubled = vdp_doubles_rows(vdp);
    if (vdp_has_window(vdp)) note_cells(vdp, vdp_window_names(vdp), palettes);
    note_cells(vdp, vdp_plane_names(vdp, PLANE_B), palettes);
    note_cells(vdp, vdp_plane_names(vdp, PLANE_A), palettes);
    for (unsigned k = 0; k < vdp->sprites.count; k++) {
        const Sprite *sprite = &vdp->sprites.linked[k];
        const unsigned name = vdp_sprite_word(vdp, sprite->entry, SPRITE_NAME);
        const unsigned count = (unsigned)sprite->cells * sprite->lines / CELL_SIDE << doubled;
        for (unsigned tile = 0; tile < count; tile++)
            palettes[((name << doubled) + tile) % TILES] = name & NAME_PALETTE;
    }
}

static void draw_tiles(Vdp *vdp, const ViewerOptions *options, Frame *frame) {
    static const uint8_t empty[TILES_ACROSS * CELL_SIDE];
    uint16_t palettes[TILES] = {0};
    if (!options->has_palette) find_palettes(vdp, palettes);
    frame->width = TILES_ACROSS * CELL_SIDE;
    frame->height = TILES / TILES_ACROSS * CELL_SIDE;
    Strip *strip = &vdp->planes.glitch;
    for (unsigned row = 0; row < TILES / TILES_ACROSS; row++) {
        uint8_t names[2 * TILES_ACROSS];
        for (unsigned k = 0, tile = row * TILES_ACROSS; k < TILES_ACROSS; k++, tile++) {
            const unsigned name = palettes[tile] | options->palette << NAME_PALETTE_SHIFT | tile;
            names[2 * k] = (uint8_t)(name >> 8);
            names[2 * k + 1] = (uint8_t)name;
        }
        vdp->composer->decode_pairs(vdp->vram,
                                    &(PairRun){strip->pixels[0], names, TILES_ACROSS / 2}, 1);
        for (unsigned y = 0; y < CELL_SIDE; y++)
            vdp->composer->merge(frame->pixels + (row * CELL_SIDE + y) * frame->width,
                                 &(Layers){strip->pixels[y], empty, NULL, vdp_backdrop(vdp)},
                                 frame->width);
    }
}

static void draw_palettes(Frame *frame) {
    frame->width = LINE_COLORS * SWATCH_SIDE;
    frame->height = CRAM_ENTRIES / LINE_COLORS * SWATCH_SIDE;
    for (unsigned y = 0; y < frame->height; y++)
        for (unsigned x = 0; x < frame->width; x++)
            frame->pixels[y * frame->width + x] =
                (uint8_t)(y / SWATCH_SIDE * LINE_COLORS + x / SWATCH_SIDE);
}

static void draw_memory(Viewer *viewer, Frame *frame) {
    const ViewerOptions *options = &viewer->options;
    Vdp *vdp = &viewer->sample->vdp;
    if (options->transparent) vdp->registers[REG_BACKDROP] = 0;
    frame->shaded = false;
    if (options->view == VIEW_TILES)
        draw_tiles(vdp, options, frame);
    else if (options->view == VIEW_PALETTES)
        draw_palettes(frame);
    else
        vdp_draw_plane_view(vdp, options->view == VIEW_PLANE_A ? PLANE_A : PLANE_B,
                            !options->no_outline);
    if (options->view < VIEW_TILES && !options->has_line) return;
    frame->palette_count = 1;
    memcpy(frame->palettes[0], vdp->cram, sizeof vdp->cram);
    memset(frame->palette_of_line, 0, frame->height);
}

static void clear_pair(uint8_t *restrict pixels, const uint8_t *fronts) {
    for (size_t x = 0; x < PAIR_WIDTH; x++) pixels[x] &= fronts[x] == FRONT_BACKDROP ? 0 : 0xFF;
}

static void clear_backdrop(const Sample *sample, Frame *frame) {
    for (size_t y = 0; y < frame->height; y++)
        for (size_t x = 0; x < frame->width; x += PAIR_WIDTH)
            clear_pair(&frame->pixels[y * frame->width + x], &sample->fronts[y][x]);
}

static bool next(Reel *reel, Frame *frame, FrameNeed need, Job *job) {
    Viewer *viewer = (Viewer *)reel;
    if (need != NEED_PICTURE) return viewer->source->next(viewer->source, frame, need, job);
    if (!sample_next(viewer->sample, viewer->source, frame, job)) return false;
    if (viewer->options.view >= VIEW_PLANE_A)
        draw_memory(viewer, frame);
    else
        clear_backdrop(viewer->sample, frame);
    /* No opaque pixel has entry 0. */
    for (unsigned k = 0; viewer->options.transparent && k < frame->palette_count; k++)
        frame->palettes[k][0] = CRAM_CLEAR;
    return true;
}

static void close_viewer(Reel *reel) {
    Viewer *viewer = (Viewer *)reel;
    viewer->source->close(viewer->source);
    memory_free(viewer->sample);
    memory_free(viewer);
}

Reel *viewer_open(Reel *source, const ViewerOptions *options) {
    if (!needs_sample(options)) return source;
    const unsigned line = options->view < VIEW_PLANE_A                       ? 0
                          : options->has_line || options->view >= VIEW_TILES ? options->line
                                                                             : LAST_LINE;
    Viewer *viewer = memory_zeroed(1, sizeof *viewer);
    *viewer = (Viewer){*source, source, *options};
    viewer->sample = sample_new(source, line);
    viewer->reel.next = next;
    viewer->reel.close = close_viewer;
    return &viewer->reel;
}
