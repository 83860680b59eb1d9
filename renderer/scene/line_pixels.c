#include "renderer/scene/line_pixels.h"

#include <endian.h>
#include <string.h>

/* A pixel is its palette entry, with this bit where it has priority; 0 where it is transparent. */
enum { IN_FRONT = CRAM_ENTRIES, LINE_ENTRIES = 16 };

#define EACH_BYTE UINT64_C(0x0101010101010101)

static uint64_t bytes_of_nibbles(uint64_t row) {
    row = (row | row << 16) & 0x0000FFFF0000FFFF;
    row = (row | row << 8) & 0x00FF00FF00FF00FF;
    return (row | row << 4) & 0x0F * EACH_BYTE;
}

static int32_t vscroll_at(const Pose *pose, ScrollPlane plane, int32_t x, int32_t line) {
    const Track *track = &pose->tracks[plane][AXIS_Y];
    if (!pose->by_columns) return track->at[line];
    const ColumnBands *bands = &pose->bands[plane];
    const int32_t *columns = track->at;
    for (uint32_t k = 0; k < bands->count && bands->items[k].line <= line; k++)
        columns = bands->items[k].at;
    return columns[x < 0 ? 0 : x / 16];
}

/* `pixels` has room for a cell more on each side. */
static void plane_line(const Scene *scene, const Pose *pose, ScrollPlane plane, int32_t line,
                       uint8_t *pixels) {
    const World *world = &scene->art_list.worlds[plane];
    const int32_t hscroll = pose->tracks[plane][AXIS_X].at[line];
    if (!world->cells[AXIS_X] || scene->plan.lanes[plane]) return;
    for (int32_t x = -modulo(-hscroll, 8); x < scene->facts.spec->screen.width; x += 8) {
        const int32_t y = line + vscroll_at(pose, plane, x, line);
        const Cell cell = scene_cell(scene, plane, world_fold(world, AXIS_X, (x - hscroll) / 8),
                                     world_fold(world, AXIS_Y, y >> 3));
        const Tile *tile = &scene->facts.art->pool.tiles[cell >> CELL_TILE_SHIFT];
        const uint32_t row = tile->rows[(cell & CELL_FLIP_Y ? ~y : y) & 7];
        if (!row) continue;
        const uint64_t above =
            (cell >> CELL_LINE_SHIFT & 3) * LINE_ENTRIES | (cell & CELL_PRIORITY ? IN_FRONT : 0);
        const uint64_t indices = bytes_of_nibbles(row);
        const uint64_t opaque = (indices + 0x0F * EACH_BYTE) >> 4 & EACH_BYTE;
        const uint64_t eight = indices | opaque * above;
        memcpy(pixels + x, &(uint64_t){cell & CELL_FLIP_X ? htole64(eight) : htobe64(eight)}, 8);
    }
}

static void count_sprite(const uint16_t entry[SPRITE_WORDS], const SpritePicture *picture,
                         int32_t line, uint16_t *counts) {
    const int32_t columns = (entry[1] >> 10 & 3) + 1, rows = (entry[1] >> 8 & 3) + 1;
    const uint16_t word = entry[SPRITE_TILE_WORD];
    int32_t y = line + SPRITE_ORIGIN - entry[0];
    if (y < 0 || y >= 8 * rows) return;
    if (word >> 11 & CELL_FLIP_Y) y = 8 * rows - 1 - y;
    for (int32_t column = 0; column < columns; column++)
        for (uint32_t row = picture->tiles[(word & 0x7FF) + column * rows + y / 8].rows[y % 8]; row;
             row >>= 4)
            if (row & 15) counts[(word >> 13 & 3U) * LINE_ENTRIES + (row & 15)]++;
}

void line_pixels(const Scene *scene, const Pose *pose, const SpriteTable *sprites, int32_t line,
                 uint16_t counts[CRAM_ENTRIES]) {
    uint8_t planes[SCROLL_PLANES][8 + SCREEN_MAX_WIDTH + 8] = {0};
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++)
        plane_line(scene, pose, plane, line, planes[plane] + 8);
    uint8_t shown[SCREEN_MAX_WIDTH];
    for (size_t x = 0; x < SCREEN_MAX_WIDTH; x++) {
        const uint8_t a = planes[PLANE_A][8 + x], b = planes[PLANE_B][8 + x];
        shown[x] = (a && !(b & ~a & IN_FRONT) ? a : b) % IN_FRONT;
    }
    for (int32_t x = 0; x < scene->facts.spec->screen.width; x++) counts[shown[x]]++;
    for (size_t k = 0; k < sprites->count; k++)
        if (sprites->pictures[k])
            count_sprite(sprites->entries[k], sprites->pictures[k], line, counts);
}
