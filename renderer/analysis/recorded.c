#include "renderer/analysis/recorded.h"

#include <string.h>

void recorded_vscroll(const LoopFrame *frame, uint16_t values[SCREEN_MAX_HEIGHT][SCROLL_PLANES]) {
    const LineWrite *writes = frame->writes.lines;
    uint16_t now[SCROLL_PLANES];
    memcpy(now, &frame->memory[FIRST_VSRAM_WORD], sizeof now);
    size_t next = 0;
    for (unsigned line = 0; line < SCREEN_MAX_HEIGHT; line++) {
        for (; next < frame->writes.line_count && writes[next].line == line; next++)
            if (writes[next].memory == VDP_VSRAM && writes[next].address < sizeof now)
                now[writes[next].address / 2] = writes[next].word;
        memcpy(values[line], now, sizeof now);
    }
}

static void mark_line(const SceneFacts *facts, const uint16_t *memory, unsigned plane,
                      unsigned hscroll, unsigned y, bool shown[TILE_SLOTS]) {
    const uint16_t *vsram = &memory[FIRST_VSRAM_WORD + plane];
    const bool by_columns = facts->vscroll_mode == VSCROLL_COLUMN;
    for (int x = -(int)(-hscroll % 8); x < facts->spec->screen.width; x += 8) {
        const int column = (x - (int)(hscroll % 16)) / 16;
        const unsigned rise = by_columns && column > 0 ? (unsigned)(vsram[2 * column] - *vsram) : 0;
        shown[recorded_cell(&facts->vram, memory, plane, (unsigned)x - hscroll, y + rise) %
              TILE_SLOTS] = true;
    }
}

uint32_t recorded_tiles_shown(const SceneFacts *facts, const LoopFrame *frame, unsigned least) {
    uint16_t vscroll[SCREEN_MAX_HEIGHT][SCROLL_PLANES];
    recorded_vscroll(frame, vscroll);
    bool shown[TILE_SLOTS] = {false};
    const unsigned height = (unsigned)facts->spec->screen.height;
    for (unsigned plane = 0; plane < SCROLL_PLANES; plane++) {
        uint64_t above = UINT64_MAX;
        for (unsigned line = 0; line < height && facts->streams_cells[plane]; line++) {
            const unsigned hscroll = recorded_hscroll(facts, frame->memory, plane, line);
            const unsigned y = line + vscroll[line][plane];
            /* Most lines show the same cells as the line above. */
            const uint64_t cells = (uint64_t)(y / 8) << 16 | hscroll;
            if (cells != above || line + 1 == height)
                mark_line(facts, frame->memory, plane, hscroll, y, shown);
            above = cells;
        }
    }
    uint32_t count = 0;
    for (unsigned tile = least; tile < TILE_SLOTS; tile++) count += shown[tile];
    return count;
}
