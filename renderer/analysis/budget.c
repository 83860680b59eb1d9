#include "renderer/analysis/budget.h"

#include "renderer/scene/palette.h"
#include "support/memory.h"
#include "vdpmodel/vdp/timing.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/param.h>

enum {
    /* The VDP spends the last blank line on the first sprites, and a game's interrupt handlers
     * take the time of two more. */
    RESERVED_LINES = 3,
    ROM_GRAIN = 16 << 10,
};

/* The load in bytes, and how many would fill the blank. */
static Peak load_bytes(const Budget *budget, const BlankLoad *load, uint32_t frame) {
    uint32_t bytes = 0;
    for (size_t k = 0; k < COUNT_OF(load->bytes); k++) bytes += load->bytes[k];
    const int64_t spare_ticks = (int64_t)budget->blank_ticks - load->ticks;
    const int64_t slots =
        spare_ticks * blank_slots_per_line(budget->facts->spec->screen.width == SCREEN_MAX_WIDTH);
    const int64_t limit = bytes + (slots < 0 ? slots - (LINE_TICKS - 1) : slots) / LINE_TICKS;
    return (Peak){bytes, limit < 0 ? 0 : (uint32_t)limit, bytes ? (int32_t)frame : NOWHERE,
                  NOWHERE};
}

Budget budget_new(const SceneFacts *facts) {
    const ScreenSpec *screen = &facts->spec->screen;
    const int32_t lines = screen->region == TV_PAL ? PAL_LINES : NTSC_LINES;
    const uint32_t colors = colors_between_lines(screen);
    Budget budget = {
        .facts = facts,
        .blank_ticks = (uint32_t)(lines - screen->height - RESERVED_LINES) * LINE_TICKS,
        .tiles = {facts->vram.fixed_tiles, facts->vram.tile_room, NOWHERE, NOWHERE},
        .interrupts = peak_within((uint32_t)screen->height),
        .interrupt_words = peak_within(colors + SCROLL_PLANES),
        .line_colors = peak_within(colors),
        .rom_bytes = peak_within(ROM_MAX_BYTES),
    };
    budget.dma_bytes = load_bytes(&budget, &budget.heaviest, 0);
    return budget;
}

static void add_tiles(Budget *budget, const LoopFrame *frame) {
    const SceneFacts *facts = budget->facts;
    if (!facts->streams_tiles) return;
    peak_raise(&budget->tiles, facts->vram.fixed_tiles + frame->writes.streamed_tiles,
               frame->number, NOWHERE);
}

static void add_lines(Budget *budget, const LoopFrame *frame) {
    const LineWrite *writes = frame->writes.lines;
    uint32_t interrupts = 0;
    for (size_t k = 0; k < frame->writes.line_count; interrupts++) {
        const uint8_t line = writes[k].line;
        uint32_t words = 0, colors = 0;
        for (; k < frame->writes.line_count && writes[k].line == line; k++, words++)
            colors += writes[k].memory == VDP_CRAM;
        if (words > colors && budget->facts->vscroll_mode == VSCROLL_COLUMN)
            budget->interrupt_words.limit = (uint32_t)budget->facts->spec->screen.width / 16;
        peak_raise(&budget->interrupt_words, words, frame->number, line);
        peak_raise(&budget->line_colors, colors, frame->number, line);
    }
    peak_raise(&budget->interrupts, interrupts, frame->number, NOWHERE);
}

void budget_add_blank(Budget *budget, const LoopFrame *frame) {
    const BlankLoad load =
        blank_load(&budget->facts->spec->screen, frame->writes.blocks, frame->writes.block_count);
    if (frame->restart && load.ticks > budget->blank_ticks) {
        budget->dark_restart = load;
    } else if (load.ticks > budget->heaviest.ticks) {
        budget->heaviest = load;
        budget->dma_bytes = load_bytes(budget, &load, frame->number);
    }
}

void budget_add_frame(Budget *budget, const LoopFrame *frame) {
    budget_add_blank(budget, frame);
    add_tiles(budget, frame);
    add_lines(budget, frame);
}

void budget_set_rom_bytes(Budget *budget, size_t bytes, uint32_t frame) {
    Peak *rom = &budget->rom_bytes;
    rom->used = (uint32_t)MIN(roundup(bytes, (size_t)ROM_GRAIN), UINT32_MAX);
    if (rom->used > rom->limit && rom->frame == NOWHERE) rom->frame = (int32_t)frame;
}

typedef struct {
    const char *code;
    char detail[sizeof((Warning){0}).detail];
} Finding;

static Finding overrun(const Budget *budget) {
    const Peak *dma = &budget->dma_bytes;
    const uint32_t *bytes = budget->heaviest.bytes;
    const ScreenSpec *screen = &budget->facts->spec->screen;
    const uint32_t late_lines = (budget->heaviest.ticks - budget->blank_ticks) / LINE_TICKS + 1;
    const SceneFacts *facts = budget->facts;
    const char *for_planes = facts->streams_cells[PLANE_A] || facts->streams_cells[PLANE_B]
                                 ? " Scroll more slowly, avoid jumps, or use art that fits the "
                                   "plane or has fewer distinct tiles."
                                 : "";
    const char *for_sprites = facts->uploads_sprites
                                  ? " Sprites' pictures are uploaded as they show: hold them "
                                    "longer, or let large sprites change on different frames."
                                  : "";
    Finding finding = {"dma-overrun", ""};
    snprintf(finding.detail, sizeof finding.detail,
             "A console falls behind on frame %" PRId32 ": it needs %" PRIu32
             " bytes of DMA (%" PRIu32 " of tiles, %" PRIu32 " of map cells) in %" PRIu32
             " transfers, and the vertical "
             "blank has room for %" PRIu32 ", so it is %" PRIu32 " lines late.%s%s%s%s",
             dma->frame, dma->used, bytes[WRITE_TILES], bytes[WRITE_CELLS],
             budget->heaviest.transfers, dma->limit, late_lines, for_planes, for_sprites,
             budget->facts->animation_count ? " Animate fewer tiles at once." : "",
             screen->region == TV_PAL ? "" : " A PAL screen has over twice the room.");
    return finding;
}

static Finding oversized(const Budget *budget) {
    const Peak *rom = &budget->rom_bytes;
    Finding finding = {"rom-too-large", ""};
    snprintf(finding.detail, sizeof finding.detail,
             "The ROM would take %" PRIu32 " bytes, and a cartridge holds 4 MiB (%" PRIu32
             "). It is full at frame %" PRId32 ". Ask for fewer frames, or make the motion "
             "repeat, since equal data is stored once.",
             rom->used, rom->limit, rom->frame);
    return finding;
}

enum { MAX_FINDINGS = 2 };

static size_t list_findings(const Budget *budget, Finding findings[MAX_FINDINGS]) {
    size_t count = 0;
    if (budget->heaviest.ticks > budget->blank_ticks) findings[count++] = overrun(budget);
    if (budget->rom_bytes.used > budget->rom_bytes.limit) findings[count++] = oversized(budget);
    return count;
}

static void warn_of_dark_restart(const Budget *budget, Job *job) {
    if (!budget->dark_restart.ticks) return;
    const uint32_t first = budget->facts->first;
    const Peak dma = load_bytes(budget, &budget->dark_restart, first);
    job_warn(job, "dark-restart",
             "The jump from frame %" PRIu32 " back to frame %" PRIu32 " needs %" PRIu32
             " bytes of DMA, and the vertical blank has room for %" PRIu32 ". The ROM and the SGDK "
             "project blank the screen for a moment there. End where you began to avoid that.",
             first + budget->facts->count - 1, first, dma.used, dma.limit);
}

bool budget_holds(const Budget *budget, Job *job) {
    Finding findings[MAX_FINDINGS];
    if (list_findings(budget, findings)) return job_refuse(job, NULL, "%s", findings[0].detail);
    warn_of_dark_restart(budget, job);
    return true;
}

void budget_warn(const Budget *budget, Job *job) {
    Finding findings[MAX_FINDINGS];
    const size_t count = list_findings(budget, findings);
    for (size_t k = 0; k < count; k++) job_warn(job, findings[k].code, "%s", findings[k].detail);
    warn_of_dark_restart(budget, job);
}

void budget_warn_of_overrun(const Budget *budget, Job *job) {
    if (budget->heaviest.ticks <= budget->blank_ticks) return;
    const Finding finding = overrun(budget);
    job_warn(job, finding.code, "%s", finding.detail);
}
