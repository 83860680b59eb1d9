/* What each block of the VDP keeps, besides the registers and the memories. */
#pragma once

#include "vdpmodel/vdp/frame.h"

enum {
    FIFO_ENTRIES = 4,
    SPRITE_TABLE_BYTES = 1024,
    SPRITE_ENTRY_BYTES = 8,
    MAX_SPRITES = 80,
    MAX_LINE_SPRITES = 20,
    CELL_SIDE = 8,
    TILE_ROW_BYTES = 4,
    PAIR_WIDTH = 16, /* planes are fetched, and columns scrolled, two cells at a time */
    STRIP_WIDTH = FRAME_MAX_SIDE + SCREEN_MAX_WIDTH + 2 * PAIR_WIDTH,
    SCROLLED_COLUMNS = 1 + SCREEN_MAX_COLUMNS, /* with the partial one at the left */
};

typedef struct {
    uint16_t address;
    uint16_t address_top; /* bits 15-14 as last commanded; stepping the address leaves them */
    uint8_t code;         /* CD5-CD0 */
    bool awaits_second_word;
    uint8_t fifo_oldest;
    uint16_t fifo[FIFO_ENTRIES]; /* the last words written */
} Ports;

typedef enum { DMA_NONE, DMA_FROM_BUS, DMA_FILL, DMA_COPY } DmaKind;

typedef struct {
    DmaKind kind;
    uint32_t remaining; /* words from the bus, otherwise bytes */
    bool awaits_fill_word;
} Dma;

/* The frame in the making. */
typedef struct {
    Frame *frame;
    FrameNeed need;
    View view;
    uint16_t width, height; /* set when line 0 is drawn */
    uint16_t line;          /* the next to draw */
    uint16_t latched;       /* the next to take its scroll values; at least `line` */
    bool displayed;         /* whether any line so far had the display on */
    bool dropped_sprite;    /* whether an observer was told of one */
    bool has_pixels;        /* the frame came with those of `version` */
    uint64_t version;       /* the VDP's, at line 0 */
} Scan;

/* A sprite, in the form in which any line of it is quick to fetch. */
typedef struct {
    int16_t x, y;
    uint8_t cells, lines;
    uint8_t entry; /* its place in the table */
    bool mirrored;
    uint8_t attributes; /* priority and palette, as in a layer pixel */
    uint8_t kind;       /* below SPRITE_KINDS */
    /* On line y, its nth cell from the left is at origin + y * line_step + n * cell_step. */
    uint16_t origin, line_step, cell_step;
} Sprite;

/* One bit for each sprite, in the order of the links. */
typedef struct {
    uint64_t words[2];
} SpriteSet;

/* What the limits and masking leave of a line's sprites. */
typedef struct {
    SpriteSet set;
    bool follows_full_line;
    bool full, overflows;
    uint64_t crowded; /* a bit for each 8 pixels that two sprites reach into */
    uint8_t count;
    Sprite shown[MAX_LINE_SPRITES]; /* front to back */
} SpriteLine;

typedef struct {
    uint8_t table_copy[SPRITE_TABLE_BYTES]; /* only each entry's first two words are used */
    bool flags_watched;                     /* only a user of the ports can read the two flags */
    bool overflow, collision;

    bool stale;    /* whether the rest needs working out again */
    uint8_t count; /* 0 until the links are followed for this frame */
    Sprite linked[MAX_SPRITES];
    SpriteSet on_line[SCREEN_MAX_HEIGHT + 1];
    uint8_t shared_first, shared_end; /* only lines in this range have more than one */
    SpriteLine line;                  /* the last one drawn, which the next mostly equals */
} Sprites;

/* Part of a row of cells, decoded to layer pixels. */
typedef struct {
    uint32_t row;        /* see cell_row */
    uint16_t names;      /* how many that row has; 0 where its cells are doubled */
    uint16_t origin;     /* the plane's pair that lies at the strip's left */
    uint16_t first, end; /* the strip's pairs that are decoded */
    _Alignas(PAIR_WIDTH) uint8_t pixels[CELL_SIDE][STRIP_WIDTH];
} Strip;

/* What a strip holds while its plane scrolls by columns: each column's current cells, with their
 * rows turned so that one row of the strip is one line of the screen. */
typedef struct {
    uint32_t place;  /* the name table and the pair at the left */
    uint16_t next_y; /* unscrolled; any other needs all columns decoded anew */
    uint16_t vscroll[SCROLLED_COLUMNS];
    uint32_t due[CELL_SIDE]; /* by y, a bit for each column that enters a new cell there */
} Columns;

typedef struct {
    bool stale;
    uint32_t stored_first, stored_end; /* around the stores to VRAM since the last line, if any */
    Strip strips[SCROLL_PLANES], window, glitch;
    Columns columns[SCROLL_PLANES];
} PlaneCaches;
