#include "renderer/rom/findings.h"

#include "vdpmodel/console/beam.h"
#include "vdpmodel/vdp/memory.h"

#include <string.h>

enum {
    /* A queue's next transfer follows the last within this, however slow its code. */
    QUEUE_GAP_TICKS = 2 * LINE_TICKS,
    NO_TRANSFERS = INT32_MIN,
    /* A write's time is known only to within its instruction, so a line's ends are left out. */
    FIRST_DOT_TICKS = FIRST_PIXEL_TICKS + 160,
    LAST_DOT_TICKS = LINE_TICKS - 160,
    /* Calm is this many frames on time. A fault may itself cost a blank or two. */
    CALM_FRAMES = 10,
    FORGIVEN_BLANKS = 2,
};

static void note(Findings *findings, FindingKind kind, Finding finding) {
    finding.frames = 1;
    Finding *first = &findings->sightings[kind].in_frame;
    if (!first->frames) *first = finding;
}

static Finding at_event(const VdpEvent *event, int line) {
    return (Finding){.line = line, .has_pc = true, .pc = event->pc};
}

static bool has_one_color(const Vdp *vdp) {
    return memcmp(vdp->cram, vdp->cram + 1, sizeof vdp->cram - sizeof *vdp->cram) == 0;
}

/* The blank's transfers are those that start in it, and those that then follow without a pause. */
static void see_transfer(Findings *findings, const VdpEvent *event) {
    findings->blank_transfer =
        event->transfer == DMA_FROM_BUS &&
        (event->tick < 0 || event->tick <= findings->blank_transfers_end + QUEUE_GAP_TICKS);
    if (findings->blank_transfer) findings->blank_bytes += event_bytes(event);
}

static void look_for_overrun(Findings *findings, const Vdp *vdp, const VdpEvent *part) {
    if (!findings->blank_transfer) return;
    findings->blank_transfers_end = part->end_tick;
    if (part->end_tick <= FIRST_PIXEL_TICKS || !vdp_display_on(vdp)) return;
    note(findings, FINDING_DMA_OVERRUN, at_event(part, 0));
    Finding *overrun = &findings->sightings[FINDING_DMA_OVERRUN].in_frame;
    overrun->line = event_line(part->end_tick - 1);
    overrun->overrun.bytes = findings->blank_bytes;
}

static void look_for_dots(Findings *findings, const Vdp *vdp, const VdpEvent *event) {
    const int32_t start = event->kind == EVENT_STORE ? event->end_tick : event->tick;
    const int line = event_line(start);
    if (line < 0 || line >= (int)vdp_height(vdp) || !vdp_display_on(vdp) ||
        event_ticks_across(start) > LAST_DOT_TICKS ||
        event->end_tick - line * LINE_TICKS < FIRST_DOT_TICKS || has_one_color(vdp))
        return;
    Finding dots = at_event(event, line);
    dots.color = word_index(event->address);
    note(findings, FINDING_CRAM_DOTS, dots);
}

static void see_stores(Findings *findings, const Vdp *vdp, const VdpEvent *event) {
    if (event->memory == VDP_CRAM) {
        look_for_dots(findings, vdp, event);
        return;
    }
    if (event_reaches(event, vdp_sprite_table(vdp), MAX_SPRITES * SPRITE_ENTRY_BYTES)) {
        findings->has_sprite_pc = true;
        findings->sprite_pc = event->pc;
    }
    tears_see_stores(&findings->tears, vdp, event);
}

static void see_event(VdpObserver *observer, const Vdp *vdp, const VdpEvent *event) {
    Findings *findings = (Findings *)observer;
    switch (event->kind) {
    case EVENT_STORE: see_stores(findings, vdp, event); break;
    case EVENT_DMA: see_transfer(findings, event); break;
    case EVENT_DMA_PART:
        look_for_overrun(findings, vdp, event);
        if (event->count) see_stores(findings, vdp, event);
        break;
    case EVENT_LAG:
        findings->ends_late = true;
        findings->late_pc = event->pc;
        break;
    default:
        note(findings, FINDING_SPRITES_DROPPED,
             (Finding){.line = event_line(event->tick),
                       .has_pc = findings->has_sprite_pc,
                       .pc = findings->sprite_pc,
                       .dropped = {event->address, event->count, event->value, vdp->scan.width}});
    }
}

void findings_start(Findings *findings) {
    *findings = (Findings){
        .observer = {.events = 1 << EVENT_STORE | 1 << EVENT_DMA | 1 << EVENT_DMA_PART |
                               1 << EVENT_LAG | 1 << EVENT_SPRITE_DROPPED,
                     .event = see_event},
    };
}

void findings_begin_frame(Findings *findings, const Vdp *vdp) {
    for (FindingKind kind = 0; kind < FINDING_KINDS; kind++)
        findings->sightings[kind].in_frame.frames = 0;
    findings->began_late = findings->ends_late;
    findings->ends_late = findings->blank_transfer = false;
    findings->blank_transfers_end = NO_TRANSFERS;
    findings->blank_bytes = 0;
    tears_begin_frame(&findings->tears, vdp);
    /* Where transfers overfill the blank, they are the fault, and the lag only follows. */
    if (!findings->began_late || findings->overfull) return;
    const int line = (int)vdp_height(vdp) - (vdp->pal ? PAL_LINES : NTSC_LINES);
    note(findings, FINDING_LAG, (Finding){.line = line, .has_pc = true, .pc = findings->late_pc});
}

static void add_up(Finding *sum, const Finding *more) {
    const uint32_t frames = sum->frames + more->frames;
    if (more->frames && (!sum->frames || more->frame < sum->frame)) *sum = *more;
    sum->frames = frames;
}

static bool recurs(Sightings *sightings, uint32_t frame) {
    uint32_t *frames = sightings->frames;
    const bool often = frames[0] && frame + 1 - frames[0] <= FINDINGS_MEMORY_FRAMES;
    memmove(frames, frames + 1, sizeof sightings->frames - sizeof *frames);
    frames[RECURRING_TIMES - 2] = frame + 1;
    return often;
}

static void settle_lone_sightings(Findings *findings, bool count) {
    for (FindingKind kind = 0; kind < FINDING_KINDS; kind++) {
        if (count) add_up(&findings->found[kind], &findings->sightings[kind].lone);
        findings->sightings[kind].lone.frames = 0;
    }
    findings->lone_verdict_frame = findings->missed_blanks = 0;
}

static void keep_lone(Findings *findings, Sightings *sightings, uint32_t frame) {
    add_up(&sightings->lone, &sightings->in_frame);
    if (!findings->lone_verdict_frame) findings->lone_verdict_frame = frame + CALM_FRAMES;
}

static void judge(Findings *findings, FindingKind kind, uint32_t frame, bool counts) {
    Sightings *sightings = &findings->sightings[kind];
    if (!sightings->in_frame.frames) return;
    sightings->in_frame.frame = frame;
    /* Lag recurs by passes of the main loop, or else one long load would be enough. */
    const bool same_pass = kind == FINDING_LAG && findings->lagged;
    const bool often = same_pass ? findings->is_slow : recurs(sightings, frame);
    if (kind == FINDING_LAG) findings->is_slow = often;
    if (counts && often)
        add_up(&findings->found[kind], &sightings->in_frame);
    else if (counts && kind != FINDING_LAG && findings->calm_frames >= CALM_FRAMES)
        keep_lone(findings, sightings, frame);
}

void findings_end_frame(Findings *findings, const Vdp *vdp, const Monitor *monitor, bool counts) {
    const Tear *tear = tears_end_frame(&findings->tears);
    if (tear)
        note(findings, FINDING_TABLE_TORN,
             (Finding){.line = (int)tear->line, .has_pc = true, .pc = tear->pc, .tear = *tear});
    Finding *overrun = &findings->sightings[FINDING_DMA_OVERRUN].in_frame;
    overrun->overrun.room = monitor->vblank_bytes;
    findings->overfull |= overrun->frames && overrun->overrun.bytes > overrun->overrun.room;
    findings->overfull &= findings->ends_late;

    const bool visible = vdp->scan.displayed && !has_one_color(vdp);
    for (FindingKind kind = 0; visible && kind < FINDING_KINDS; kind++)
        judge(findings, kind, monitor->frame - 1, counts);
    findings->lagged = visible && findings->began_late;
    findings->calm_frames = visible && !findings->ends_late ? findings->calm_frames + 1 : 0;
    findings->missed_blanks += findings->lone_verdict_frame && findings->ends_late;
    if (!visible || findings->missed_blanks > FORGIVEN_BLANKS)
        settle_lone_sightings(findings, false);
    else if (monitor->frame > findings->lone_verdict_frame)
        settle_lone_sightings(findings, true);
}

void findings_finish(Findings *findings) {
    settle_lone_sightings(findings, !findings->ends_late);
}
