/* What the VDP shows in one frame: indexed pixels, a palette for each line, and the scroll values
 * that it used. An interlaced frame is one field. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    SCREEN_MAX_WIDTH = 320,
    SCREEN_MAX_HEIGHT = 240,
    SCREEN_MAX_COLUMNS = 20, /* of 16 pixels */
    CRAM_ENTRIES = 64,
    FRAME_MAX_SIDE = 1024,         /* of a whole plane */
    FRAME_MAX_PIXELS = 1024 * 512, /* of a figure with its planes apart */
    FRAME_PADDING = 64,            /* vector code may read and write this far past the last pixel */
    SPRITE_KINDS = 251,            /* a sprite's kind is its name word modulo this */
    SPRITE_AREA_LINES = 4,         /* sprites are measured on one line in this many */
    SPRITE_ZONE_SIDE = 32,
    SPRITE_ZONES_ACROSS = SCREEN_MAX_WIDTH / SPRITE_ZONE_SIDE,
    SPRITE_ZONES = SPRITE_ZONES_ACROSS * (SCREEN_MAX_HEIGHT / SPRITE_ZONE_SIDE + 1),
};

/* A pixel is a CRAM index plus one of these. PIXEL_MARK alone outlines spans in plane views. */
enum { PIXEL_NORMAL = 0, PIXEL_SHADOW = 64, PIXEL_HIGHLIGHT = 128, PIXEL_MARK = 192 };
/* In the view of sprites alone, those that only shade have nothing under them, and show as greys.
 */
enum { PIXEL_SHADOW_SPRITE = PIXEL_MARK + 1, PIXEL_HIGHLIGHT_SPRITE };
/* What is drawn beside a picture has fixed colours too. Plane B's inks follow plane A's. */
enum { INK_PAPER = PIXEL_MARK + 3, INK_LANE, INK_GRID, INK_CHECK, INK_QUIET, INK_TEXT };
enum { INK_TRACE = INK_TEXT + 1, INK_JOIN = INK_TRACE + 2, INK_SHADE = INK_JOIN + 2 };

/* No colour at all, for views with transparency: as a palette's word, and as pixel_steps gives it.
 */
enum { CRAM_CLEAR = 0x8000, STEPS_CLEAR = 0xFFF };

typedef enum { PLANE_A, PLANE_B, SCROLL_PLANES } ScrollPlane;

/* Each from coarse to fine. */
typedef enum { HSCROLL_PLANE, HSCROLL_TILE, HSCROLL_LINE } HscrollMode;
typedef enum { VSCROLL_PLANE, VSCROLL_COLUMN, VSCROLL_LINE } VscrollMode;

typedef enum { VIEW_SCREEN, VIEW_A, VIEW_B, VIEW_SPRITES, VIEW_PLANE_A, VIEW_PLANE_B } View;

typedef struct {
    uint16_t width, height;   /* of the screen, whatever the view */
    HscrollMode hscroll_mode; /* the finest that any line used */
    VscrollMode vscroll_mode; /* VSCROLL_LINE where whole-plane values changed between lines */
    bool columns_rewritten;   /* a later line has other columns than `column_vscroll` */
    uint16_t hscroll[SCREEN_MAX_HEIGHT][SCROLL_PLANES];
    uint16_t vscroll[SCREEN_MAX_HEIGHT][SCROLL_PLANES];         /* in column mode, column 0's */
    uint16_t column_vscroll[SCREEN_MAX_COLUMNS][SCROLL_PLANES]; /* as on line 0, in any mode */
} FrameScroll;

typedef struct {
    FrameScroll scroll;
    uint16_t width, height; /* of the picture; rows are `width` bytes apart */
    bool shaded;            /* whether any pixel may be PIXEL_SHADOW or above */
    /* How much of the screen each kind of sprite covers, which moving one does not change. */
    uint16_t sprite_areas[SPRITE_KINDS];
    uint16_t zone_areas[SPRITE_ZONES]; /* the same, by the square that has a sprite's left edge */
    uint16_t palette_count;
    uint8_t palette_of_line[FRAME_MAX_SIDE];
    uint16_t palettes[SCREEN_MAX_HEIGHT][CRAM_ENTRIES]; /* CRAM words, 0000 BBB0 GGG0 RRR0 */
    uint64_t version; /* Vdp.version, if the VDP keeps frames and drew all pixels at that; else 0 */
    uint8_t pixels[FRAME_MAX_PIXELS + FRAME_PADDING];
} Frame;

/* How much of a Frame to fill in. */
typedef enum { NEED_NOTHING, NEED_SCROLL, NEED_PICTURE /* and the scroll values */ } FrameNeed;

/* The colour of a pixel as `r << 8 | g << 4 | b`, each one of the 15 steps of the video output. */
static inline uint16_t pixel_steps(const uint16_t palette[CRAM_ENTRIES], uint8_t pixel) {
    const unsigned word = palette[pixel % CRAM_ENTRIES];
    const unsigned shadow = (word >> 1 & 7) << 8 | (word >> 5 & 7) << 4 | (word >> 9 & 7);
    static const uint16_t MARKS[CRAM_ENTRIES] = {0xE0E, 0x333, 0xBBB, 0x001, 0x112,
                                                 0x224, 0x335, 0x99B, 0xEEE, 0xEA3,
                                                 0x4CE, 0x862, 0x279, 0x322, 0x134};
    if (pixel >= PIXEL_MARK) return MARKS[pixel - PIXEL_MARK];
    if (word == CRAM_CLEAR) return STEPS_CLEAR;
    if (pixel >= PIXEL_HIGHLIGHT) return (uint16_t)(shadow + 0x777);
    return (uint16_t)(pixel >= PIXEL_SHADOW ? shadow : 2 * shadow);
}
