#include "renderer/export/sgdk/plan.h"

#include "renderer/export/sgdk/estimates.h"
#include "support/memory.h"
#include "vdpmodel/vdp/timing.h"

#include <sys/param.h>

/* 68000 cycles for the parts of main.c.in in a release build, with a tenth or more to spare. */
enum {
    TICKS_A_CYCLE = 7,
    LINE_CYCLES = LINE_TICKS / TICKS_A_CYCLE,
    FRAME_CYCLES = 5000, /* SYS_doVBlankProcess, which reads the pads */
    QUEUE_CYCLES = 1250,
    FLUSH_CYCLES = 120,      /* for each transfer, in the blank */
    LATE_FLUSH_CYCLES = 500, /* more than the budget sets aside for interrupt handlers */
    VSYNC_CALL_CYCLES = 200, /* in the blank */
    VSCROLL_HANDLER_CYCLES = 280,
    VSCROLL_LINE_CYCLES = 130,
    COLOR_HANDLER_CYCLES = 360,
    COLOR_LINE_CYCLES = 2 * (LINE_CYCLES - COLOR_HANDLER_CYCLES),
    SEGMENT_CYCLES = 900,
};

static const uint32_t ROW_CYCLES[] = {
    [SEGMENT_BAND] = 80, [SEGMENT_DRIFT] = 130, [SEGMENT_LEVEL] = 16, [SEGMENT_TABLE] = 16};

static uint32_t flush_ticks(const ProjectPlan *plan, VdpMemory memory, uint32_t words) {
    return FLUSH_CYCLES * TICKS_A_CYCLE +
           sending_ticks(&plan->budget->facts->spec->screen, memory, words);
}

static void add_lines(ProjectPlan *plan, const FrameWrites *writes) {
    uint32_t color_lines = 0, last_color = 0, first_vscroll = 0;
    for (size_t k = 0; k < writes->line_count; k++) {
        const uint32_t line = writes->lines[k].line;
        if (writes->lines[k].memory == VDP_CRAM) {
            color_lines += line != last_color;
            last_color = line;
        } else {
            if (!first_vscroll) first_vscroll = line;
            plan->vscroll_lines = MAX(plan->vscroll_lines, line + 1 - first_vscroll);
        }
    }
    plan->color_lines = MAX(plan->color_lines, color_lines);
}

static void see(FrameWatcher *watcher, const LoopFrame *frame) {
    ProjectPlan *plan = (ProjectPlan *)watcher;
    for (size_t k = 0; k < TRACKS; k++)
        track_add_frame(&plan->tracks[k], plan->budget->facts, frame);
    add_lines(plan, &frame->writes);
    if (frame->restart && plan->budget->dark_restart.ticks) return;
    uint32_t transfers = 0, ticks = 0;
    for (size_t k = 0; k < frame->writes.block_count; k++) {
        const BlockWrite *block = &frame->writes.blocks[k];
        if (SCROLL_PURPOSES >> block->purpose & 1) continue;
        plan->purposes |= 1U << block->purpose;
        transfers++;
        ticks += flush_ticks(plan, block->memory, block->count);
    }
    plan->transfers = MAX(plan->transfers, transfers);
    plan->blank_ticks = MAX(plan->blank_ticks, ticks);
}

ProjectPlan *plan_new(const SceneFacts *facts, const Budget *budget, Job *job) {
    ProjectPlan *plan = memory_zeroed(1, sizeof *plan);
    plan->watcher.see = see;
    plan->budget = budget;
    for (unsigned k = 0; k < TRACKS; k++) {
        if (track_start(&plan->tracks[k], facts, k / SCROLL_PLANES, k % SCROLL_PLANES, job))
            continue;
        plan_free(plan);
        return NULL;
    }
    return plan;
}

void plan_free(ProjectPlan *plan) {
    for (size_t k = 0; k < TRACKS; k++) track_free(&plan->tracks[k]);
    memory_free(plan);
}

bool plan_split_tracks(ProjectPlan *plan, Job *job) {
    for (ScrollTrack *track = plan->tracks; track < plan->tracks + TRACKS; track++) {
        Steady estimates[SCREEN_MAX_HEIGHT];
        if (!estimate_steady_rows(plan->budget->facts, track, estimates, job) ||
            !track_split(track, estimates, job))
            return false;
    }
    return true;
}

static uint32_t interrupt_cycles(const ProjectPlan *plan) {
    const uint32_t height = (uint32_t)plan->budget->facts->spec->screen.height;
    if (plan->color_lines)
        return height * COLOR_HANDLER_CYCLES +
               MIN(plan->color_lines, height / 2) * COLOR_LINE_CYCLES;
    if (plan->vscroll_lines)
        return height * VSCROLL_HANDLER_CYCLES + plan->vscroll_lines * VSCROLL_LINE_CYCLES;
    return 0;
}

bool plan_leaves_time_for_code(const ProjectPlan *plan) {
    /* No handler in C serves both between two lines, or is in time for columns. */
    if (plan->vscroll_lines &&
        (plan->color_lines || plan->budget->facts->vscroll_mode == VSCROLL_COLUMN))
        return false;
    uint32_t ticks = plan->blank_ticks + LATE_FLUSH_CYCLES * TICKS_A_CYCLE;
    uint32_t cycles = FRAME_CYCLES + plan->transfers * QUEUE_CYCLES + interrupt_cycles(plan);
    for (const ScrollTrack *track = plan->tracks; track < plan->tracks + TRACKS; track++) {
        if (track->idle) continue;
        ticks += track->rows == 1
                     ? VSYNC_CALL_CYCLES * TICKS_A_CYCLE
                     : flush_ticks(plan, track->axis == AXIS_X ? VDP_VRAM : VDP_VSRAM, track->rows);
        cycles += QUEUE_CYCLES;
        for (const Segment *part = track->segments; part < track->segments + track->segment_count;
             part++)
            if (!segment_is_idle(track, part))
                cycles += SEGMENT_CYCLES + part->count * ROW_CYCLES[part->kind];
    }
    const uint32_t blank = plan->budget->blank_ticks;
    const uint32_t picture = (uint32_t)plan->budget->facts->spec->screen.height * LINE_TICKS;
    return ticks <= blank && ticks + cycles * TICKS_A_CYCLE <= blank + picture;
}

size_t plan_table_bytes(const ProjectPlan *plan) {
    size_t words = 0;
    for (const ScrollTrack *track = plan->tracks; track < plan->tracks + TRACKS; track++)
        for (size_t k = 0; k < track->segment_count; k++)
            words += (size_t)track->segments[k].period * segment_width(&track->segments[k]);
    return words * sizeof(uint16_t);
}
