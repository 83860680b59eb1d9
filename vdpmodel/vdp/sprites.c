#include "vdpmodel/vdp/sprites.h"

#include "vdpmodel/vdp/composer.h"
#include "vdpmodel/vdp/memory.h"
#include "vdpmodel/vdp/observer.h"
#include "vdpmodel/vdp/ports.h"
#include "vdpmodel/vdp/registers.h"

#include <string.h>

enum {
    ORIGIN = 128, /* of the table's coordinates */
    MASKING_X = -ORIGIN,
};

/* Marks where a sprite starts or ends; link_sprites then runs these down the lines. */
static void toggle_from(Sprites *sprites, int line, unsigned number) {
    if (line < 0) line = 0;
    if (line > SCREEN_MAX_HEIGHT) line = SCREEN_MAX_HEIGHT;
    sprites->on_line[line].words[number / 64] ^= UINT64_C(1) << number % 64;
}

/* Height and size come from the chip's copy of the table, the name and x from VRAM. */
static void add_sprite(Vdp *vdp, unsigned index) {
    Sprites *sprites = &vdp->sprites;
    const uint8_t *copy = sprites->table_copy + index * SPRITE_ENTRY_BYTES;
    const int scale = vdp_doubles_rows(vdp) ? 2 : 1, field = scale == 2 && vdp->odd_field;
    const int cells = (copy[2] >> 2 & 3) + 1, lines = ((copy[2] & 3) + 1) * CELL_SIDE;
    const int rows = lines * scale, y = word_at(copy) & (0x200 * scale - 1);
    const int name = vdp_sprite_word(vdp, index, SPRITE_NAME);

    const int top = (y - field + scale - 1) / scale - ORIGIN;
    toggle_from(sprites, top, sprites->count);
    toggle_from(sprites, top + lines, sprites->count);

    /* Tiles run down each column, so a column's rows follow one another in VRAM. */
    const int row_on_line_0 = ORIGIN * scale + field - y;
    const int row = name & NAME_FLIP_Y ? rows - 1 - row_on_line_0 : row_on_line_0;
    const int column = name & NAME_FLIP_X ? cells - 1 : 0;
    sprites->linked[sprites->count++] = (Sprite){
        .x = (int16_t)((vdp_sprite_word(vdp, index, SPRITE_X) & 0x1FF) - ORIGIN),
        .y = (int16_t)top,
        .cells = (uint8_t)cells,
        .lines = (uint8_t)lines,
        .entry = (uint8_t)index,
        .mirrored = name & NAME_FLIP_X,
        .attributes = name_attributes((unsigned)name),
        .kind = (uint8_t)(name % SPRITE_KINDS),
        .origin = (uint16_t)((name & NAME_TILE) * TILE_BYTES * scale +
                             (column * rows + row) * TILE_ROW_BYTES),
        .line_step = (uint16_t)((name & NAME_FLIP_Y ? -scale : scale) * TILE_ROW_BYTES),
        .cell_step = (uint16_t)((name & NAME_FLIP_X ? -rows : rows) * TILE_ROW_BYTES),
    };
}

static bool has_several(SpriteSet set) {
    const uint64_t any = set.words[0] | set.words[1];
    return (any & (any - 1)) | (set.words[0] & set.words[1]);
}

static void link_sprites(Vdp *vdp) {
    Sprites *sprites = &vdp->sprites;
    const unsigned limit = vdp->scan.width / 4U;
    unsigned index = 0;
    sprites->stale = false;
    sprites->count = sprites->shared_end = 0;
    memset(sprites->on_line, 0, sizeof sprites->on_line);
    do {
        add_sprite(vdp, index);
        index = vdp_sprite_link(vdp, index);
    } while (index != 0 && index < limit && sprites->count < limit);

    SpriteSet set = {0};
    for (unsigned line = 0; line < SCREEN_MAX_HEIGHT; line++) {
        set.words[0] ^= sprites->on_line[line].words[0];
        set.words[1] ^= sprites->on_line[line].words[1];
        sprites->on_line[line] = set;
        if (!has_several(set)) continue;
        if (!sprites->shared_end) sprites->shared_first = (uint8_t)line;
        sprites->shared_end = (uint8_t)(line + 1);
    }
    sprites->line.set.words[1] = UINT64_MAX; /* equal to no line's */
}

static unsigned take_first(SpriteSet *set) {
    const uint64_t low = set->words[0], high = set->words[1];
    if (low) {
        set->words[0] = low & (low - 1);
        return (unsigned)__builtin_ctzll(low);
    }
    set->words[1] = high & (high - 1);
    return 64 + (unsigned)__builtin_ctzll(high);
}

/* A bit for each 8 pixels of the line that a sprite on the screen reaches into. */
static uint64_t reach(int x, int cells) {
    const unsigned left = (unsigned)(x + SPRITE_MAX_WIDTH);
    return ((UINT64_C(1) << (cells + (left % CELL_SIDE != 0))) - 1) << left / CELL_SIDE;
}

static void pick_sprites(Sprites *sprites, SpriteSet set, int width) {
    SpriteLine *line = &sprites->line;
    int sprites_left = width / 16, cells_left = width / CELL_SIDE;
    bool can_mask = line->full, masked = false;
    uint64_t reached = 0, crowded = 0;
    Sprite *shown = line->shown;
    line->set = set;
    line->follows_full_line = line->full;
    /* Sprites that are masked or off to the side use up both limits too. */
    for (; sprites_left && (set.words[0] | set.words[1]); sprites_left--) {
        const Sprite *sprite = &sprites->linked[take_first(&set)];
        const int x = sprite->x, room = cells_left,
                  cells = sprite->cells < room ? sprite->cells : room;
        masked |= can_mask && x == MASKING_X;
        can_mask |= x != MASKING_X;
        cells_left -= cells;
        if (masked || !cells || x >= width || x + sprite->cells * CELL_SIDE <= 0) continue;
        *shown = *sprite;
        shown++->cells = (uint8_t)cells;
        crowded |= reached & reach(x, cells);
        reached |= reach(x, cells);
    }
    line->count = (uint8_t)(shown - line->shown);
    line->crowded = crowded;
    line->overflows = set.words[0] | set.words[1];
    line->full = cells_left == 0;
}

/* A bit for each opaque pixel, the leftmost lowest. */
static uint32_t opaque_pixels(const uint8_t *vram, const Sprite *sprite, unsigned y) {
    uint32_t opaque = 0;
    for (unsigned cell = 0; cell < sprite->cells; cell++) {
        const uint8_t *row = vram + sprite_cell_address(sprite, y, cell);
        uint32_t bits = (uint32_t)word_at(row) << 16 | word_at(row + 2);
        bits |= bits >> 2;
        bits = (bits | bits >> 1) & 0x11111111;
        /* Each product gathers the eight bits into one byte: as they lie, or reversed. */
        const uint32_t upper = bits >> 16, lower = bits & 0xFFFF;
        const uint32_t byte = sprite->mirrored
                                  ? (upper * 0x1248 >> 8 & 0xF0) | (lower * 0x1248 >> 12 & 0x0F)
                                  : (lower * 0x8421 >> 8 & 0xF0) | (upper * 0x8421 >> 12 & 0x0F);
        opaque |= byte << cell * CELL_SIDE;
    }
    return opaque;
}

static bool collides(const uint8_t *vram, const SpriteLine *line, unsigned y) {
    uint32_t taken[(SCREEN_MAX_WIDTH + 2 * SPRITE_MAX_WIDTH) / 32] = {0};
    for (const Sprite *sprite = line->shown; sprite < line->shown + line->count; sprite++) {
        if (!(reach(sprite->x, sprite->cells) & line->crowded)) continue;
        const unsigned x = (unsigned)(sprite->x + SPRITE_MAX_WIDTH);
        const uint64_t pixels = (uint64_t)opaque_pixels(vram, sprite, y) << x % 32;
        uint32_t *words = taken + x / 32;
        if (pixels & (words[0] | (uint64_t)words[1] << 32)) return true;
        words[0] |= (uint32_t)pixels;
        words[1] |= (uint32_t)(pixels >> 32);
    }
    return false;
}

static bool same_set(SpriteSet a, SpriteSet b) {
    return a.words[0] == b.words[0] && a.words[1] == b.words[1];
}

uint16_t vdp_possible_sprite_flags(const Vdp *vdp, unsigned end) {
    enum { BOTH = STATUS_SPRITE_COLLISION | STATUS_SPRITE_OVERFLOW };
    const Sprites *sprites = &vdp->sprites;
    uint16_t flags = vdp_status(vdp) & BOTH;
    if (end <= vdp->scan.line || !vdp_display_on(vdp) || !vdp_sprites_may_meet(vdp, end))
        return flags;
    if (!sprites->count || sprites->stale) return BOTH;
    SpriteSet last = {0};
    for (unsigned line = vdp->scan.line; line < end && line < vdp->scan.height; line++) {
        if (same_set(last, sprites->on_line[line])) continue;
        last = sprites->on_line[line];
        const int count = __builtin_popcountll(last.words[0]) + __builtin_popcountll(last.words[1]);
        if (count > vdp->scan.width / 16) return BOTH;
        if (count > 1) flags |= STATUS_SPRITE_COLLISION;
    }
    return flags;
}

static SpriteDemand demand_of(const Vdp *vdp, unsigned line) {
    SpriteDemand demand = {line, .sprite_limit = vdp->scan.width / 16U,
                           .pixel_limit = vdp->scan.width};
    for (SpriteSet set = vdp->sprites.on_line[line]; set.words[0] | set.words[1]; demand.sprites++)
        demand.pixels += vdp->sprites.linked[take_first(&set)].cells * (unsigned)CELL_SIDE;
    return demand;
}

static void report_demand(const Vdp *vdp, unsigned line) {
    if (!vdp->observer->sprites) return;
    const SpriteDemand demand = demand_of(vdp, line);
    vdp->observer->sprites(vdp->observer, &demand);
}

static bool is_blank(const uint8_t *vram, const Sprite *sprite) {
    for (int y = sprite->y; y < sprite->y + sprite->lines; y++)
        if (opaque_pixels(vram, sprite, (unsigned)y)) return false;
    return true;
}

/* Whether it has anything on the screen to the right of its first `cells`. */
static bool shows_past(const Vdp *vdp, const Sprite *sprite, unsigned line, int cells) {
    for (uint64_t pixels =
             opaque_pixels(vdp->vram, sprite, line) & ~((UINT64_C(1) << cells * CELL_SIDE) - 1);
         pixels; pixels &= pixels - 1)
        if ((unsigned)(sprite->x + __builtin_ctzll(pixels)) < vdp->scan.width) return true;
    return false;
}

/* Programs hide sprites on purpose, behind one at the masking x or behind blank ones that use up
 * the line. So the first hides the rest here too, and blank ones take no room. */
static const Sprite *first_dropped(const Vdp *vdp, unsigned line) {
    const Sprites *sprites = &vdp->sprites;
    int sprites_left = vdp->scan.width / 16, cells_left = vdp->scan.width / CELL_SIDE;
    bool can_mask = sprites->line.follows_full_line;
    for (SpriteSet set = sprites->on_line[line]; set.words[0] | set.words[1];) {
        const Sprite *sprite = &sprites->linked[take_first(&set)];
        if (can_mask && sprite->x == MASKING_X) return NULL;
        can_mask |= sprite->x != MASKING_X;
        if (is_blank(vdp->vram, sprite)) continue;
        const int room = sprites_left-- > 0 && cells_left > 0 ? cells_left : 0;
        if (room < sprite->cells && shows_past(vdp, sprite, line, room)) return sprite;
        cells_left -= sprite->cells;
    }
    return NULL;
}

static void report_dropped(Vdp *vdp, unsigned line) {
    const Sprite *sprite = vdp->scan.dropped_sprite ? NULL : first_dropped(vdp, line);
    if (!sprite) return;
    const SpriteDemand demand = demand_of(vdp, line);
    vdp->scan.dropped_sprite = true;
    vdp_tell(vdp,
             &(VdpEvent){EVENT_SPRITE_DROPPED, (int32_t)line * LINE_TICKS, .address = sprite->entry,
                         .value = (uint16_t)demand.pixels, .count = demand.sprites});
}

const SpriteLine *vdp_scan_sprites(Vdp *vdp, unsigned line) {
    Sprites *sprites = &vdp->sprites;
    SpriteLine *picked = &sprites->line;
    if (!sprites->count) link_sprites(vdp);
    const SpriteSet set = sprites->on_line[line];
    if (!same_set(set, picked->set) || picked->follows_full_line != picked->full) {
        pick_sprites(sprites, set, vdp->scan.width);
        if (vdp->observer) report_demand(vdp, line);
    }
    if ((picked->overflows || picked->full) && vdp_hears(vdp, EVENT_SPRITE_DROPPED))
        report_dropped(vdp, line);
    if (sprites->flags_watched) {
        sprites->overflow |= picked->overflows;
        if (picked->crowded && !sprites->collision)
            sprites->collision = collides(vdp->vram, picked, line);
    }
    /* This line's sprites were picked during the last one, so a change shows only from the next. */
    if (sprites->stale) link_sprites(vdp);
    return picked;
}
