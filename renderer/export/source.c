#include "renderer/encode/encode.h"
#include "renderer/export/export.h"
#include "renderer/export/label.h"
#include "renderer/export/sgdk_names.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { WORDS_A_LINE = 12, WORD_TEXT_BYTES = sizeof "-32768, " - 1, INDENT_BYTES = 16 };

typedef struct {
    const char *name;
    Axis axis;
    int mode;
    Span bytes;
    size_t frame_words;
} Table;

static const char *const TABLE_NAMES[] = {"hscroll", "vscroll"};

static char *put_number(char *to, int value) {
    if (value < 0) *to++ = '-';
    unsigned rest = (unsigned)(value < 0 ? -value : value);
    char *const end = to + 1 + (rest > 9) + (rest > 99) + (rest > 999) + (rest > 9999);
    for (char *digit = end; digit > to; rest /= 10) *--digit = (char)('0' + rest % 10);
    return end;
}

static void append_frame(Buffer *out, const uint8_t *words, size_t count, Language language) {
    const bool c = language == LANGUAGE_C;
    char *const start = (char *)buffer_reserve(out, count * WORD_TEXT_BYTES +
                                                        (count / WORDS_A_LINE + 2) * INDENT_BYTES);
    char *to = stpcpy(start, c ? "    {" : "    .short ");
    for (size_t k = 0; k < count; k++, words += 2) {
        if (k % WORDS_A_LINE)
            to = mempcpy(to, ", ", 2);
        else if (k)
            to = stpcpy(to, c ? ",\n     " : "\n    .short ");
        to = put_number(to, (int16_t)(words[0] << 8 | words[1]));
    }
    to = stpcpy(to, c ? "},\n" : count > WORDS_A_LINE ? "\n\n" : "\n");
    out->size += (size_t)(to - start);
}

static void append_line_advice(Buffer *out, const Table *table, TableLayout layout) {
    buffer_printf(out, " * Write line 0's in the vertical blank, and each later line's from the\n"
                       " * horizontal interrupt of the line above it:\n");
    if (layout != LAYOUT_LINES) {
        buffer_printf(out, " *     VDP_setVerticalScroll(%s, %s_vscroll[frame][line]);\n",
                      SGDK_PLANES[layout - LAYOUT_A], table->name);
        return;
    }
    for (unsigned plane = 0; plane < SCROLL_PLANES; plane++)
        buffer_printf(out, " *     VDP_setVerticalScroll(%s, %s_vscroll[frame][2 * line + %u]);\n",
                      SGDK_PLANES[plane], table->name, plane);
}

static void append_advice(Buffer *out, const Table *table, TableLayout layout) {
    static const char *const spans[AXES][3] = {
        {"the whole plane", "each row of tiles", "each line"},
        {"the whole plane", "each 16-pixel column", "each line"}};
    const bool both = layout == LAYOUT_LINES, across = table->axis == AXIS_X;
    buffer_printf(out, "\n/* %s scroll: in each frame, %s for %s.\n",
                  across ? "Horizontal" : "Vertical",
                  both                 ? "plane A's then plane B's"
                  : layout == LAYOUT_A ? "plane A's"
                                       : "plane B's",
                  spans[table->axis][both && across ? HSCROLL_LINE : table->mode]);
    char row[2 * IDENTIFIER_BYTES];
    snprintf(row, sizeof row, "%s_%s[frame]", table->name, TABLE_NAMES[table->axis]);
    if (!across && table->mode == VSCROLL_LINE) {
        append_line_advice(out, table, layout);
    } else if (both) {
        buffer_printf(out, " *     DMA_queueDma(%s, (void *) %s, %s, %zu, 2);\n",
                      across ? "DMA_VRAM" : "DMA_VSRAM", row, across ? "VDP_HSCROLL_TABLE" : "0",
                      table->frame_words);
    } else if (table->frame_words == 1) {
        buffer_printf(out, " *     %s(%s, %s[0]);\n", SGDK_SCROLL_CALLS[table->axis][0],
                      SGDK_PLANES[layout - LAYOUT_A], row);
    } else {
        /* SGDK misplaces a spaced-out transfer that crosses a 128 KB boundary; a copy cannot. */
        buffer_printf(out, " *     %s(%s, 0, (s16 *) %s, %zu, DMA_QUEUE_COPY);\n",
                      SGDK_SCROLL_CALLS[table->axis][table->mode], SGDK_PLANES[layout - LAYOUT_A],
                      row, table->frame_words);
    }
    buffer_printf(out, " */\n");
}

static bool append_table(Buffer *out, const Table *table, Language language, Job *job) {
    const char *name = table->name, *kind = TABLE_NAMES[table->axis];
    if (language == LANGUAGE_C)
        buffer_printf(out, "const short %s_%s[%s_frame_count][%zu] = {\n", name, kind, name,
                      table->frame_words);
    else
        buffer_printf(out, "    .globl %s_%s\n%s_%s:\n", name, kind, name, kind);
    for (size_t at = 0; at < table->bytes.size; at += 2 * table->frame_words) {
        append_frame(out, table->bytes.data + at, table->frame_words, language);
        if (!answer_fits(out->size, job)) return false;
    }
    if (language == LANGUAGE_C) buffer_printf(out, "};\n");
    return answer_fits(out->size, job);
}

static void append_preamble(Buffer *out, const Reel *reel, const Table tables[AXES],
                            Language language, const char *title) {
    const char *name = tables[AXIS_X].name;
    buffer_printf(out, "/* Scroll tables");
    if (title) {
        buffer_printf(out, " of ");
        label_append_title(out, title);
    }
    buffer_printf(out,
                  ", made by scrolld: frames %" PRIu32 " to %" PRIu32 ", %s.\n"
                  " * With SGDK, set the modes once, then make the calls below in every frame.\n"
                  " *     VDP_setScrollingMode(%s, %s);\n",
                  reel->first, reel->first + reel->count - 1, reel->pal ? "PAL" : "NTSC",
                  SGDK_MODES[AXIS_X][tables[AXIS_X].mode], SGDK_MODES[AXIS_Y][tables[AXIS_Y].mode]);
    buffer_printf(out, " * Other files declare the tables so:\n");
    for (Axis axis = 0; axis < AXES; axis++)
        buffer_printf(out, " *     extern const s16 %s_%s[%" PRIu32 "][%zu];\n", name,
                      TABLE_NAMES[axis], reel->count, tables[axis].frame_words);
    if (language == LANGUAGE_C)
        buffer_printf(out, " */\nenum { %s_frame_count = %" PRIu32 " };\n", name, reel->count);
    else
        buffer_printf(out,
                      " */\n    .equ %s_frame_count, %" PRIu32 "\n    .section .rodata\n"
                      "    .balign 2\n",
                      name, reel->count);
}

bool export_source(Reel *reel, Language language, TableLayout layout, ExportLabel label,
                   Buffer *out, Job *job) {
    Buffer words[AXES] = {{0}};
    ScrollTables scroll = {.hscroll = &words[AXIS_X], .vscroll = &words[AXIS_Y]};
    bool made = encode_tables(reel, layout, &scroll, job);
    if (made) {
        const Identifier name = label_identifier(label, job);
        const int modes[AXES] = {(int)scroll.hscroll_mode, (int)scroll.vscroll_mode};
        Table tables[AXES];
        for (Axis axis = 0; axis < AXES; axis++)
            tables[axis] = (Table){name.text, axis, modes[axis], buffer_span(&words[axis]),
                                   words[axis].size / 2 / reel->count};
        append_preamble(out, reel, tables, language, label.title);
        for (Axis axis = 0; axis < AXES && made; axis++) {
            append_advice(out, &tables[axis], layout);
            made = append_table(out, &tables[axis], language, job);
        }
    }
    for (Axis axis = 0; axis < AXES; axis++) buffer_free(&words[axis]);
    return made;
}
