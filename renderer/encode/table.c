/* A table has no header, so all its frames have one shape. Where a later frame needs a finer mode
 * or a larger screen, the earlier ones are laid out again. */
#include "renderer/encode/table.h"

#include "renderer/encode/encode.h"
#include "support/memory.h"

#include <endian.h>
#include <string.h>

const char *const HSCROLL_MODE_NAMES[] = {"plane", "tile", "line", NULL};
const char *const VSCROLL_MODE_NAMES[] = {"plane", "column", "line", NULL};

enum { WHOLE_SCREEN = SCREEN_MAX_HEIGHT, BY_COLUMN = 0 };

typedef struct {
    unsigned grain;   /* lines that an entry covers, or BY_COLUMN */
    unsigned entries; /* in a frame */
} Shape;

typedef struct {
    Buffer *out;
    size_t start;
    TableLayout layout;
    Shape shape;
    uint32_t frames;
} Table;

typedef uint16_t Words __attribute__((vector_size(16)));

static size_t entry_bytes(const Table *table) {
    return table->layout == LAYOUT_LINES ? 4 : 2;
}

static Shape shape_by_lines(unsigned grain, unsigned height) {
    return (Shape){grain, (height + grain - 1) / grain};
}

/* Lines beyond an earlier, smaller screen repeat its last. Lines take column 0's value. */
static size_t entry_before(Shape before, Shape after, size_t entry) {
    if (before.grain != after.grain)
        entry = before.grain == BY_COLUMN ? 0 : entry * after.grain / before.grain;
    return entry < before.entries ? entry : before.entries - 1;
}

static bool reshape(Table *table, Shape shape, Job *job) {
    const Shape before = table->shape;
    table->shape = shape;
    if (!table->frames || (before.grain == shape.grain && before.entries == shape.entries))
        return true;
    if (!job_affords(job, table->out->size - table->start, 1)) return false;
    const size_t bytes = entry_bytes(table);
    Buffer old = {0};
    buffer_append(&old, table->out->data + table->start, table->out->size - table->start);
    table->out->size = table->start;
    size_t frame = 0;
    for (; frame < table->frames && job_continues(job); frame++)
        for (size_t entry = 0; entry < shape.entries; entry++)
            buffer_append(
                table->out,
                &old.data[(frame * before.entries + entry_before(before, shape, entry)) * bytes],
                bytes);
    buffer_free(&old);
    return frame == table->frames;
}

static void copy_big_endian(uint8_t *to, const void *from, size_t bytes) {
    for (size_t at = 0; at < bytes; at += sizeof(Words)) {
        Words words;
        memcpy(&words, (const uint8_t *)from + at, sizeof words);
        if (BYTE_ORDER == LITTLE_ENDIAN) words = words << 8 | words >> 8;
        memcpy(to + at, &words, sizeof words);
    }
}

static bool make_room(const Table *table, size_t size, Job *job) {
    Buffer *out = table->out;
    if (!answer_fits(size, job)) return false;
    if (size <= out->capacity) return true;
    if (!job_affords(job, size - out->capacity, 1)) return false;
    buffer_reserve(out, size - out->size);
    return true;
}

/* `pairs` holds `count` lines or columns. */
static bool append_frame(Table *table, Shape shape, const uint16_t (*pairs)[SCROLL_PLANES],
                         size_t count, uint32_t frames, Job *job) {
    const size_t bytes = shape.entries * entry_bytes(table);
    if (!make_room(table, table->start + bytes * frames, job) || !reshape(table, shape, job))
        return false;
    table->frames++;
    uint8_t *to = buffer_extend(table->out, bytes);
    const size_t step = shape.grain == BY_COLUMN ? 1 : shape.grain;
    if (table->layout == LAYOUT_LINES && step == 1 && count == shape.entries &&
        bytes % sizeof(Words) == 0) {
        copy_big_endian(to, pairs, bytes);
        return true;
    }
    const size_t first = table->layout == LAYOUT_B, last = table->layout != LAYOUT_A;
    for (size_t entry = 0, at = 0; entry < shape.entries; entry++, at += step) {
        const uint16_t *pair = pairs[at < count ? at : count - 1];
        memcpy(to, &(uint16_t){htobe16(pair[first])}, 2);
        to += 2 * (last - first);
        memcpy(to, &(uint16_t){htobe16(pair[last])}, 2);
        to += 2;
    }
    return true;
}

typedef struct {
    Table hscroll, vscroll;
    unsigned width, height; /* the largest so far */
    bool used_columns, rewrote_columns;
} Recording;

static bool record(Recording *recording, const FrameScroll *scroll, ScrollTables *tables,
                   uint32_t frames, Job *job) {
    static const unsigned GRAINS[] = {
        [HSCROLL_PLANE] = WHOLE_SCREEN, [HSCROLL_TILE] = 8, [HSCROLL_LINE] = 1};
    if (scroll->hscroll_mode > tables->hscroll_mode) tables->hscroll_mode = scroll->hscroll_mode;
    if (scroll->vscroll_mode > tables->vscroll_mode) tables->vscroll_mode = scroll->vscroll_mode;
    if (scroll->width > recording->width) recording->width = scroll->width;
    if (scroll->height > recording->height) recording->height = scroll->height;
    recording->used_columns |= scroll->vscroll_mode == VSCROLL_COLUMN;
    recording->rewrote_columns |= scroll->columns_rewritten;

    Table *table = &recording->hscroll;
    unsigned grain = table->layout == LAYOUT_LINES ? 1 : GRAINS[tables->hscroll_mode];
    if (table->out && !append_frame(table, shape_by_lines(grain, recording->height),
                                    scroll->hscroll, scroll->height, frames, job))
        return false;

    table = &recording->vscroll;
    if (!table->out) return true;
    if (tables->vscroll_mode == VSCROLL_COLUMN)
        return append_frame(table, (Shape){BY_COLUMN, recording->width / 16},
                            scroll->column_vscroll, scroll->width / 16, frames, job);
    grain = tables->vscroll_mode == VSCROLL_LINE ? 1 : WHOLE_SCREEN;
    return append_frame(table, shape_by_lines(grain, recording->height), scroll->vscroll,
                        scroll->height, frames, job);
}

static Table table_in(Buffer *out, TableLayout layout) {
    return (Table){.out = out, .start = out ? out->size : 0, .layout = layout};
}

bool encode_tables(Reel *reel, TableLayout layout, ScrollTables *tables, Job *job) {
    Recording recording = {.hscroll = table_in(tables->hscroll, layout),
                           .vscroll = table_in(tables->vscroll, layout)};
    tables->hscroll_mode = HSCROLL_PLANE;
    tables->vscroll_mode = VSCROLL_PLANE;
    Frame *frame = memory_zeroed(1, sizeof *frame);
    bool good = true;
    for (uint32_t k = 0; good && k < reel->count; k++)
        good = reel->next(reel, frame, NEED_SCROLL, job) &&
               record(&recording, &frame->scroll, tables, reel->count, job);
    memory_free(frame);
    if (tables->vscroll && recording.used_columns && tables->vscroll_mode == VSCROLL_LINE)
        job_warn(job, "vscroll-mixed",
                 "Some frames scroll by column and others by line. The vscroll table is by line, "
                 "and holds the first column's value for the former. Ask for them apart with "
                 "start and frames.");
    if (tables->vscroll && recording.rewrote_columns && tables->vscroll_mode == VSCROLL_COLUMN)
        job_warn(
            job, "vscroll-bands",
            "The columns are rewritten on the way down the screen, and the vscroll table holds "
            "only those of line 0.");
    return good;
}
