#include "vdpmodel/vdp/vdp.h"

#include "vdpmodel/vdp/amend.h"
#include "vdpmodel/vdp/memory.h"
#include "vdpmodel/vdp/observer.h"
#include "vdpmodel/vdp/planes.h"
#include "vdpmodel/vdp/registers.h"
#include "vdpmodel/vdp/sprites.h"

#include <string.h>

void vdp_reset(Vdp *vdp, bool pal) {
    memset(vdp, 0, sizeof *vdp);
    vdp->pal = pal;
    vdp->version = 1;
    vdp->registers[REG_HINT_RELOAD] = 0xFF;
    vdp->composer = composer_avx512() ? composer_avx512()
                    : composer_avx2() ? composer_avx2()
                                      : composer_portable();
}

void vdp_write_register(Vdp *vdp, unsigned number, uint8_t value) {
    if (number >= VDP_REGISTERS || vdp->registers[number] == value) return;
    vdp->version += vdp_changes_picture(number, vdp->registers[number] ^ value);
    vdp->registers[number] = value;
    vdp->planes.stale |= number == REG_MODE_4 || number == REG_PLANE_SIZE;
    vdp->sprites.stale |= number == REG_MODE_4 || number == REG_SPRITES;
}

void vdp_begin_frame(Vdp *vdp, Frame *frame, FrameNeed need, View view) {
    vdp->scan = (Scan){.frame = frame, .need = need, .view = view};
    vdp->planes.stale = true;
    vdp->sprites.count = 0;
    vdp->sprites.line.full = false;
}

static void start_picture(Vdp *vdp) {
    Scan *scan = &vdp->scan;
    scan->width = (uint16_t)vdp_width(vdp);
    scan->height = (uint16_t)vdp_height(vdp);
    if (scan->need != NEED_PICTURE) return;
    scan->version = vdp->version;
    scan->has_pixels = vdp->keeps_frames && scan->frame->version == vdp->version;
    scan->frame->version = 0;
    scan->frame->width = scan->width;
    scan->frame->height = scan->height;
    scan->frame->shaded = false;
    scan->frame->palette_count = 0;
    memset(scan->frame->sprite_areas, 0, sizeof scan->frame->sprite_areas);
    memset(scan->frame->zone_areas, 0, sizeof scan->frame->zone_areas);
}

static bool colors_differ(const uint16_t *cram, uint16_t bits, const uint16_t *palette) {
    if (bits == CRAM_BITS) return memcmp(cram, palette, CRAM_ENTRIES * sizeof *cram) != 0;
    uint16_t changes = 0;
    for (unsigned i = 0; i < CRAM_ENTRIES; i++) changes |= (cram[i] & bits) ^ palette[i];
    return changes;
}

static void copy_colors(const uint16_t *cram, uint16_t bits, uint16_t *restrict palette) {
    for (unsigned i = 0; i < CRAM_ENTRIES; i++) palette[i] = cram[i] & bits;
}

void vdp_record_palette(const Vdp *vdp, unsigned first, unsigned end) {
    Frame *frame = vdp->scan.frame;
    const uint16_t bits = vdp_has_full_color(vdp) ? CRAM_BITS : 0x0222;
    if (first == 0 || colors_differ(vdp->cram, bits, frame->palettes[frame->palette_count - 1]))
        copy_colors(vdp->cram, bits, frame->palettes[frame->palette_count++]);
    memset(frame->palette_of_line + first, frame->palette_count - 1, end - first);
}

static bool shows_picture(const Vdp *vdp) {
    return vdp_display_on(vdp) && vdp_in_mode_5(vdp);
}

static void mark_operators(uint8_t *out, const uint8_t *sprites, unsigned width) {
    for (unsigned x = 0; x < width; x++) {
        if ((sprites[x] & LAYER_INDEX) == OPERATOR_SHADOW) out[x] = PIXEL_SHADOW_SPRITE;
        if ((sprites[x] & LAYER_INDEX) == OPERATOR_HIGHLIGHT) out[x] = PIXEL_HIGHLIGHT_SPRITE;
    }
}

static void measure_sprites(Frame *frame, const SpriteLine *sprites, unsigned line) {
    if (line % SPRITE_AREA_LINES) return;
    uint16_t *zones = &frame->zone_areas[line / SPRITE_ZONE_SIDE * SPRITE_ZONES_ACROSS];
    for (const Sprite *sprite = sprites->shown; sprite < sprites->shown + sprites->count;
         sprite++) {
        const int left = sprite->x < 0 ? 0 : sprite->x, end = sprite->x + sprite->cells * CELL_SIDE;
        const int right = end < frame->width ? end : frame->width;
        if (right <= left) continue;
        frame->sprite_areas[sprite->kind] += (uint16_t)(right - left);
        zones[left / SPRITE_ZONE_SIDE] += (uint16_t)(right - left);
    }
}

__attribute__((flatten)) static void draw_layers(Vdp *vdp, unsigned first, unsigned end) {
    static const uint8_t empty[SCREEN_MAX_WIDTH];
    const Scan scan = vdp->scan;
    const bool all = scan.view == VIEW_SCREEN, observed = vdp_observes_lines(vdp);
    const unsigned shown = (all ? ~0U : 1U << scan.view) & ~(unsigned)vdp->hidden_layers;
    const bool both_planes = shown >> VIEW_A & shown >> VIEW_B & 1;
    Layers layers = {empty, empty, NULL, vdp_backdrop(vdp), both_planes && vdp_shades(vdp)};
    uint8_t sprite_room[SPRITE_MAX_WIDTH + SCREEN_MAX_WIDTH + SPRITE_MAX_WIDTH];
    PlaneReader a, b;
    vdp_refresh_cells(vdp);
    vdp_open_plane(vdp, PLANE_A, &a);
    vdp_open_plane(vdp, PLANE_B, &b);
    const bool has_window = vdp->registers[REG_WINDOW_X] | vdp->registers[REG_WINDOW_Y];
    const bool marks_operators = scan.view == VIEW_SPRITES && vdp_shades(vdp);
    scan.frame->shaded |= layers.shades || marks_operators;

    for (unsigned line = first; line < end; line++) {
        uint8_t *out = scan.frame->pixels + line * scan.width;
        const SpriteLine *sprites = vdp_scan_sprites(vdp, line);
        layers.sprites = NULL;
        if (sprites->count && shown >> VIEW_SPRITES & 1) {
            memset(sprite_room, 0, scan.width + 2U * SPRITE_MAX_WIDTH);
            vdp->composer->draw_sprites(sprite_room + SPRITE_MAX_WIDTH, vdp->vram, sprites, line);
            layers.sprites = sprite_room + SPRITE_MAX_WIDTH;
            measure_sprites(scan.frame, sprites, line);
        }
        if (shown >> VIEW_A & 1)
            layers.a = has_window ? vdp_plane_a_line(vdp, &a, line) : vdp_plane_line(vdp, &a, line);
        if (shown >> VIEW_B & 1) layers.b = vdp_plane_line(vdp, &b, line);
        vdp->composer->merge(out, &layers, scan.width);
        if (marks_operators && layers.sprites) mark_operators(out, layers.sprites, scan.width);
        if (observed) vdp->observer->line(vdp->observer, vdp, &(DrawnLine){line, &layers, sprites});
        if (all && vdp_blanks_left_column(vdp)) vdp_blank_pixels(vdp, line, 0, CELL_SIDE);
    }
}

/* All that draw_layers does beside the pixels. */
static void keep_layers(Vdp *vdp, unsigned first, unsigned end) {
    vdp->scan.frame->shaded |= vdp_shades(vdp);
    for (unsigned line = first; line < end; line++)
        measure_sprites(vdp->scan.frame, vdp_scan_sprites(vdp, line), line);
}

static bool has_pixels(const Vdp *vdp) {
    return vdp->scan.has_pixels && vdp->scan.version == vdp->version && !vdp_observes_lines(vdp);
}

static void draw_backdrop(Vdp *vdp, unsigned first, unsigned end) {
    const Scan *scan = &vdp->scan;
    memset(scan->frame->pixels + first * scan->width, vdp_backdrop(vdp),
           (end - first) * scan->width);
    for (unsigned line = first; vdp_observes_lines(vdp) && line < end; line++)
        vdp->observer->line(vdp->observer, vdp, &(DrawnLine){line});
}

inline void vdp_latch_scroll(Vdp *vdp, unsigned end) {
    Scan *scan = &vdp->scan;
    const unsigned first = scan->latched;
    if (end <= first) return;
    if (first == 0) start_picture(vdp);
    scan->latched = (uint16_t)(end < scan->height ? end : scan->height);
    if (scan->latched > first && scan->need != NEED_NOTHING)
        vdp_record_scroll(vdp, first, scan->latched);
}

void vdp_draw_lines(Vdp *vdp, unsigned end) {
    Scan *scan = &vdp->scan;
    const unsigned first = scan->line;
    if (end <= first) return;
    vdp_latch_scroll(vdp, end);
    if (end > scan->height) end = scan->height;
    if (end == first) return;
    scan->line = (uint16_t)end;
    scan->displayed |= shows_picture(vdp);

    const bool wants_pixels = scan->need == NEED_PICTURE;
    const bool whole_plane = scan->view == VIEW_PLANE_A || scan->view == VIEW_PLANE_B;
    if (wants_pixels) vdp_record_palette(vdp, first, end);

    if (wants_pixels && !whole_plane) {
        if (!shows_picture(vdp))
            draw_backdrop(vdp, first, end);
        else if (has_pixels(vdp))
            keep_layers(vdp, first, end);
        else
            draw_layers(vdp, first, end);
    } else if ((vdp->sprites.flags_watched || vdp->observer) && shows_picture(vdp)) {
        for (unsigned line = first; line < end; line++) vdp_scan_sprites(vdp, line);
    }
    if (!shows_picture(vdp))
        vdp->sprites.count = 0;
    else if (vdp->observer)
        vdp_observe_glitches(vdp, first, end);
    if (wants_pixels && whole_plane && end == scan->height)
        vdp_draw_plane_view(vdp, scan->view == VIEW_PLANE_A ? PLANE_A : PLANE_B, true);
}

void vdp_write_from_line(Vdp *vdp, unsigned line, VdpMemory memory, uint8_t address,
                         uint16_t word) {
    vdp_settle_lines(vdp, line, memory == VDP_VSRAM);
    vdp_store_word(vdp, memory, address, word);
}

void vdp_end_frame(Vdp *vdp) {
    vdp_draw_lines(vdp, SCREEN_MAX_HEIGHT);
    const Scan *scan = &vdp->scan;
    if (vdp->keeps_frames && scan->view == VIEW_SCREEN && scan->version == vdp->version)
        scan->frame->version = vdp->version;
    vdp->version += vdp_is_interlaced(vdp) || vdp->odd_field;
    vdp->scan.frame = NULL;
    vdp->scan.need = NEED_NOTHING;
    vdp->odd_field = vdp_is_interlaced(vdp) && !vdp->odd_field;
}
