#include "renderer/analysis/glitches.h"

#include "renderer/analysis/recorded.h"

#include <inttypes.h>

enum { SPRITE_ORIGIN = 128, COLUMN_PIXELS = 16, PRIORITY = 0x8000 };

static void count_sprites(Glitches *glitches, const LoopFrame *frame) {
    const ScreenSpec *screen = &glitches->facts->spec->screen;
    const uint16_t *table = &frame->memory[glitches->facts->vram.sprites / 2];
    /* Where a sprite starts and ends, the change in the counts from the line above. */
    int32_t sprites[SCREEN_MAX_HEIGHT + 1] = {0}, pixels[SCREEN_MAX_HEIGHT + 1] = {0};
    const int entries = screen->width / 4;
    for (int visits = 0, link = 0; visits < entries && link < entries; visits++) {
        const uint16_t *sprite = &table[4 * link];
        const int top = (sprite[0] & 0x1FF) - SPRITE_ORIGIN, width = 8 + (sprite[1] >> 7 & 24);
        const int bottom = top + 8 + (sprite[1] >> 5 & 24);
        if (bottom > 0 && top < screen->height) {
            const int first = top < 0 ? 0 : top;
            const int end = bottom < screen->height ? bottom : screen->height;
            sprites[first]++, sprites[end]--;
            pixels[first] += width, pixels[end] -= width;
        }
        link = sprite[1] & 0x7F;
        if (!link) break;
    }
    for (int32_t line = 0; line < screen->height; line++) {
        peak_raise(&glitches->sprites, (uint32_t)sprites[line], frame->number, line);
        peak_raise(&glitches->sprite_pixels, (uint32_t)pixels[line], frame->number, line);
        sprites[line + 1] += sprites[line];
        pixels[line + 1] += pixels[line];
    }
}

/* The plane's colour at a point with PRIORITY from its cell, or 0 where it is transparent. */
static unsigned plane_pixel(const VramMap *vram, const uint16_t *memory, unsigned plane, unsigned x,
                            unsigned y) {
    const unsigned cell = recorded_cell(vram, memory, plane, x, y);
    const unsigned pixel = recorded_pixel(memory, cell, x, y);
    return pixel & 15 ? (cell & PRIORITY) | 0x1000U | memory[FIRST_CRAM_WORD + pixel] : 0;
}

/* Whether the window, rather than plane A, is at that point. */
static bool under_window(const SceneFacts *facts, unsigned x, unsigned line) {
    const unsigned across = facts->setup->registers[WINDOW_COLUMN_REGISTER];
    const unsigned down = facts->setup->registers[WINDOW_ROW_REGISTER];
    return (line < 8 * (down & 31)) != (down >= WINDOW_FAR_SIDE) ||
           (x < COLUMN_PIXELS * (across & 31)) != (across >= WINDOW_FAR_SIDE);
}

/* What the planes show at a point left of x = 16, with or without the glitch. */
static unsigned left_pixel(const SceneFacts *facts, const uint16_t *memory, unsigned x,
                           unsigned line, const unsigned *partial_vscroll, ScrollPlane *front) {
    unsigned pixels[SCROLL_PLANES];
    for (unsigned plane = 0; plane < SCROLL_PLANES; plane++) {
        const unsigned hscroll = recorded_hscroll(facts, memory, plane, line);
        const unsigned vscroll = partial_vscroll && x < hscroll % COLUMN_PIXELS
                                     ? *partial_vscroll
                                     : memory[FIRST_VSRAM_WORD + plane];
        pixels[plane] = plane_pixel(&facts->vram, memory, plane, x - hscroll, line + vscroll);
    }
    if (under_window(facts, x, line)) {
        const unsigned columns = window_columns(&facts->spec->screen);
        const unsigned cell =
            memory[facts->vram.planes[PLANE_WINDOW] / 2U + line / 8 * columns + x / 8];
        pixels[PLANE_A] = recorded_pixel(memory, cell, x, line) & 15 ? (cell & PRIORITY) | 1 : 0;
    }
    *front =
        !pixels[PLANE_A] || (pixels[PLANE_B] & ~pixels[PLANE_A] & PRIORITY) ? PLANE_B : PLANE_A;
    return pixels[*front] & ~(unsigned)PRIORITY;
}

/* Equal for two rows of eight pixels only if they look alike. */
static uint64_t cell_row(const VramMap *vram, const uint16_t *memory, unsigned plane, unsigned x,
                         unsigned y) {
    const unsigned cell = recorded_cell(vram, memory, plane, x, y);
    const uint16_t *words = recorded_tile_row(memory, cell, y);
    const uint32_t pixels = (uint32_t)words[0] << 16 | words[1];
    return pixels ? (uint64_t)(cell / TILE_SLOTS) << 32 | pixels : 0;
}

/* How many of the plane's first pixels on that line may look different under `partial`. */
static unsigned doubtful_pixels(const SceneFacts *facts, const uint16_t *memory, unsigned plane,
                                unsigned line, unsigned partial) {
    const unsigned vscroll = memory[FIRST_VSRAM_WORD + plane];
    if (vscroll == partial) return 0;
    const unsigned hscroll = recorded_hscroll(facts, memory, plane, line);
    const unsigned fine = hscroll % COLUMN_PIXELS;
    for (unsigned x = 0; x < fine; x += 8)
        if (cell_row(&facts->vram, memory, plane, x - hscroll, line + vscroll) !=
            cell_row(&facts->vram, memory, plane, x - hscroll, line + partial))
            return fine;
    return 0;
}

/* Columns slide with the fine hscroll, and the part of one that this leaves at the left edge has
 * no vscroll of its own. It shows where it differs from the column beside it. */
static Sighting find_left_column(const SceneFacts *facts, const LoopFrame *frame) {
    const uint16_t *memory = frame->memory, *vsram = &memory[FIRST_VSRAM_WORD];
    const ScreenSpec *screen = &facts->spec->screen;
    const unsigned partial = screen->width == SCREEN_MAX_WIDTH ? vsram[38] & vsram[39] : 0;
    for (unsigned line = 0; line < (unsigned)screen->height; line++) {
        const unsigned of_a = doubtful_pixels(facts, memory, PLANE_A, line, partial);
        const unsigned of_b = doubtful_pixels(facts, memory, PLANE_B, line, partial);
        const unsigned width = of_a > of_b ? of_a : of_b;
        for (unsigned x = 0; x < width; x++) {
            ScrollPlane shown, meant;
            if (left_pixel(facts, memory, x, line, &partial, &shown) !=
                left_pixel(facts, memory, x, line, NULL, &meant))
                return (Sighting){(int32_t)frame->number, (int32_t)line,
                                  shown == meant ? shown : PLANE_A};
        }
    }
    return (Sighting){NOWHERE, NOWHERE, PLANE_A};
}

/* The part of a column just right of a window shows the cells of the next column. */
static Sighting find_window_edge(const SceneFacts *facts, const LoopFrame *frame, unsigned edge) {
    uint16_t by_line[SCREEN_MAX_HEIGHT][SCROLL_PLANES];
    recorded_vscroll(frame, by_line);
    const uint16_t by_column = frame->memory[FIRST_VSRAM_WORD + 2 * (edge / COLUMN_PIXELS - 1)];
    for (unsigned line = 0; line < (unsigned)facts->spec->screen.height; line++) {
        const unsigned vscroll =
            facts->vscroll_mode == VSCROLL_COLUMN ? by_column : by_line[line][PLANE_A];
        if (under_window(facts, edge, line)) continue;
        const unsigned hscroll = recorded_hscroll(facts, frame->memory, PLANE_A, line);
        for (unsigned k = 0; k < hscroll % COLUMN_PIXELS; k++) {
            const unsigned x = edge + k - hscroll, y = line + vscroll;
            if (plane_pixel(&facts->vram, frame->memory, PLANE_A, x, y) !=
                plane_pixel(&facts->vram, frame->memory, PLANE_A, x + COLUMN_PIXELS, y))
                return (Sighting){(int32_t)frame->number, (int32_t)line, PLANE_A};
        }
    }
    return (Sighting){NOWHERE, NOWHERE, PLANE_A};
}

static void keep_earlier(Sighting *kept, Sighting found) {
    if (found.frame != NOWHERE) *kept = found;
}

static void see(FrameWatcher *watcher, const LoopFrame *frame) {
    Glitches *glitches = (Glitches *)watcher;
    const SceneFacts *facts = glitches->facts;
    if (facts->spec->sprites.count) count_sprites(glitches, frame);
    /* The restart comes last, but is the earliest frame. */
    if (facts->vscroll_mode == VSCROLL_COLUMN &&
        (frame->restart || glitches->left_column.frame == NOWHERE))
        keep_earlier(&glitches->left_column, find_left_column(facts, frame));
    const unsigned across = facts->setup->registers[WINDOW_COLUMN_REGISTER];
    if (across && across < WINDOW_FAR_SIDE &&
        COLUMN_PIXELS * across < (unsigned)facts->spec->screen.width &&
        (frame->restart || glitches->window.frame == NOWHERE))
        keep_earlier(&glitches->window, find_window_edge(facts, frame, COLUMN_PIXELS * across));
}

Glitches glitches_new(const SceneFacts *facts) {
    const uint32_t width = (uint32_t)facts->spec->screen.width;
    const Sighting none = {NOWHERE, NOWHERE, PLANE_A};
    return (Glitches){{see}, facts, peak_within(width / 16), peak_within(width), none, none};
}

static void warn_of_sprites(const Peak *peak, const char *what, Job *job) {
    if (peak->used <= peak->limit) return;
    job_warn(job, "sprites-dropped",
             "On frame %" PRId32 ", line %" PRId32 " has %" PRIu32 " %s, and a console draws the "
             "first %" PRIu32 ". Spread the sprites over more lines.",
             peak->frame, peak->line, peak->used, what, peak->limit);
}

void glitches_warn(const Glitches *glitches, Job *job) {
    warn_of_sprites(&glitches->sprites, "sprites", job);
    warn_of_sprites(&glitches->sprite_pixels, "pixels of sprites", job);
    const Sighting *left = &glitches->left_column, *window = &glitches->window;
    if (left->frame != NOWHERE)
        job_warn(job, "left-column-glitch",
                 "On frame %" PRId32 ", line %" PRId32 ", the first pixels of plane %c have the "
                 "wrong vscroll: with column scroll, a console has no value for the partial column "
                 "at the left edge. Keep the plane's hscroll a multiple of 16, or cover the left "
                 "16 pixels.",
                 left->frame, left->line, "AB"[left->plane]);
    if (window->frame != NOWHERE)
        job_warn(job, "window-glitch",
                 "On frame %" PRId32 ", line %" PRId32 ", the first pixels of plane A after the "
                 "window show what belongs 16 pixels further right. Keep plane A's hscroll a "
                 "multiple of 16, or put the window on another edge.",
                 window->frame, window->line);
}
