/* Scroll tables as text: the binary table, an entry to a row. */
#include "renderer/encode/encode.h"
#include "renderer/encode/table.h"

enum { LONGEST_ROW = sizeof "4294967295,239,-32768,-32768" };

/* printf would take ten times as long as making the table. */
static uint8_t *put_number(uint8_t *to, int64_t number, char after) {
    if (number < 0) *to++ = '-';
    uint8_t digits[10];
    size_t count = 0;
    for (uint32_t left = (uint32_t)(number < 0 ? -number : number); left || !count; left /= 10)
        digits[count++] = (uint8_t)('0' + left % 10);
    while (count) *to++ = digits[--count];
    *to++ = (uint8_t)after;
    return to;
}

/* What an entry stands for, or NULL for the whole screen. */
static const char *entry_name(const ScrollTables *tables, TableLayout layout) {
    static const char *const ACROSS[] = {NULL, "row", "line"}, *const DOWN[] = {NULL, "column",
                                                                                "line"};
    if (tables->vscroll) return DOWN[tables->vscroll_mode];
    return layout == LAYOUT_LINES ? "line" : ACROSS[tables->hscroll_mode];
}

bool encode_table_csv(Reel *reel, TableLayout layout, ScrollTables *tables, Job *job) {
    static const char *const PLANES[] = {
        [LAYOUT_LINES] = "a,b", [LAYOUT_A] = "a", [LAYOUT_B] = "b"};
    Buffer **wanted = tables->hscroll ? &tables->hscroll : &tables->vscroll, *out = *wanted;
    Buffer words = {0};
    *wanted = &words;
    bool good = encode_tables(reel, layout, tables, job);
    *wanted = out;

    const char *entry = entry_name(tables, layout);
    const size_t planes = layout == LAYOUT_LINES ? SCROLL_PLANES : 1;
    const size_t entries = words.size / reel->count / (2 * planes);
    buffer_printf(out, "frame,%s%s%s\n", entry ? entry : "", entry ? "," : "", PLANES[layout]);
    const uint8_t *from = words.data;
    for (uint32_t frame = 0; good && frame < reel->count; frame++) {
        uint8_t *const start = buffer_reserve(out, entries * LONGEST_ROW), *to = start;
        for (uint32_t k = 0; k < entries; k++) {
            to = put_number(to, reel->first + frame, ',');
            if (entry) to = put_number(to, k, ',');
            for (size_t left = planes; left--; from += 2)
                to = put_number(to, (int16_t)(from[0] << 8 | from[1]), left ? ',' : '\n');
        }
        out->size += (size_t)(to - start);
        good = answer_fits(out->size, job) && job_continues(job);
    }
    buffer_free(&words);
    return good;
}
