#include "renderer/rom/load.h"

#include <stdlib.h>
#include <string.h>

/* Two lines, less one divided by the golden ratio, which spreads the samples most evenly along the
 * lines. */
enum { SAMPLE_TICKS = 4726 };

static void see_span(VdpObserver *observer, const Vdp *vdp, const VdpEvent *event) {
    (void)vdp;
    Load *load = (Load *)observer;
    const uint64_t ticks = (uint64_t)(event->end_tick - event->tick);
    load->ticks += ticks;
    if (event->kind == EVENT_WAIT) return;
    const Symbol *symbol = symbol_at(load->symbols, event->pc);
    load->work_ticks += ticks;
    load->symbol_ticks[symbol ? (size_t)(symbol - load->symbols->items) : load->symbols->count] +=
        ticks;
}

Load load_new(const Symbols *symbols) {
    return (Load){
        .observer = {.events = 1 << EVENT_WORK | 1 << EVENT_WAIT,
                     .event = see_span,
                     .sample_ticks = SAMPLE_TICKS},
        .symbols = symbols,
        .symbol_ticks = memory_zeroed(symbols->count + 1, sizeof(uint64_t)),
    };
}

void load_free(Load *load) {
    memory_free(load->symbol_ticks);
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const ProfileRow *)a)->name, ((const ProfileRow *)b)->name);
}

static int busiest_first(const void *a, const void *b) {
    const uint64_t first = ((const ProfileRow *)a)->ticks, second = ((const ProfileRow *)b)->ticks;
    return first == second ? by_name(a, b) : first > second ? -1 : 1;
}

Buffer load_profile(const Load *load) {
    const Symbols *symbols = load->symbols;
    Buffer list = {0};
    for (size_t k = 0; k <= symbols->count; k++) {
        const ProfileRow row = {k < symbols->count ? symbols->items[k].name : "(no symbol)",
                                load->symbol_ticks[k]};
        if (row.ticks) buffer_append(&list, &row, sizeof row);
    }
    if (!list.size) return list;
    /* A compiler's copies of one function share its name. */
    ProfileRow *rows = (ProfileRow *)list.data;
    size_t count = 0;
    qsort(rows, list.size / sizeof *rows, sizeof *rows, by_name);
    for (const ProfileRow *row = rows; row < rows + list.size / sizeof *rows; row++) {
        if (count && by_name(row, &rows[count - 1]) == 0)
            rows[count - 1].ticks += row->ticks;
        else
            rows[count++] = *row;
    }
    qsort(rows, count, sizeof *rows, busiest_first);
    list.size = count * sizeof *rows;
    return list;
}
