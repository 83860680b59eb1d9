#include "renderer/encode/table.h"

#include "tests/support/test.h"

typedef struct {
    HscrollMode hscroll;
    VscrollMode vscroll;
    uint16_t width, height;
} Modes;

typedef struct {
    Reel reel;
    const Modes *modes;
    unsigned played;
} ModeReel;

/* Tells the frame, the plane, and the first line or the column that the value is for. */
static uint16_t word(unsigned frame, unsigned plane, unsigned place) {
    return (uint16_t)(frame << 12 | plane << 8 | place);
}

static bool next(Reel *reel, Frame *frame, FrameNeed need, Job *job) {
    ModeReel *self = (ModeReel *)reel;
    CHECK_EQUAL(need, NEED_SCROLL);
    const Modes modes = self->modes[self->played];
    FrameScroll *scroll = &frame->scroll;
    *scroll = (FrameScroll){.width = modes.width,
                            .height = modes.height,
                            .hscroll_mode = modes.hscroll,
                            .vscroll_mode = modes.vscroll};
    const unsigned masks[] = {[HSCROLL_PLANE] = 0, [HSCROLL_TILE] = ~7U, [HSCROLL_LINE] = ~0U};
    for (unsigned plane = 0; plane < SCROLL_PLANES; plane++) {
        for (unsigned y = 0; y < modes.height; y++) {
            scroll->hscroll[y][plane] = word(self->played, plane, y & masks[modes.hscroll]);
            scroll->vscroll[y][plane] =
                word(self->played, plane, modes.vscroll == VSCROLL_LINE ? y : 0);
        }
        for (unsigned x = 0; x < SCREEN_MAX_COLUMNS; x++)
            scroll->column_vscroll[x][plane] =
                word(self->played, plane, modes.vscroll == VSCROLL_COLUMN ? x : 0);
    }
    self->played++;
    return job_continues(job);
}

/* Entry k of a frame is for place k * step, up to `last`. */
typedef struct {
    unsigned step, last;
} Places;

static void check_table(Buffer *table, TableLayout layout, unsigned entries, const Places want[2]) {
    Buffer expected = {0};
    for (unsigned frame = 0; frame < 2; frame++)
        for (unsigned entry = 0; entry < entries; entry++) {
            const unsigned at = entry * want[frame].step;
            const unsigned place = at < want[frame].last ? at : want[frame].last;
            if (layout != LAYOUT_B) buffer_append_be16(&expected, word(frame, PLANE_A, place));
            if (layout != LAYOUT_A) buffer_append_be16(&expected, word(frame, PLANE_B, place));
        }
    CHECK(span_equal(buffer_span(table), buffer_span(&expected)));
    buffer_free(&expected);
    buffer_free(table);
}

static bool tables_of(const Modes modes[2], TableLayout layout, ScrollTables *tables, Job *job) {
    ModeReel reel = {.reel = {.count = 2, .next = next}, .modes = modes};
    return encode_tables(&reel.reel, layout, tables, job);
}

TEST(a_packed_hscroll_table_takes_the_finest_mode_of_any_frame) {
    const struct {
        HscrollMode first, second, mode;
        unsigned entries;
        Places want[2];
    } cases[] = {
        {HSCROLL_PLANE, HSCROLL_PLANE, HSCROLL_PLANE, 1, {{0}, {0}}},
        {HSCROLL_PLANE, HSCROLL_TILE, HSCROLL_TILE, 28, {{0}, {8, 216}}},
        {HSCROLL_TILE, HSCROLL_PLANE, HSCROLL_TILE, 28, {{8, 216}, {0}}},
        {HSCROLL_PLANE, HSCROLL_LINE, HSCROLL_LINE, 224, {{0}, {1, 223}}},
    };
    for (size_t k = 0; k < 2 * sizeof cases / sizeof *cases; k++) {
        const TableLayout layout = k % 2 ? LAYOUT_A : LAYOUT_B;
        const Modes modes[] = {{cases[k / 2].first, 0, 320, 224},
                               {cases[k / 2].second, 0, 320, 224}};
        Job job = test_job();
        ScrollTables tables = {.hscroll = &(Buffer){0}};
        CHECK(tables_of(modes, layout, &tables, &job));
        CHECK_EQUAL(tables.hscroll_mode, cases[k / 2].mode);
        check_table(tables.hscroll, layout, cases[k / 2].entries, cases[k / 2].want);
    }
}

TEST(a_vscroll_table_takes_the_finest_mode_of_any_frame) {
    const struct {
        VscrollMode first, second;
        unsigned entries;
        Places want[2];
    } cases[] = {
        {VSCROLL_PLANE, VSCROLL_PLANE, 1, {{0}, {0}}},
        {VSCROLL_PLANE, VSCROLL_COLUMN, 16, {{0}, {1, 15}}},
        {VSCROLL_PLANE, VSCROLL_LINE, 224, {{0}, {1, 223}}},
        {VSCROLL_COLUMN, VSCROLL_LINE, 224, {{0}, {1, 223}}},
    };
    for (size_t k = 0; k < 2 * sizeof cases / sizeof *cases; k++) {
        const TableLayout layout = k % 2 ? LAYOUT_LINES : LAYOUT_B;
        const Modes modes[] = {{0, cases[k / 2].first, 256, 224},
                               {0, cases[k / 2].second, 256, 224}};
        Job job = test_job();
        ScrollTables tables = {.vscroll = &(Buffer){0}};
        CHECK(tables_of(modes, layout, &tables, &job));
        CHECK_EQUAL(tables.vscroll_mode, cases[k / 2].second);
        CHECK_EQUAL(job_has_warning(&job, "vscroll-mixed"), cases[k / 2].first == VSCROLL_COLUMN);
        check_table(tables.vscroll, layout, cases[k / 2].entries, cases[k / 2].want);
    }
}

TEST(all_frames_of_a_table_cover_the_largest_screen) {
    const Modes small = {HSCROLL_LINE, VSCROLL_COLUMN, 256, 224};
    const Modes large = {HSCROLL_LINE, VSCROLL_COLUMN, 320, 240};
    const Modes modes[] = {small, large, small};
    const Places lines[] = {{1, 223}, {1, 239}, {1, 223}}, columns[] = {{1, 15}, {1, 19}, {1, 15}};
    for (size_t k = 0; k < 2; k++) {
        Job job = test_job();
        ScrollTables tables = {.hscroll = &(Buffer){0}, .vscroll = &(Buffer){0}};
        CHECK(tables_of(&modes[k], LAYOUT_LINES, &tables, &job));
        check_table(tables.hscroll, LAYOUT_LINES, 240, &lines[k]);
        check_table(tables.vscroll, LAYOUT_LINES, 20, &columns[k]);
    }
}

TEST(a_table_over_the_limit_is_refused) {
    const Modes modes[] = {{0, 0, 320, 224}, {0, 0, 320, 224}};
    for (size_t short_by = 0; short_by < 2; short_by++) {
        Job job = test_job();
        Limits limits = *job.limits;
        limits.answer_bytes = 2 * 224 * 4 - short_by;
        job.limits = &limits;
        ScrollTables tables = {.hscroll = &(Buffer){0}};
        CHECK_EQUAL(tables_of(modes, LAYOUT_LINES, &tables, &job), !short_by);
        buffer_free(tables.hscroll);
    }
}
