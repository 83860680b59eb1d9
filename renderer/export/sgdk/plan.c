#include "renderer/export/sgdk/plan.h"

#include "renderer/export/sgdk/guesses.h"
#include "renderer/support/memory.h"
#include "vdpmodel/vdp/timing.h"

#include <inttypes.h>
#include <stdlib.h>

/* Generous counts of 68000 cycles for the parts of main.c.in, in a release build. */
enum {
    TICKS_A_CYCLE = 7,
    LINE_CYCLES = LINE_TICKS / TICKS_A_CYCLE,
    FRAME_CYCLES = 4000, /* SYS_doVBlankProcess, which reads the pads */
    QUEUE_CYCLES = 700,
    INTERRUPT_CYCLES = 250,
    VSCROLL_LINE_CYCLES = 130,
    COLOR_LINE_CYCLES = 2 * LINE_CYCLES - INTERRUPT_CYCLES,
    SEGMENT_CYCLES = 900,
    BAND_ROW_CYCLES = 80,
    DRIFT_ROW_CYCLES = 150,
    TABLE_ROW_CYCLES = 16,
    /* A call whose name ends in VSync takes as long in the blank as this many transfers. */
    VSYNC_CALL_TRANSFERS = 3,
};

/* What the line interrupts leave of the picture's time. */
static int64_t picture_cycles(const SceneFacts *facts, const FrameWrites *writes) {
    const int64_t height = facts->spec->screen.height;
    int64_t cycles = height * (LINE_CYCLES - (writes->line_count ? INTERRUPT_CYCLES : 0));
    uint8_t color_line = 0, vscroll_line = 0;
    for (const LineWrite *write = writes->lines; write < writes->lines + writes->line_count;
         write++) {
        if (write->memory == VDP_CRAM) {
            if (write->line != color_line) cycles -= COLOR_LINE_CYCLES;
            color_line = write->line;
        } else {
            cycles -= (vscroll_line ? write->line - vscroll_line : 1) * VSCROLL_LINE_CYCLES;
            vscroll_line = write->line;
        }
    }
    return cycles < 0 ? 0 : cycles;
}

static void tighten(Slack *slack, const Plan *plan, const LoopFrame *frame, unsigned left_out) {
    const SceneFacts *facts = plan->budget.facts;
    int64_t ticks = plan->budget.blank_ticks;
    int64_t cycles = picture_cycles(facts, &frame->writes) - FRAME_CYCLES;
    for (size_t k = 0; k < frame->writes.block_count; k++) {
        const BlockWrite *block = &frame->writes.blocks[k];
        if (left_out >> block->purpose & 1) continue;
        ticks -= transfer_ticks(&facts->spec->screen, block->memory, block->count);
        cycles -= QUEUE_CYCLES;
    }
    cycles += ticks / TICKS_A_CYCLE;
    if (ticks < slack->blank_ticks) slack->blank_ticks = ticks;
    if (cycles < slack->cycles) {
        slack->cycles = cycles;
        slack->cycles_frame = frame->number;
    }
}

static void see(FrameWatcher *watcher, const LoopFrame *frame) {
    Plan *plan = (Plan *)watcher;
    for (size_t k = 0; k < TRACKS; k++)
        track_add_frame(&plan->tracks[k], plan->budget.facts, frame);
    if (plan->budget.dark_restart.ticks) return;
    tighten(&plan->replaying, plan, frame, 0);
    tighten(&plan->without_scroll, plan, frame, SCROLL_PURPOSES);
}

static bool code_fits(const Plan *plan) {
    static const int64_t row_cycles[] = {[SEGMENT_BAND] = BAND_ROW_CYCLES,
                                         [SEGMENT_DRIFT] = DRIFT_ROW_CYCLES,
                                         [SEGMENT_TABLE] = TABLE_ROW_CYCLES};
    const ScreenSpec *screen = &plan->budget.facts->spec->screen;
    int64_t ticks = 0, cycles = 0;
    size_t bytes = plan->budget.rom_bytes.used + SGDK_OWN_BYTES;
    for (const ScrollTrack *track = plan->tracks; track < plan->tracks + TRACKS; track++) {
        if (track->idle) continue;
        const VdpMemory memory = track->axis == AXIS_X ? VDP_VRAM : VDP_VSRAM;
        ticks += (int64_t)transfer_ticks(screen, memory, track->rows) *
                 (track->rows == 1 ? VSYNC_CALL_TRANSFERS : 1);
        cycles += QUEUE_CYCLES;
        for (size_t k = 0; k < track->segment_count; k++) {
            const Segment *segment = &track->segments[k];
            if (segment_is_idle(track, segment)) continue;
            cycles += SEGMENT_CYCLES + segment->count * row_cycles[segment->kind];
            bytes += sizeof(uint16_t) * segment->period * segment->count;
        }
    }
    return ticks <= plan->without_scroll.blank_ticks && bytes <= ROM_MAX_BYTES &&
           cycles + ticks / TICKS_A_CYCLE <= plan->without_scroll.cycles;
}

static bool split_tracks(Plan *plan, Job *job) {
    for (ScrollTrack *track = plan->tracks; track < plan->tracks + TRACKS; track++) {
        Steady guesses[SCREEN_MAX_HEIGHT];
        if (!guess_steady_rows(plan->budget.facts, track, guesses, job)) return false;
        track_split(track, guesses);
    }
    return true;
}

Plan *plan_new(const Scene *scene, Job *job) {
    Plan *plan = memory_zeroed(1, sizeof *plan);
    plan->watcher.see = see;
    plan->replaying = plan->without_scroll = (Slack){INT64_MAX, INT64_MAX, 0};
    for (unsigned k = 0; k < TRACKS; k++)
        track_start(&plan->tracks[k], scene_facts(scene), k / SCROLL_PLANES, k % SCROLL_PLANES);
    if (!cartridge_measure(scene, &plan->watcher, &plan->budget, job) ||
        !budget_holds(&plan->budget, job) || !split_tracks(plan, job)) {
        plan_free(plan);
        return NULL;
    }
    plan->scrolls_by_code = code_fits(plan);
    if (!plan->scrolls_by_code && plan->replaying.cycles < 0)
        job_warn(job, "sgdk-overrun",
                 "On frame %" PRIu32
                 ", the interrupts between lines may leave the SGDK project too "
                 "little time to prepare the next frame, so that it shows twice. The .gen ROM is "
                 "not affected. Change colours on fewer lines.",
                 plan->replaying.cycles_frame);
    return plan;
}

void plan_free(Plan *plan) {
    for (size_t k = 0; k < TRACKS; k++) track_free(&plan->tracks[k]);
    free(plan);
}
