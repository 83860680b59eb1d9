#include "renderer/lift/footage.h"

#include "vdpmodel/vdp/observer.h"
#include "vdpmodel/vdp/registers.h"

#include <string.h>
#include <sys/param.h>

typedef uint16_t ColumnWords[SCREEN_MAX_COLUMNS][SCROLL_PLANES];

/* Columns that hold from a line down. */
typedef struct {
    uint32_t frame, line;
    ColumnWords words;
} Rewrite;

typedef struct {
    VdpObserver observer;
    ColumnWords lines[SCREEN_MAX_HEIGHT]; /* of the frame being played */
    FrameScroll *frames;
    LIST_OF(Rewrite) rewrites;
    size_t room;
    bool starts_strip[SCROLL_PLANES][SCREEN_MAX_HEIGHT];
    uint32_t strips[SCROLL_PLANES]; /* below the first */
    bool has_columns, has_lines;
} Take;

static void note_columns(VdpObserver *observer, const Vdp *vdp, const DrawnLine *drawn) {
    const size_t step = vdp_scrolls_columns(vdp) ? SCROLL_PLANES : 0;
    for (size_t column = 0; column < SCREEN_MAX_COLUMNS; column++)
        memcpy(((Take *)observer)->lines[drawn->line][column], vdp->vsram + column * step,
               sizeof(uint16_t[SCROLL_PLANES]));
}

static bool columns_differ(const ColumnWords a, const ColumnWords b, ScrollPlane plane,
                           unsigned columns) {
    for (unsigned column = 0; column < columns; column++)
        if ((a[column][plane] ^ b[column][plane]) % SCROLL_RANGE) return true;
    return false;
}

static void keep_rewrites(Take *take, uint32_t frame, const FrameScroll *scroll) {
    for (uint32_t line = 1; line < scroll->height; line++) {
        bool rewritten = false;
        for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++) {
            if (take->strips[plane] >= MOST_STRIPS ||
                !columns_differ(take->lines[line], take->lines[line - 1], plane,
                                scroll->width / 16))
                continue;
            rewritten = true;
            take->strips[plane] += !take->starts_strip[plane][line];
            take->starts_strip[plane][line] = true;
        }
        if (!rewritten) continue;
        if (take->rewrites.count == take->room)
            take->rewrites.items = memory_resized(
                take->rewrites.items, take->room = 2 * take->room + 64, sizeof(Rewrite));
        Rewrite *rewrite = &take->rewrites.items[take->rewrites.count++];
        *rewrite = (Rewrite){frame, line};
        memcpy(rewrite->words, take->lines[line], sizeof rewrite->words);
    }
}

static bool has_columns(const FrameScroll *scroll) {
    for (unsigned column = 1; column < scroll->width / 16; column++)
        if (memcmp(scroll->column_vscroll[column], scroll->column_vscroll[0],
                   sizeof *scroll->column_vscroll) != 0)
            return true;
    return scroll->columns_rewritten;
}

static bool play(Reel *reel, Take *take, Footage *footage, Job *job) {
    Frame *frame = memory_zeroed(1, sizeof *frame);
    const FrameScroll *scroll = &frame->scroll;
    reel->observer = &take->observer;
    /* Only a frame that is drawn tells of its lines. */
    FrameNeed need = NEED_PICTURE;
    uint32_t played = 0;
    for (; played < reel->count && reel->next(reel, frame, need, job); played++) {
        take->frames[played] = *scroll;
        footage->width = MAX(footage->width, scroll->width);
        footage->height = MAX(footage->height, scroll->height);
        take->has_lines |= scroll->vscroll_mode == VSCROLL_LINE;
        take->has_columns |= has_columns(scroll);
        if (scroll->columns_rewritten && need == NEED_PICTURE) keep_rewrites(take, played, scroll);
        footage->lacks_columns |= scroll->columns_rewritten && need != NEED_PICTURE;
        need = scroll->vscroll_mode == VSCROLL_COLUMN ? NEED_PICTURE : NEED_SCROLL;
    }
    reel->observer = NULL;
    memory_free(frame);
    return played == reel->count;
}

/* What lies beyond a smaller screen repeats its last line or column. */
static void add_table(const Take *take, ScrollTable table, Footage *footage, Arena *arena) {
    table.items = (uint32_t)(table.of_columns ? footage->width / 16 : footage->height);
    uint16_t *words = arena_zeroed(arena, footage->frames, table.items * sizeof *words);
    table.words = words;
    size_t next = 0;
    for (uint32_t frame = 0; frame < footage->frames; frame++) {
        const FrameScroll *scroll = &take->frames[frame];
        const uint16_t(*pairs)[SCROLL_PLANES] = table.axis == AXIS_X ? scroll->hscroll
                                                : table.of_columns   ? scroll->column_vscroll
                                                                     : scroll->vscroll;
        for (; next < take->rewrites.count && take->rewrites.items[next].frame == frame; next++) {
            const Rewrite *rewrite = &take->rewrites.items[next];
            if (table.of_columns && (int32_t)rewrite->line <= table.first_line)
                pairs = rewrite->words;
        }
        const uint32_t last = (table.of_columns ? scroll->width / 16U : scroll->height) - 1U;
        for (uint32_t item = 0; item < table.items; item++)
            *words++ = pairs[MIN(item, last)][table.plane] % SCROLL_RANGE;
    }
    footage->tables[footage->table_count++] = table;
}

static void add_tables(const Take *take, ScrollPlane plane, Footage *footage, Arena *arena) {
    /* A spec cannot have both. Its tables then go by line, as a ROM's do. */
    const bool by_columns = take->has_columns && !take->has_lines;
    const bool by_strips = by_columns && take->strips[plane] < MOST_STRIPS;
    footage->lacks_columns |= take->has_columns && !by_strips;
    add_table(take, (ScrollTable){plane, AXIS_X, .last_line = footage->height - 1}, footage, arena);
    for (int32_t first = 0, end = 1; end <= footage->height; end++) {
        if (end < footage->height && !(by_strips && take->starts_strip[plane][end])) continue;
        add_table(take, (ScrollTable){plane, AXIS_Y, by_columns, first, end - 1}, footage, arena);
        first = end;
    }
}

bool footage_take(Reel *reel, Footage *footage, Arena *arena, Job *job) {
    *footage = (Footage){reel->first, reel->count, reel->pal};
    if (!job_affords(job, reel->count, 2 * sizeof(FrameScroll))) return false;
    Take *take = memory_zeroed(1, sizeof *take);
    take->observer.line = note_columns;
    take->frames = memory_resized(NULL, reel->count, sizeof *take->frames);
    const bool played = play(reel, take, footage, job);
    for (ScrollPlane plane = PLANE_A; played && plane < SCROLL_PLANES; plane++)
        add_tables(take, plane, footage, arena);
    memory_free(take->frames);
    memory_free(take->rewrites.items);
    memory_free(take);
    return played;
}
