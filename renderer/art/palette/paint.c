#include "renderer/art/palette/layout.h"

#include "renderer/art/palette/animations.h"
#include "renderer/art/palette/distance.h"
#include "support/memory.h"

#include <inttypes.h>
#include <stdlib.h>

/* The entry that shows a colour, and the most levels by which that moves a channel. */
typedef struct {
    uint8_t entry, steps;
} Choice;

/* A colour's nearest entry in each line. */
typedef struct {
    bool known;
    Choice choices[PALETTE_LINES];
    uint32_t costs[PALETTE_LINES];
} Match;

typedef struct {
    Art *art;
    const Cutting *cutting;
    const PaletteLayout *layout;
    Match matches[2][RGB9_COUNT]; /* for planes and for sprites */

    /* Of the group being painted. */
    unsigned line;
    bool pinned;
    Choice choices[RGB9_COUNT];

    bool seen[RGB9_COUNT];
    uint64_t changed_steps; /* summed over the pixels */
} Painting;

static uint8_t steps_between(Rgb9 a, Rgb9 b) {
    unsigned most = 0;
    for (unsigned shift = 0; shift < 9; shift += 3) {
        const unsigned steps = (unsigned)abs((a >> shift & 7) - (b >> shift & 7));
        if (steps > most) most = steps;
    }
    return (uint8_t)most;
}

/* Returns twice the distance, plus one for an entry that a bank holds, since it may be cycled. */
static uint32_t nearest_entry(const PaletteLayout *layout, uint64_t entries, Rgb9 color,
                              Choice *nearest) {
    uint32_t least = FARTHEST << 1;
    FOR_EACH_BIT(entry, entries & layout->palette.taken) {
        const uint32_t cost = color_distance(color, layout->palette.colors[entry]) << 1 |
                              (uint32_t)(layout->pinned >> entry & 1);
        if (cost >= least) continue;
        least = cost;
        *nearest = (Choice){(uint8_t)entry, steps_between(color, layout->palette.colors[entry])};
    }
    return least;
}

static const Match *match_of(Painting *painting, bool sprite, Rgb9 color) {
    Match *match = &painting->matches[sprite][color];
    const uint64_t allowed = sprite ? painting->layout->sprite_entries : COLOR_ENTRIES;
    for (unsigned line = 0; !match->known && line < PALETTE_LINES; line++)
        match->costs[line] = nearest_entry(painting->layout, allowed & line_entries(line), color,
                                           &match->choices[line]);
    match->known = true;
    return match;
}

/* Our own art tells things apart by colour, so no two of its colours share an entry while the line
 * has another. Exact matches choose first. */
static void keep_distinct(Painting *painting, const Group *group) {
    const PaletteLayout *layout = painting->layout;
    uint64_t left = line_entries(painting->line);
    for (unsigned turn = 0; turn < 2; turn++)
        for (unsigned k = 0; k < group->share_count; k++) {
            const Rgb9 color = group->shares[k].color;
            const bool exact = !match_of(painting, false, color)->choices[painting->line].steps;
            if (exact == (turn == 1)) continue;
            nearest_entry(layout, left, color, &painting->choices[color]);
            left &= ~((uint64_t)1 << painting->choices[color].entry);
        }
}

static void choose_line(Painting *painting, const Group *group) {
    const Share *const end = group->shares + group->share_count;
    for (const Share *share = group->shares; share < end; share++)
        painting->seen[share->color] = true;
    painting->line = layout_line_of(painting->layout, group);
    painting->pinned = painting->line != NO_LINE;
    if (painting->pinned) return;

    const bool sprite = group->kind == GROUP_SPRITE;
    uint64_t errors[PALETTE_LINES] = {0}, pins[PALETTE_LINES] = {0};
    for (const Share *share = group->shares; share < end; share++) {
        const Match *match = match_of(painting, sprite, share->color);
        for (unsigned line = 0; line < PALETTE_LINES; line++) {
            errors[line] += (uint64_t)share->weight * (match->costs[line] >> 1);
            pins[line] += match->costs[line] & 1;
        }
    }
    unsigned best = 0;
    for (unsigned line = 1; line < PALETTE_LINES; line++)
        if (errors[line] < errors[best] ||
            (errors[line] == errors[best] && pins[line] < pins[best]))
            best = line;
    painting->line = best;
    for (const Share *share = group->shares; share < end; share++)
        painting->choices[share->color] = match_of(painting, sprite, share->color)->choices[best];
    if (group->kind == GROUP_DRAWN) keep_distinct(painting, group);
}

/* A tile has priority by its opaque pixels or, with none, by its transparent ones. */
static PaintedTile paint_raw_tile(Painting *painting, const RawTile *raw_tile, uint64_t uses) {
    const Catalog *banks = &painting->cutting->sheets.banks;
    Tile tile;
    unsigned opaque = 0, changed = 0, steps = 0, of_opaque = 0, of_all = 0;
    for (unsigned y = 0; y < 8; y++) {
        uint32_t row = 0;
#pragma GCC unroll 8
        for (unsigned x = 0; x < 8; x++) {
            const ArtPixel pixel = raw_tile->pixels[8 * y + x];
            row <<= 4;
            of_all |= pixel;
            if (!(pixel & ART_PIXEL_MASK)) continue;
            of_opaque |= pixel;
            opaque++;
            const Choice choice = painting->pinned ? (Choice){(uint8_t)pixel, 0}
                                                   : painting->choices[pixel_color(banks, pixel)];
            row |= choice.entry % LINE_ENTRIES;
            changed += choice.steps != 0;
            steps += choice.steps;
        }
        tile.rows[y] = row;
    }
    painting->art->pixels += opaque * uses;
    painting->art->changed_pixels += changed * uses;
    painting->changed_steps += steps * uses;
    const Cell priority = (opaque ? of_opaque : of_all) & ART_PIXEL_PRIORITY ? CELL_PRIORITY : 0;
    const Cell line = opaque || raw_tile->owner ? painting->line << CELL_LINE_SHIFT : 0;
    return (PaintedTile){tile, line | priority};
}

/* A bank's unused entries keep their colours where there is room: a cycle may run through them. */
static void publish_palette(Art *art, const Catalog *banks, const PaletteLayout *layout) {
    Palette palette = layout->palette;
    art->used = palette.taken;
    for (uint32_t k = 0; k < banks->count; k++) {
        const Bank *bank = bank_at(banks, k);
        const BankPlace place = layout->places[k];
        if (place.line != bank->line)
            art->moved |= (uint64_t)place.entries << LINE_ENTRIES * bank->line;
        if (place.line == NO_LINE) continue;
        FOR_EACH_BIT(entry, line_entries(place.line) & ~palette.taken) {
            palette_put(&palette, entry, bank->colors[entry % LINE_ENTRIES]);
        }
    }
    FOR_EACH_BIT(entry, palette.taken) art->palette[entry] = rgb9_to_color(palette.colors[entry]);
}

static void warn_of_changes(const Painting *painting) {
    const Art *art = painting->art;
    if (!art->changed_pixels) return;
    unsigned colors = 0;
    for (unsigned color = 0; color < RGB9_COUNT; color++) colors += painting->seen[color];
    job_warn(painting->cutting->job, "colors-merged",
             "The art's %u colours do not fit four palette lines of 15, with one line for each 8x8 "
             "tile and each sprite sheet. %" PRIu64 " of %" PRIu64 " pixels (%.2f%%) took another "
             "colour, on average %.1f of a channel's 7 steps away.",
             colors, art->changed_pixels, art->pixels,
             100.0 * (double)art->changed_pixels / (double)art->pixels,
             (double)painting->changed_steps / (double)art->changed_pixels);
}

bool paint_art(Art *art, const Cutting *cutting, const Groups *groups,
               const PaletteLayout *layout) {
    Painting *painting = memory_zeroed(1, sizeof *painting);
    painting->art = art;
    painting->cutting = cutting;
    painting->layout = layout;
    Cell *cells = memory_zeroed(cutting->raw_tiles.count, sizeof *cells);
    art->pool = tile_pool_new();
    PaintedTile *animated = memory_zeroed(
        cutting->animated.tiles.size ? cutting->raw_tiles.count : 0, sizeof *animated);
    bool in_time = true;
    for (uint32_t k = 0; in_time && k < cutting->raw_tiles.count; k++) {
        if (k == 0 || groups->of_raw_tile[k] != groups->of_raw_tile[k - 1])
            choose_line(painting, &groups->items[groups->of_raw_tile[k]]);
        in_time = k % 1024 || job_continues(cutting->job);
        if (!groups->uses[k]) continue;
        const RawTile *raw_tile = raw_tile_at(cutting, k);
        const PaintedTile painted = paint_raw_tile(painting, raw_tile, groups->uses[k]);
        if (raw_tile->owner >= ANIMATED_OWNER)
            animated[k] = painted;
        else
            cells[k] = tile_pool_share(&art->pool, &painted.tile) | painted.attributes;
    }
    if (in_time) animations_gather(art, cutting, groups->uses, animated, cells);
    memory_free(animated);
    for (const CellGrid *grid = art->grids; in_time && grid < art->grids + art->grid_count; grid++)
        for (size_t k = 0; k < (size_t)grid->columns * grid->rows; k++)
            grid->cells[k] = cells[grid->cells[k]];
    publish_palette(art, &cutting->sheets.banks, layout);
    if (in_time) warn_of_changes(painting);
    memory_free(cells);
    memory_free(painting);
    return in_time;
}
