#include "api/report/report.h"

#include "api/json_text.h"
#include "renderer/encode/table.h"
#include "renderer/rom/warnings.h"
#include "support/memory.h"

#include <inttypes.h>

typedef struct {
    int width, height;
    HscrollMode hscroll;
    VscrollMode vscroll;
} Modes;

typedef struct {
    Modes last, most; /* `most`: the largest screen and the finest scrolling */
    json_t *changes, *dma_bytes;
    uint32_t busiest_frame, busiest_bytes, busiest_room;
} Tally;

static void count_modes(Tally *tally, uint32_t number, const FrameScroll *scroll) {
    const Modes now = {scroll->width, scroll->height, scroll->hscroll_mode, scroll->vscroll_mode};
    const Modes last = tally->last;
    if (now.width == last.width && now.height == last.height && now.hscroll == last.hscroll &&
        now.vscroll == last.vscroll)
        return;
    json_array_append_new(tally->changes, json_pack("{sI si si ss ss}", "frame", (json_int_t)number,
                                                    "width", now.width, "height", now.height,
                                                    "hscroll", HSCROLL_MODE_NAMES[now.hscroll],
                                                    "vscroll", VSCROLL_MODE_NAMES[now.vscroll]));
    tally->last = now;
    Modes *most = &tally->most;
    if (now.width > most->width) most->width = now.width;
    if (now.height > most->height) most->height = now.height;
    if (now.hscroll > most->hscroll) most->hscroll = now.hscroll;
    if (now.vscroll > most->vscroll) most->vscroll = now.vscroll;
}

static void count_dma(Tally *tally, uint32_t number, const Monitor *monitor) {
    json_array_append_new(tally->dma_bytes, json_integer(monitor->dma_bytes));
    if (tally->busiest_room && monitor->dma_bytes <= tally->busiest_bytes) return;
    tally->busiest_frame = number;
    tally->busiest_bytes = monitor->dma_bytes;
    tally->busiest_room = monitor->vblank_bytes;
}

static bool play(Reel *reel, const RomRecord *record, Tally *tally, Job *job) {
    Frame *frame = memory_zeroed(1, sizeof *frame);
    uint32_t played = 0;
    for (; played < reel->count && reel->next(reel, frame, NEED_SCROLL, job); played++) {
        count_modes(tally, reel->first + played, &frame->scroll);
        count_dma(tally, reel->first + played, &record->monitor);
    }
    memory_free(frame);
    return played == reel->count;
}

static json_t *log_report(const RomLog *log) {
    json_t *lines = json_array();
    for (uint32_t k = 0; k < log->count; k++) {
        const LogLine *line = log_line(log, k);
        json_array_append_new(lines, json_pack("{sI so}", "frame", (json_int_t)line->frame, "text",
                                               json_text_string(line->text)));
    }
    return lines;
}

static json_t *address_text(uint32_t address) {
    return json_sprintf("0x%06" PRIX32, address);
}

static json_t *fault_report(const Monitor *monitor) {
    if (!monitor->fault_count) return json_null();
    const Fault *fault = &monitor->faults[0];
    return json_pack("{ss sI so so*}", "code", fault_code(fault->kind), "frame",
                     (json_int_t)fault->frame, "pc", address_text(fault->pc), "address",
                     fault_has_address(fault->kind) ? address_text(fault->address) : NULL);
}

static json_t *budget_report(const Tally *tally) {
    return json_pack("{s{sI sI ss ss sI}}", "dma_bytes", "used", (json_int_t)tally->busiest_bytes,
                     "limit", (json_int_t)tally->busiest_room, "label", "DMA in the worst frame",
                     "unit", "bytes", "frame", (json_int_t)tally->busiest_frame);
}

static json_t *reel_report(Reel *reel, const RomRecord *record, Job *job) {
    Tally tally = {.changes = json_array(), .dma_bytes = json_array()};
    json_t *report = NULL;
    if (play(reel, record, &tally, job))
        report = json_pack(
            "{ss ss sI sI s{si si} s{ss ss sO} so sO so sI so}", "source", "rom", "region",
            reel->pal ? "pal" : "ntsc", "start", (json_int_t)reel->first, "frames",
            (json_int_t)reel->count, "screen", "width", tally.most.width, "height",
            tally.most.height, "modes", "hscroll", HSCROLL_MODE_NAMES[tally.most.hscroll],
            "vscroll", VSCROLL_MODE_NAMES[tally.most.vscroll], "changes", tally.changes, "budget",
            budget_report(&tally), "dma_bytes_per_frame", tally.dma_bytes, "log",
            log_report(&record->log), "log_lines_dropped", (json_int_t)record->log.dropped, "fault",
            fault_report(&record->monitor));
    json_decref(tally.changes);
    json_decref(tally.dma_bytes);
    /* Past the job's memory, jansson leaves out what it cannot allocate. */
    if (job_continues(job)) return report;
    json_decref(report);
    return NULL;
}

json_t *rom_report(Span file, RomOptions options, Job *job) {
    options.record = memory_zeroed(1, sizeof *options.record);
    Reel *reel = rom_open(file, &options, job);
    json_t *report = reel ? reel_report(reel, options.record, job) : NULL;
    if (reel) reel->close(reel);
    memory_free(options.record);
    return report;
}
