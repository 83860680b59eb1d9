#include "api/report/report.h"

#include "api/json_text.h"
#include "renderer/encode/table.h"
#include "renderer/rom/load.h"
#include "renderer/rom/warnings.h"
#include "support/memory.h"

#include <inttypes.h>
#include <math.h>

typedef struct {
    int width, height;
    HscrollMode hscroll;
    VscrollMode vscroll;
} Modes;

typedef struct {
    Modes last, most; /* `most`: the largest screen and the finest scrolling */
    json_t *changes, *dma_bytes, *cpu_percent, *lag_frames;
    Load load;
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

static json_t *percent_of(uint64_t part, uint64_t whole) {
    return json_real(round(1000.0 * (double)part / (double)whole) / 10);
}

static bool play_frame(Reel *reel, const RomRecord *record, uint32_t number, Frame *frame,
                       Tally *tally, Job *job) {
    const Load before = tally->load;
    if (!reel->next(reel, frame, NEED_SCROLL, job)) return false;
    count_modes(tally, number, &frame->scroll);
    count_dma(tally, number, &record->monitor);
    json_array_append_new(tally->cpu_percent, percent_of(tally->load.work_ticks - before.work_ticks,
                                                         tally->load.ticks - before.ticks));
    /* The blank before a line of the log still belongs to the boot. */
    if (record->findings.lagged && (number || !record->origin))
        json_array_append_new(tally->lag_frames, json_integer(number));
    return true;
}

static bool play(Reel *reel, const RomRecord *record, Tally *tally, Job *job) {
    Frame *frame = memory_zeroed(1, sizeof *frame);
    uint32_t played = 0;
    reel->observer = &tally->load.observer;
    while (played < reel->count &&
           play_frame(reel, record, reel->first + played, frame, tally, job))
        played++;
    reel->observer = NULL;
    memory_free(frame);
    return played == reel->count;
}

static json_t *log_report(const RomRecord *record) {
    const RomLog *log = &record->log;
    json_t *lines = json_array();
    for (uint32_t k = 0; k < log->count; k++) {
        const LogLine *line = log_line(log, k);
        json_array_append_new(lines, json_pack("{sI so}", "frame",
                                               (json_int_t)record_frame(record, line->frame),
                                               "text", json_text_string(line->text)));
    }
    return lines;
}

static json_t *address_text(uint32_t address) {
    return json_sprintf("0x%06" PRIX32, address);
}

static json_t *fault_report(const RomRecord *record) {
    if (!record->monitor.fault_count) return json_null();
    const Fault *fault = &record->monitor.faults[0];
    return json_pack("{ss sI si so ss* so*}", "code", fault_code(fault->kind), "frame",
                     (json_int_t)record_frame(record, fault->frame), "line", fault->line, "pc",
                     address_text(fault->pc), "function",
                     symbol_name_at(&record->symbols, fault->pc), "address",
                     fault_has_address(fault->kind) ? address_text(fault->address) : NULL);
}

static json_t *findings_report(const RomRecord *record) {
    json_t *list = json_array();
    for (FindingKind kind = 0; kind < FINDING_KINDS; kind++) {
        const Finding *finding = &record->findings.found[kind];
        if (!finding->frames) continue;
        json_array_append_new(
            list, json_pack("{ss sI si so* ss* sI}", "code", finding_code(kind), "frame",
                            (json_int_t)record_frame(record, finding->frame), "line", finding->line,
                            "pc", finding->has_pc ? address_text(finding->pc) : NULL, "function",
                            finding->has_pc ? symbol_name_at(&record->symbols, finding->pc) : NULL,
                            "frames", (json_int_t)finding->frames));
    }
    return list;
}

static json_t *profile_report(const Load *load) {
    json_t *list = json_array();
    Buffer rows = load_profile(load);
    for (size_t at = 0; at < rows.size; at += sizeof(ProfileRow)) {
        const ProfileRow *row = (const ProfileRow *)(rows.data + at);
        if (2000 * row->ticks < load->ticks) break; /* it would show as 0.0 */
        json_array_append_new(list, json_pack("{ss so}", "name", row->name, "percent",
                                              percent_of(row->ticks, load->ticks)));
    }
    buffer_free(&rows);
    return list;
}

static json_t *diagnosis_report(const Tally *tally, const RomRecord *record) {
    return json_pack("{sO sO so so* so sI so}", "cpu_percent_per_frame", tally->cpu_percent,
                     "lag_frames", tally->lag_frames, "findings", findings_report(record),
                     "profile", record->symbols.count ? profile_report(&tally->load) : NULL, "log",
                     log_report(record), "log_lines_dropped", (json_int_t)record->log.dropped,
                     "fault", fault_report(record));
}

static json_t *budget_report(const Tally *tally) {
    return json_pack("{s{sI sI ss ss sI}}", "dma_bytes", "used", (json_int_t)tally->busiest_bytes,
                     "limit", (json_int_t)tally->busiest_room, "label", "DMA in the worst frame",
                     "unit", "bytes", "frame", (json_int_t)tally->busiest_frame);
}

static json_t *reel_report(Reel *reel, const RomRecord *record, Job *job) {
    Tally tally = {.changes = json_array(),
                   .dma_bytes = json_array(),
                   .cpu_percent = json_array(),
                   .lag_frames = json_array(),
                   .load = load_new(&record->symbols)};
    json_t *report = NULL;
    if (play(reel, record, &tally, job)) {
        report = json_pack("{ss ss sI sI sI s{si si} s{ss ss sO} so sO}", "source", "rom", "region",
                           reel->pal ? "pal" : "ntsc", "start", (json_int_t)reel->first, "frames",
                           (json_int_t)reel->count, "origin", (json_int_t)record->origin, "screen",
                           "width", tally.most.width, "height", tally.most.height, "modes",
                           "hscroll", HSCROLL_MODE_NAMES[tally.most.hscroll], "vscroll",
                           VSCROLL_MODE_NAMES[tally.most.vscroll], "changes", tally.changes,
                           "budget", budget_report(&tally), "dma_bytes_per_frame", tally.dma_bytes);
        json_object_update_new(report, diagnosis_report(&tally, record));
    }
    json_decref(tally.changes);
    json_decref(tally.dma_bytes);
    json_decref(tally.cpu_percent);
    json_decref(tally.lag_frames);
    load_free(&tally.load);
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
