#include "vdpmodel/vdp/planes.h"

#include "vdpmodel/vdp/memory.h"
#include "vdpmodel/vdp/registers.h"

#include <string.h>

static inline void record_hscroll(const Vdp *vdp, FrameScroll *scroll, unsigned first,
                                  unsigned end) {
    /* The second mode is undocumented: it repeats the first eight lines' entries. */
    static const struct {
        unsigned line_mask;
        HscrollMode mode;
    } modes[] = {
        {0x00, HSCROLL_PLANE}, {0x07, HSCROLL_LINE}, {0xF8, HSCROLL_TILE}, {0xFF, HSCROLL_LINE}};
    const unsigned code = vdp->registers[REG_MODE_3] & 3U;
    const uint8_t *table = vdp->vram + vdp_hscroll_table(vdp);
    if (modes[code].mode > scroll->hscroll_mode) scroll->hscroll_mode = modes[code].mode;
    for (unsigned y = first; y < end; y++) {
        const uint8_t *entry = table + 4 * (y & modes[code].line_mask);
        const uint16_t words[SCROLL_PLANES] = {word_at(entry), word_at(entry + 2)};
        memcpy(scroll->hscroll[y], words, sizeof words);
    }
}

static VscrollMode vscroll_mode(const Vdp *vdp, const FrameScroll *scroll, unsigned first) {
    if (vdp_scrolls_columns(vdp)) return VSCROLL_COLUMN;
    if (first == 0) return VSCROLL_PLANE;
    const uint16_t *above = scroll->vscroll[first - 1];
    const int change =
        (above[PLANE_A] ^ vdp->vsram[PLANE_A]) | (above[PLANE_B] ^ vdp->vsram[PLANE_B]);
    return change & VSRAM_BITS ? VSCROLL_LINE : VSCROLL_PLANE;
}

static bool columns_differ(const Vdp *vdp, const FrameScroll *scroll) {
    unsigned changes = 0;
    for (unsigned k = 0; k < scroll->width / PAIR_WIDTH * SCROLL_PLANES; k++)
        changes |= scroll->column_vscroll[k / SCROLL_PLANES][k % SCROLL_PLANES] ^ vdp->vsram[k];
    return changes & VSRAM_BITS;
}

static inline void record_vscroll(const Vdp *vdp, FrameScroll *scroll, unsigned first,
                                  unsigned end) {
    const VscrollMode mode = vscroll_mode(vdp, scroll, first);
    const uint16_t words[SCROLL_PLANES] = {vdp->vsram[PLANE_A], vdp->vsram[PLANE_B]};
    if (mode > scroll->vscroll_mode) scroll->vscroll_mode = mode;
    if (mode == VSCROLL_COLUMN && !scroll->columns_rewritten)
        scroll->columns_rewritten = columns_differ(vdp, scroll);
    for (unsigned y = first; y < end; y++) memcpy(scroll->vscroll[y], words, sizeof words);
}

static void start_frame(const Vdp *vdp, FrameScroll *scroll) {
    const size_t step = vdp_scrolls_columns(vdp) ? SCROLL_PLANES : 0;
    scroll->width = vdp->scan.width;
    scroll->height = vdp->scan.height;
    scroll->hscroll_mode = HSCROLL_PLANE;
    scroll->vscroll_mode = VSCROLL_PLANE;
    scroll->columns_rewritten = false;
    for (size_t column = 0; column < SCREEN_MAX_COLUMNS; column++)
        memcpy(scroll->column_vscroll[column], vdp->vsram + column * step,
               sizeof scroll->column_vscroll[column]);
}

void vdp_record_scroll(const Vdp *vdp, unsigned first, unsigned end) {
    FrameScroll *scroll = &vdp->scan.frame->scroll;
    if (first == 0) start_frame(vdp, scroll);
    record_hscroll(vdp, scroll, first, end);
    record_vscroll(vdp, scroll, first, end);
}

void vdp_record_written_scroll(const Vdp *vdp, FrameScroll *scroll) {
    start_frame(vdp, scroll);
    record_hscroll(vdp, scroll, 0, scroll->height);
    record_vscroll(vdp, scroll, 0, scroll->height);
}
