#include "renderer/export/live/interrupts.h"

#include <string.h>
#include <sys/param.h>

enum {
    NEVER = 256, /* lines to the next interrupt */
    SET_COUNTER = 0x8A00,
    LINE_CYCLES = 488,
    /* Of the handler in live.h.in, with the 68000's own time to enter and leave it. */
    VSCROLL_CYCLES = 222,
    SECOND_PLANE_CYCLES = 24,
    EVENT_CYCLES = 190,
    LONE_EVENT_CYCLES = 330,
    LAST_LINE_CYCLES = 150, /* from the end of the last line that it waits on */
    LONGEST_LIST = INT16_MAX / 2,
    /* In the list until it is written, this marks a word as a palette entry's command. */
    ENTRY_MARK = 1 << 16,
};

typedef struct {
    int32_t raised, line; /* they differ for line 1's, if line 0's is still at work */
    int32_t lines;        /* how many it stays for; 0: it waits for no line's end */
} Interrupt;

static bool has_payloads(const LiveParts *parts) {
    return parts->raster.has_bands || parts->facts->palette->by_line;
}

static bool waits_for(const LiveParts *parts, const LineColors *colors, int32_t line) {
    return line < parts->facts->spec->screen.height &&
           (colors->entries[line] || parts->raster.band_plane[line]);
}

/* With vscroll by line, the handler needs a line to get ready before it waits, and a few to catch
 * up after. Where it has fewer, it stays. */
static int32_t lines_to_stay(const LiveParts *parts, const LineColors *colors, int32_t line) {
    const int32_t bridged = parts->raster.lines.given ? 4 : 0;
    /* Columns must start as their line does, so the handler is there before it. */
    const bool early =
        bridged || (line + 2 < SCREEN_MAX_HEIGHT && parts->raster.band_plane[line + 2]);
    int32_t lines = 0;
    for (int32_t next = 1;
         next <= lines + 1 + (lines ? MAX(bridged, parts->raster.has_bands) : early); next++)
        if (waits_for(parts, colors, line + next)) lines = next;
    return lines;
}

static size_t list_interrupts(const LiveParts *parts, const LineColors *colors, Interrupt *list) {
    const Range dense = parts->raster.lines;
    size_t count = 0;
    for (int32_t line = 0; count < 2 || line + 1 < parts->facts->spec->screen.height;) {
        const Interrupt next = {count == 1 ? 1 : line, line, lines_to_stay(parts, colors, line)};
        if (count < 2 || next.lines ||
            (dense.given && line + 1 >= dense.first && line + 1 <= dense.last))
            list[count++] = next;
        line += MAX(next.lines, 1);
    }
    return count;
}

static void append_word(Buffer *words, int32_t word) {
    buffer_append(words, &word, sizeof word);
}

static void append_payload(Buffer *words, const LiveParts *parts, const LineColors *colors,
                           Interrupt interrupt) {
    for (int32_t line = interrupt.line + 1; line <= interrupt.line + interrupt.lines; line++) {
        const int32_t plane = parts->raster.band_plane[line];
        if (plane) {
            const int32_t columns[] = {-1, 2 * parts->raster.band_at[line],
                                       0x4000 | 2 * (plane - 1), 0x10};
            buffer_append(words, columns, sizeof columns);
            continue;
        }
        append_word(words, 2 + 4 * __builtin_popcountll(colors->entries[line]));
        for (uint64_t rest = colors->entries[line]; rest && colors->colors; rest &= rest - 1) {
            const int32_t write[] = {ENTRY_MARK | (int32_t)first_entry(rest), 0,
                                     colors->colors->at[first_entry(rest)][line]};
            buffer_append(words, write, sizeof write);
        }
    }
    append_word(words, 0);
}

typedef struct {
    int32_t gap, next, wait, skipped;
} Event;

static void append_event(Buffer *words, const LiveParts *parts, const LineColors *colors,
                         Interrupt interrupt, Event event) {
    append_word(words, SET_COUNTER | (event.gap - 1));
    append_word(words, event.next);
    if (has_payloads(parts)) append_payload(words, parts, colors, interrupt);
    if (!parts->raster.lines.given) return;
    append_word(words, event.wait);
    append_word(words, 2 * event.skipped);
}

/* The second word comes as the next event's place, or -1 for this one's own. */
static int32_t add_event(LiveParts *parts, Buffer *words) {
    void **known = memo_slot(&parts->known_events, words->data, words->size);
    if (!*known) {
        const int32_t at = (int32_t)(parts->events.size / sizeof at);
        *known = arena_copy(&parts->program->arena, &at, sizeof at);
        int32_t *next = (int32_t *)words->data + 1;
        *next = *next < 0 ? 0 : 2 * (*next - at);
        buffer_append(&parts->events, words->data, words->size);
    }
    words->size = 0;
    return *(const int32_t *)*known;
}

static int32_t gap_after(const Interrupt *list, size_t count, size_t k) {
    return k + 1 < count ? list[k + 1].raised - list[k].raised : NEVER;
}

int32_t interrupts_add(LiveParts *parts, const LineColors *colors) {
    const bool dense = parts->raster.lines.given;
    Interrupt list[SCREEN_MAX_HEIGHT];
    const size_t count = list_interrupts(parts, colors, list);
    /* The event that all lists end on does nothing, should an interrupt come after all. */
    Buffer words = {0};
    append_event(&words, parts, colors, (Interrupt){0}, (Event){NEVER, -1, 1, -1});
    int32_t next = add_event(parts, &words);
    double cycles = 0;
    for (size_t k = count, next_event = count; k-- > 0;) {
        const int32_t gap = gap_after(list, count, k),
                      skipped = k + 1 < count
                                    ? list[k + 1].line - list[k].line - MAX(list[k].lines, 1)
                                    : 0;
        const bool is_event =
            !dense || k == 0 || list[k].lines || skipped || gap_after(list, count, k + 1) != gap;
        const double entering =
            dense ? VSCROLL_CYCLES + is_event * EVENT_CYCLES : LONE_EVENT_CYCLES;
        cycles += list[k].lines ? list[k].lines * LINE_CYCLES + LAST_LINE_CYCLES
                                : entering + (parts->raster.by_line[PLANE_A] &&
                                              parts->raster.by_line[PLANE_B]) *
                                                 SECOND_PLANE_CYCLES;
        if (!is_event) continue;
        append_event(
            &words, parts, colors, list[k],
            (Event){gap_after(list, count, k + 1), next, (int32_t)(next_event - k), skipped});
        next = add_event(parts, &words);
        next_event = k;
    }
    buffer_free(&words);
    parts->interrupt_cycles = fmax(parts->interrupt_cycles, cycles);
    if (parts->events.size / sizeof next > LONGEST_LIST)
        program_refuse(parts->program, "/palette",
                       "Its colours between lines would take over 32 KB of tables.",
                       "Let fewer things change them, such as only the water's height.");
    return next;
}

static void write_list(LiveParts *parts) {
    enum { LINE_WIDTH = 84 };
    const int32_t *words = (const int32_t *)parts->events.data;
    const size_t count = parts->events.size / sizeof *words;
    Buffer *text = field(&parts->program->fields, "events");
    for (size_t k = 0, line = 0; k < count; k++) {
        if (!k || text->size - line > LINE_WIDTH) {
            line = text->size;
            buffer_printf(text, k ? "\n   " : "   ");
        }
        if (words[k] >= ENTRY_MARK)
            buffer_printf(text, " $ENTRY(%d, %d),", (words[k] - ENTRY_MARK) / 16, words[k] % 16);
        else
            buffer_printf(text, (uint16_t)words[k] < 10 ? " %u," : " 0x%X,", (uint16_t)words[k]);
    }
    buffer_printf(text, "\n");
    parts->program->rom_bytes += 2 * count;
}

void interrupts_write(LiveParts *parts) {
    Program *program = parts->program;
    const RasterScroll *raster = &parts->raster;
    const ScreenSpec *screen = &parts->facts->spec->screen;
    if (!raster->page_words && !has_payloads(parts)) return;
    if (!parts->events.size)
        program_write(program, "first_event", "%d", interrupts_add(parts, &(LineColors){0}));
    write_list(parts);
    program_use(program, "interrupts", 130);
    if (has_payloads(parts)) program_use(program, "waits", 90);
    if (raster->has_bands) program_use(program, "bands", 50);
    if (raster->page_words) program_write(program, "page_words", "%d", raster->page_words);
    program->ram_bytes += 4 * (size_t)raster->page_words + 26;
    program_write(program, "color_point", "0x%02X", color_point(screen));
    program_write(program, "column_pairs", "%d", screen->width / 32);
    if (!raster->lines.given) return;
    program_use(program, "by_line", 60);
    program_write(program, "line_command", "0x400%c0010", raster->by_line[PLANE_A] ? '0' : '2');
    if (raster->by_line[PLANE_A] && raster->by_line[PLANE_B])
        program_write(program, "second_plane", "%d", 2 * screen->height - 2);
}
