#include "renderer/rom/tears.h"

#include "support/memory.h"
#include "vdpmodel/vdp/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    ENTRY_BYTES = 4,
    SCROLL_BITS = 0x3FF,
    /* Changes this close, down the screen and in time, are one update of a table. */
    NEIGHBOUR_LINES = 16,
    NEIGHBOUR_TICKS = 32 * LINE_TICKS,
    KEPT_WORDS = 4, /* at each end of a skimmed transfer, where another may join it */
    PLANE_MODE = 0,
    TILE_MODE = 2,
};

static void copy_table(Tears *tears, const Vdp *vdp) {
    tears->table = vdp_hscroll_table(vdp);
    memcpy(tears->hscroll, vdp->vram + tears->table, sizeof tears->hscroll);
}

void tears_begin_frame(Tears *tears, const Vdp *vdp) {
    copy_table(tears, vdp);
    memcpy(tears->vsram, vdp->vsram, sizeof tears->vsram);
    tears->torn = tears->last[PLANE_A].is_set = tears->last[PLANE_B].is_set = false;
}

static void see_shared(SharedValue *value, const Vdp *vdp, const VdpEvent *event, bool changed,
                       Tear tear) {
    if (value->writes < 2) value->writes++;
    value->torn = changed && !event->in_hint && vdp_display_on(vdp) && tear.line > 0 &&
                  tear.line < vdp->scan.height;
    value->tear = tear;
}

static void see_vsram(Tears *tears, const Vdp *vdp, const VdpEvent *event, unsigned index) {
    if (index >= VSRAM_ENTRIES) return;
    const bool changed = (tears->vsram[index] ^ vdp->vsram[index]) & SCROLL_BITS;
    const unsigned used = vdp_scrolls_columns(vdp) ? vdp_width(vdp) / PAIR_WIDTH : 1;
    tears->vsram[index] = vdp->vsram[index];
    see_shared(&tears->shared[SCROLL_PLANES + index], vdp, event,
               changed && index / SCROLL_PLANES < used,
               (Tear){vdp->scan.latched, event->pc, true, index % SCROLL_PLANES});
}

static void see_entry(Tears *tears, const Vdp *vdp, const VdpEvent *event, unsigned line,
                      ScrollPlane plane) {
    TableChange *last = &tears->last[plane];
    const TableChange change = {event->tick, line, true, line < vdp->scan.latched};
    if (!tears->torn && last->is_set && last->late != change.late && vdp_display_on(vdp) &&
        abs((int)line - (int)last->line) <= NEIGHBOUR_LINES &&
        change.tick - last->tick <= NEIGHBOUR_TICKS) {
        tears->torn = true;
        tears->tear = (Tear){line > last->line ? line : last->line, event->pc, false, plane};
    }
    *last = change;
}

static void see_hscroll(Tears *tears, const Vdp *vdp, const VdpEvent *event, unsigned offset) {
    const uint8_t *word = vdp->vram + tears->table + offset;
    const bool changed = (word_at(tears->hscroll + offset) ^ word_at(word)) & SCROLL_BITS;
    const unsigned mode = vdp->registers[REG_MODE_3] & 3U, line = offset / ENTRY_BYTES;
    const ScrollPlane plane = offset / 2 % SCROLL_PLANES;
    memcpy(tears->hscroll + offset, word, 2);
    if (line == 0)
        see_shared(&tears->shared[plane], vdp, event, changed && mode == PLANE_MODE,
                   (Tear){vdp->scan.latched, event->pc, false, plane});
    if (changed && mode >= TILE_MODE && line < vdp_height(vdp) &&
        (mode != TILE_MODE || line % CELL_SIDE == 0))
        see_entry(tears, vdp, event, line, plane);
}

/* A transfer in the blank is all on time, so its middle only has to be taken over. It must lie
 * within the table, past the first entry. */
static bool skim(Tears *tears, const Vdp *vdp, const VdpEvent *event) {
    const unsigned start = (uint16_t)(event->address - tears->table) & ~1U;
    const unsigned first = start + KEPT_WORDS * event->step;
    const unsigned end = start + (event->count - KEPT_WORDS) * event->step;
    if (first < ENTRY_BYTES || end > sizeof tears->hscroll) return false;
    memcpy(tears->hscroll + first, vdp->vram + tears->table + first, end - first);
    return true;
}

__attribute__((noinline)) static void see_table_stores(Tears *tears, const Vdp *vdp,
                                                       const VdpEvent *event) {
    const bool skims = event->tick < 0 && event->count > 2 * KEPT_WORDS;
    for (uint32_t k = 0; k < event->count; k++) {
        if (skims && k == KEPT_WORDS && skim(tears, vdp, event)) k = event->count - KEPT_WORDS;
        const unsigned offset = (uint16_t)(event->address + k * event->step - tears->table) & ~1U;
        if (offset < sizeof tears->hscroll) see_hscroll(tears, vdp, event, offset);
    }
}

void tears_see_stores(Tears *tears, const Vdp *vdp, const VdpEvent *event) {
    if (tears->table != vdp_hscroll_table(vdp)) copy_table(tears, vdp);
    if (event->memory == VDP_VSRAM) {
        for (uint32_t k = 0; k < event->count; k++)
            see_vsram(tears, vdp, event, word_index((uint16_t)(event->address + k * event->step)));
    } else if (event_reaches(event, tears->table, sizeof tears->hscroll)) {
        see_table_stores(tears, vdp, event);
    }
}

const Tear *tears_end_frame(Tears *tears) {
    for (SharedValue *value = tears->shared; value < tears->shared + COUNT_OF(tears->shared);
         value++) {
        if (value->writes == 1 && value->writes_before < 2 && value->torn &&
            (!tears->torn || value->tear.line < tears->tear.line)) {
            tears->torn = true;
            tears->tear = value->tear;
        }
        value->writes_before = value->writes;
        value->writes = 0;
    }
    return tears->torn ? &tears->tear : NULL;
}
