/* In a moving picture any pixel may differ from both its neighbours in time, so pixels tell of
 * flicker only where the picture is still. Elsewhere totals tell, which motion keeps or changes
 * steadily: of each sprite, each palette entry and each colour. */
#include "renderer/encode/cadence.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { BEFORE, NOW, AFTER, TRIO };

/* How far a value lies outside the range between its neighbours'; 0 or less inside it. */
static int excess(int before, int now, int after) {
    return MAX(now - MAX(before, after), MIN(before, after) - now);
}

enum { CELL_AREA = 8 * 8 / SPRITE_AREA_LINES };

static bool kind_stands_out(const Frame *const trio[TRIO], size_t kind) {
    return excess(trio[BEFORE]->sprite_areas[kind], trio[NOW]->sprite_areas[kind],
                  trio[AFTER]->sprite_areas[kind]) >= CELL_AREA;
}

/* A pose that lasts one frame takes another's place, and so leaves the total as it was. */
static bool a_sprite_stands_out(const Frame *const trio[TRIO]) {
    int totals[TRIO] = {0};
    for (size_t k = 0; k < TRIO; k++)
        for (size_t kind = 0; kind < SPRITE_KINDS; kind++) totals[k] += trio[k]->sprite_areas[kind];
    if (excess(totals[BEFORE], totals[NOW], totals[AFTER]) < CELL_AREA) return false;
    for (size_t kind = 0; kind < SPRITE_KINDS; kind++)
        if (trio[BEFORE]->sprite_areas[kind] == trio[AFTER]->sprite_areas[kind] &&
            kind_stands_out(trio, kind))
            return true;
    return false;
}

static bool same_palettes(const Frame *a, const Frame *b) {
    return a->palette_count == b->palette_count &&
           memcmp(a->palettes, b->palettes, a->palette_count * sizeof *a->palettes) == 0 &&
           memcmp(a->palette_of_line, b->palette_of_line, a->height) == 0;
}

/* Each entry's red, green and blue, summed over the lines. */
static void sum_levels(const Frame *frame, uint16_t sums[3][CRAM_ENTRIES]) {
    for (unsigned y = 0, lines; y < frame->height; y += lines) {
        const uint8_t *numbers = &frame->palette_of_line[y];
        for (lines = 1; y + lines < frame->height && numbers[lines] == *numbers;) lines++;
        const uint16_t *palette = frame->palettes[*numbers];
        for (unsigned entry = 0; entry < CRAM_ENTRIES; entry++) {
            sums[0][entry] += (uint16_t)(lines * (palette[entry] >> 1 & 7));
            sums[1][entry] += (uint16_t)(lines * (palette[entry] >> 5 & 7));
            sums[2][entry] += (uint16_t)(lines * (palette[entry] >> 9 & 7));
        }
    }
}

static bool shows_any(const Frame *frame, uint64_t entries) {
    for (size_t at = 0; entries && at < (size_t)frame->width * frame->height; at++)
        if (entries >> frame->pixels[at] % CRAM_ENTRIES & 1) return true;
    return false;
}

static bool a_palette_entry_stands_out(const Frame *const trio[TRIO]) {
    enum { WOBBLE = 2 * 7 }; /* a waterline that turns back within two lines */
    if (same_palettes(trio[BEFORE], trio[NOW]) || same_palettes(trio[NOW], trio[AFTER]))
        return false;
    uint16_t sums[TRIO][3][CRAM_ENTRIES] = {0};
    for (size_t k = 0; k < TRIO; k++) sum_levels(trio[k], sums[k]);
    uint64_t entries = 0;
    for (size_t channel = 0; channel < 3; channel++)
        for (size_t entry = 0; entry < CRAM_ENTRIES; entry++)
            if (excess(sums[BEFORE][channel][entry], sums[NOW][channel][entry],
                       sums[AFTER][channel][entry]) > WOBBLE)
                entries |= UINT64_C(1) << entry;
    return shows_any(trio[NOW], entries);
}

/* For a plane or a band that comes and goes over a moving picture. */
static bool a_pixel_value_stands_out(const Frame *const trio[TRIO]) {
    enum {
        SPACING = 127, /* a prime, so that the samples fall on all parts of a tile */
        DEVIATIONS = 4,
    };
    uint16_t counts[TRIO][256] = {0};
    const size_t pixels = (size_t)trio[NOW]->width * trio[NOW]->height;
    for (size_t at = 0; at < pixels; at += SPACING) {
        counts[BEFORE][trio[BEFORE]->pixels[at]]++;
        counts[NOW][trio[NOW]->pixels[at]]++;
        counts[AFTER][trio[AFTER]->pixels[at]]++;
    }
    bool found = false;
    for (size_t value = 0; value < 256; value++) {
        const int before = counts[BEFORE][value], now = counts[NOW][value];
        const int after = counts[AFTER][value], over = excess(before, now, after);
        /* Chance moves a count by about its root. */
        found |= over > 0 && over * over > DEVIATIONS * DEVIATIONS * (now + MAX(before, after));
    }
    return found;
}

/* Still parts are sought in runs of a line, which add up to squares. */
enum {
    RUN = 16,
    SQUARES = FRAME_MAX_SIDE / RUN,
    REACH = 2, /* squares that a moving thing may cross in a frame */
};
_Static_assert(SQUARES <= 64, "a row of squares is one word");

static bool same_run(const uint8_t *a, const uint8_t *b) {
    return memcmp(a, b, RUN) == 0;
}

/* Scroll values wrap at 1,024. */
static int scrolled(uint16_t from, uint16_t to) {
    return ((to - from + 512) & 1023) - 512;
}

static uint16_t vscroll_at(const FrameScroll *scroll, int x, int y, size_t plane) {
    return scroll->vscroll_mode == VSCROLL_COLUMN ? scroll->column_vscroll[x / 16][plane]
                                                  : scroll->vscroll[y][plane];
}

/* Whether a plane may have carried the run here: a pattern can repeat every two frames' travel. */
static bool came_by_scrolling(const Frame *const trio[TRIO], int x, int y) {
    const FrameScroll *before = &trio[BEFORE]->scroll, *after = &trio[AFTER]->scroll;
    if (trio[NOW]->width != before->width || trio[NOW]->height != before->height) return false;
    const Frame *now = trio[NOW];
    for (size_t plane = 0; plane < SCROLL_PLANES; plane++) {
        const int right = scrolled(before->hscroll[y][plane], now->scroll.hscroll[y][plane]);
        const int up =
            scrolled(vscroll_at(before, x, y, plane), vscroll_at(&now->scroll, x, y, plane));
        const bool returns = before->hscroll[y][plane] == after->hscroll[y][plane] &&
                             vscroll_at(before, x, y, plane) == vscroll_at(after, x, y, plane);
        /* To go one pixel and back is a wave's crest, but further is a jolt. */
        if (returns && MAX(abs(right), abs(up)) == 1) return true;
        if (returns) continue;
        const int from_x = x - right, from_y = y + up;
        if (from_x < 0 || from_x + RUN > now->width || from_y < 0 || from_y >= now->height)
            return true;
        /* The run may mix this plane with others, so each pixel is judged alone. */
        const uint8_t *run = &now->pixels[y * now->width + x];
        const uint8_t *stayed = &trio[BEFORE]->pixels[y * now->width + x];
        const uint8_t *carried = &trio[BEFORE]->pixels[from_y * now->width + from_x];
        for (size_t k = 0; k < RUN; k++)
            if (run[k] != stayed[k] && run[k] == carried[k]) return true;
    }
    return false;
}

static bool same_row_of_squares(const Frame *a, const Frame *b, int row) {
    const size_t top = (size_t)RUN * (size_t)row, lines = MIN(RUN, a->height - top);
    return memcmp(&a->pixels[top * a->width], &b->pixels[top * a->width], lines * a->width) == 0;
}

/* A bit for each square in this row of them that differs between the two frames. */
static uint64_t changed_squares(const Frame *a, const Frame *b, int row) {
    if (same_row_of_squares(a, b, row)) return 0;
    const int width = a->width, bottom = MIN(RUN * (row + 1), a->height);
    uint64_t changed = 0;
    for (int x = 0; x + RUN <= width; x += RUN) {
        int y = RUN * row;
        while (y < bottom && same_run(&a->pixels[y * width + x], &b->pixels[y * width + x])) y++;
        changed |= (uint64_t)(y < bottom) << x / RUN;
    }
    return changed;
}

static bool square_stands_out(const Frame *const trio[TRIO], int column, int row) {
    const int width = trio[NOW]->width, x = RUN * column;
    for (int y = RUN * row; y < MIN(RUN * (row + 1), trio[NOW]->height); y++)
        if (!same_run(&trio[BEFORE]->pixels[y * width + x], &trio[NOW]->pixels[y * width + x]) &&
            !came_by_scrolling(trio, x, y))
            return true;
    return false;
}

/* Whether the frame differs in a place that is the same before and after, and far from motion. */
static bool a_still_part_stands_out(const Frame *const trio[TRIO]) {
    const int rows = (trio[NOW]->height + RUN - 1) / RUN, columns = trio[NOW]->width / RUN;
    uint64_t near_motion[SQUARES] = {0};
    for (int row = 0; row < rows; row++) {
        uint64_t moved = changed_squares(trio[BEFORE], trio[AFTER], row);
        for (int step = 0; step < REACH; step++) moved |= moved << 1 | moved >> 1;
        for (int near = MAX(row - REACH, 0); near < MIN(row + REACH + 1, rows); near++)
            near_motion[near] |= moved;
    }
    for (int row = 0; row < rows; row++) {
        if (same_row_of_squares(trio[BEFORE], trio[NOW], row)) continue;
        for (int column = 0; column < columns; column++)
            if (!(near_motion[row] >> column & 1) && square_stands_out(trio, column, row))
                return true;
    }
    return false;
}

static bool same_extent(const Frame *a, const Frame *b) {
    return a->width == b->width && a->height == b->height;
}

bool frame_stands_out(const Frame *before, const Frame *frame, const Frame *after) {
    if (!same_extent(before, frame) || !same_extent(frame, after))
        return !same_extent(before, frame) && !same_extent(frame, after);
    const Frame *const trio[TRIO] = {before, frame, after};
    return a_sprite_stands_out(trio) || a_palette_entry_stands_out(trio) ||
           a_pixel_value_stands_out(trio) || a_still_part_stands_out(trio);
}

/* Whether the speed rises and falls evenly by turns, and not just from rounding to pixels. */
static bool zigzags(const uint16_t values[ALTERNATION_FRAMES]) {
    enum { ROUNDING = 2 };
    for (int k = 2, last = 0; k < ALTERNATION_FRAMES; k++) {
        const int kick =
            scrolled(values[k - 1], values[k]) - scrolled(values[k - 2], values[k - 1]);
        const bool returns = kick && values[k] == values[k - 2];
        if (abs(kick) <= ROUNDING && !returns) return false;
        if (last && (kick * last > 0 || abs(kick + last) > ROUNDING)) return false;
        last = kick;
    }
    return true;
}

static bool line_shakes(const Frame *const frames[ALTERNATION_FRAMES], int y) {
    const FrameScroll *first = &frames[0]->scroll;
    const int x = y * first->width / first->height; /* the lines together cross every column */
    bool shakes = false;
    for (size_t plane = 0; plane < SCROLL_PLANES; plane++) {
        uint16_t across[ALTERNATION_FRAMES], down[ALTERNATION_FRAMES];
        for (size_t k = 0; k < ALTERNATION_FRAMES; k++) {
            across[k] = frames[k]->scroll.hscroll[y][plane];
            down[k] = vscroll_at(&frames[k]->scroll, x, y, plane);
        }
        shakes |= zigzags(across) || zigzags(down);
    }
    /* A plane may be blank there. */
    const size_t width = frames[0]->width, at = (size_t)y * width;
    for (size_t k = 1; shakes && k < ALTERNATION_FRAMES; k++)
        shakes = memcmp(&frames[k - 1]->pixels[at], &frames[k]->pixels[at], width) != 0;
    return shakes;
}

/* It takes a band of lines: a lone one is a road's stripe passing by. */
static bool a_band_shakes(const Frame *const frames[ALTERNATION_FRAMES]) {
    enum { BAND = 4 };
    const int height = MIN(frames[0]->height, frames[0]->scroll.height);
    for (int top = 0; top + BAND <= height; top += 2 * BAND) {
        int y = top;
        while (y < top + BAND && line_shakes(frames, y)) y++;
        if (y == top + BAND) return true;
    }
    return false;
}

static bool a_sprite_alternates(const Frame *const frames[ALTERNATION_FRAMES]) {
    for (size_t kind = 0; kind < SPRITE_KINDS; kind++) {
        size_t k = 0;
        while (k + TRIO <= ALTERNATION_FRAMES && kind_stands_out(&frames[k], kind)) k++;
        if (k + TRIO > ALTERNATION_FRAMES) return true;
    }
    return false;
}

/* Over four frames. What stays in the zone between the turns is the same both times. */
static bool zone_alternates(const Frame *const *frames, size_t zone) {
    int area[TRIO + 1];
    for (size_t k = 0; k <= TRIO; k++) area[k] = frames[k]->zone_areas[zone];
    const size_t low = area[1] < area[0];
    return area[low] == area[low + 2] && MIN(area[1 - low], area[3 - low]) >= area[low] + CELL_AREA;
}

/* Sprites that look alike and take turns, such as one shadow that serves two figures, keep their
 * kind's total. They may move on to another zone, so to come, go and come again is enough. */
static bool sprites_take_turns(const Frame *const frames[ALTERNATION_FRAMES]) {
    for (size_t k = 0; k + TRIO < ALTERNATION_FRAMES; k++)
        for (size_t zone = 0; zone < SPRITE_ZONES; zone++)
            if (zone_alternates(&frames[k], zone)) return true;
    return false;
}

bool frames_alternate(const Frame *const frames[ALTERNATION_FRAMES]) {
    for (size_t k = 1; k < ALTERNATION_FRAMES; k++)
        if (!same_extent(frames[0], frames[k])) return false;
    return a_sprite_alternates(frames) || sprites_take_turns(frames) || a_band_shakes(frames);
}
