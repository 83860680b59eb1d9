#include "renderer/scene/sprites.h"

#include "renderer/scene/sprite_motion.h"

#include <sys/param.h>

enum { PART_SIDE = 4, OPERATOR_LINE = 3, HIGHLIGHT_PIXEL = 14, SHADOW_PIXEL = 15 };

/* One picture of a sheet. */
typedef struct {
    const TilePool *pool;
    const Cell *cells;
    uint32_t stride;
    Blend blend;
} SpriteCutting;

static Cell cell_at(const SpriteCutting *cutting, uint32_t column, uint32_t row) {
    return cutting->cells[row * cutting->stride + column];
}

static Tile tile_at(const SpriteCutting *cutting, uint32_t column, uint32_t row) {
    Tile tile = tile_pool_shown(cutting->pool, cell_at(cutting, column, row));
    for (size_t k = 0; cutting->blend != BLEND_NORMAL && k < COUNT_OF(tile.rows); k++) {
        const uint32_t pixels = tile.rows[k];
        const uint32_t opaque = (pixels | pixels >> 1 | pixels >> 2 | pixels >> 3) & 0x11111111U;
        tile.rows[k] = opaque * (cutting->blend == BLEND_SHADOW ? SHADOW_PIXEL : HIGHLIGHT_PIXEL);
    }
    return tile;
}

/* Shrinks the part to its cells that are not empty. False where there are none. */
static bool trim(const SpriteCutting *cutting, SpritePart *part) {
    uint32_t left = UINT32_MAX, top = UINT32_MAX, right = 0, bottom = 0;
    for (uint32_t row = part->at[AXIS_Y]; row < part->at[AXIS_Y] + part->size[AXIS_Y]; row++)
        for (uint32_t column = part->at[AXIS_X]; column < part->at[AXIS_X] + part->size[AXIS_X];
             column++) {
            const Cell cell = cell_at(cutting, column, row);
            if (cell >> CELL_TILE_SHIFT == 0) continue;
            left = MIN(left, column), right = MAX(right, column + 1);
            top = MIN(top, row), bottom = MAX(bottom, row + 1);
            part->word = name_table_word(cutting->blend == BLEND_NORMAL
                                             ? cell & ~(Cell)(CELL_FLIP_X | CELL_FLIP_Y)
                                             : OPERATOR_LINE << CELL_LINE_SHIFT,
                                         0);
        }
    *part = (SpritePart){{(uint8_t)left, (uint8_t)top},
                         {(uint8_t)(right - left), (uint8_t)(bottom - top)},
                         part->word};
    return right > 0;
}

static void add_tiles(Buffer *tiles, const SpriteCutting *cutting, SpritePart *part) {
    part->word |= (uint16_t)(tiles->size / sizeof(Tile));
    for (uint32_t across = 0; across < part->size[AXIS_X]; across++)
        for (uint32_t down = 0; down < part->size[AXIS_Y]; down++) {
            const Tile tile = tile_at(cutting, part->at[AXIS_X] + across, part->at[AXIS_Y] + down);
            buffer_append(tiles, &tile, sizeof tile);
        }
}

static int32_t drawn_height(const SpritePicture *picture) {
    int32_t top = INT16_MAX, end = 0;
    const Tile *tile = picture->tiles;
    for (const SpritePart *part = picture->parts; part < picture->parts + picture->count; part++)
        for (int32_t k = 0; k < part->size[AXIS_X] * part->size[AXIS_Y]; k++, tile++)
            for (int32_t row = 0; row < 8; row++) {
                const int32_t y = 8 * (part->at[AXIS_Y] + k % part->size[AXIS_Y]) + row;
                if (tile->rows[row]) top = MIN(top, y), end = MAX(end, y + 1);
            }
    return MAX(end - top, 0);
}

/* Covers the box with a grid of parts, and keeps those that are not empty. */
static size_t cover(const SpriteCutting *cutting, SpritePart box, SpritePart *parts) {
    size_t count = 0;
    for (int top = 0; top < box.size[AXIS_Y]; top += PART_SIDE)
        for (int left = 0; left < box.size[AXIS_X]; left += PART_SIDE) {
            parts[count] =
                (SpritePart){{(uint8_t)(box.at[AXIS_X] + left), (uint8_t)(box.at[AXIS_Y] + top)},
                             {(uint8_t)MIN(PART_SIDE, box.size[AXIS_X] - left),
                              (uint8_t)MIN(PART_SIDE, box.size[AXIS_Y] - top)}};
            count += trim(cutting, &parts[count]);
        }
    return count;
}

static SpritePicture cut_picture(const SpriteCutting *cutting, const SpriteSheet *sheet,
                                 Arena *arena) {
    enum { MOST_PARTS_A_SIDE = SCREEN_MAX_WIDTH / 8 / PART_SIDE };
    SpritePart parts[MOST_PARTS_A_SIDE * MOST_PARTS_A_SIDE];
    const SpritePart whole = {
        .size = {(uint8_t)sheet->picture[AXIS_X], (uint8_t)sheet->picture[AXIS_Y]}};
    /* A small drawing in a large picture often takes fewer parts from its own corner. */
    SpritePart drawn = whole;
    const bool fewer =
        trim(cutting, &drawn) && cover(cutting, drawn, parts) < cover(cutting, whole, parts);
    const size_t count = cover(cutting, fewer ? drawn : whole, parts);
    if (!count) return (SpritePicture){.cut = true};
    Buffer tiles = {0};
    for (size_t k = 0; k < count; k++) add_tiles(&tiles, cutting, &parts[k]);
    SpritePicture picture = {true, arena_copy(arena, parts, count * sizeof *parts), count,
                             arena_copy(arena, tiles.data, tiles.size),
                             (uint32_t)(tiles.size / sizeof(Tile))};
    picture.height = drawn_height(&picture);
    buffer_free(&tiles);
    return picture;
}

void sprites_give_home(SceneSprites *set, SpritePicture *picture) {
    picture->home = (int32_t)MIN(set->tile_count, TILE_SLOTS);
    for (size_t k = 0; k < picture->tile_count; k++, set->tile_count++)
        if (set->tile_count < TILE_SLOTS) set->tiles[set->tile_count] = picture->tiles[k];
}

/* Sprites that cut one sheet in the same way share their tiles. */
static size_t owner_of(const SceneSprites *set, size_t index) {
    const SpriteSheet *sheet = &set->sheets[index];
    const SpriteSpec *sprites = set->plan->spec->sprites.items;
    for (size_t k = 0; k < index; k++)
        if (set->sheets[k].piece == sheet->piece && sprites[k].blend == sprites[index].blend &&
            set->sheets[k].across == sheet->across && set->sheets[k].pictures == sheet->pictures)
            return k;
    return index;
}

bool sprites_cut(SceneSprites *set, const MotionPlan *plan, const ArtList *art_list, const Art *art,
                 Arena *arena, Job *job) {
    const size_t count = plan->spec->sprites.count;
    *set =
        (SceneSprites){plan, art_list->sheets, arena_zeroed(arena, count, sizeof(SpritePicture *)),
                       arena_zeroed(arena, count ? TILE_SLOTS : 0, sizeof(Tile))};
    for (size_t index = 0; index < count; index++) {
        const SpriteSpec *sprite = &plan->spec->sprites.items[index];
        const SpriteSheet *sheet = &art_list->sheets[index];
        const CellGrid *grid = &art->grids[sheet->piece];
        const size_t owner = owner_of(set, index);
        set->pictures[index] = owner < index
                                   ? set->pictures[owner]
                                   : arena_zeroed(arena, sheet->pictures, sizeof(SpritePicture));
        for (size_t step = 0; step < sprite_steps(sprite, sheet); step++) {
            const size_t number = sprite_step_picture(sprite, step);
            SpritePicture *picture = &set->pictures[index][number];
            if (picture->cut) continue;
            if (!job_continues(job)) return false;
            const size_t corner = number / sheet->across * sheet->picture[AXIS_Y] * grid->columns +
                                  number % sheet->across * sheet->picture[AXIS_X];
            const SpriteCutting cutting = {&art->pool, grid->cells + corner, grid->columns,
                                           sprite->blend};
            *picture = cut_picture(&cutting, sheet, arena);
            picture->owner = owner;
            sprites_give_home(set, picture);
        }
    }
    return true;
}
