/* A trace is printed straight to text, one event a line, which suits grep and diff, and takes a
 * tenth of the memory of a tree. Names are a Symbol's, which need no escapes. */
#include "api/report/report.h"

#include "api/json_text.h"
#include "renderer/analysis/trace.h"
#include "vdpmodel/console/beam.h"

#include <inttypes.h>

static const char *const MEMORIES[] = {
    [VDP_VRAM] = "vram", [VDP_CRAM] = "cram", [VDP_VSRAM] = "vsram"};

static const char *kind_name(const VdpEvent *event) {
    static const char *const NAMES[EVENT_KINDS] = {
        [EVENT_REGISTER] = "register", [EVENT_DMA] = "dma",   [EVENT_HINT] = "hint",
        [EVENT_VINT] = "vint",         [EVENT_WORK] = "work", [EVENT_WAIT] = "wait"};
    return event->kind == EVENT_STORE ? MEMORIES[event->memory] : NAMES[event->kind];
}

static void print_address(const Trace *trace, const char *key, const char *name_key,
                          uint32_t address, Buffer *out) {
    if (!trace->symbols) return;
    const char *name = symbol_name_at(trace->symbols, address);
    buffer_printf(out, ", \"%s\": \"0x%06" PRIX32 "\"", key, address);
    if (name) buffer_printf(out, ", \"%s\": \"%s\"", name_key, name);
}

static void print_end(const VdpEvent *event, Buffer *out) {
    buffer_printf(out, ", \"end_line\": %d, \"end_tick\": %u", event_line(event->end_tick),
                  event_ticks_across(event->end_tick));
}

static void print_transfer(const Trace *trace, const VdpEvent *event, Buffer *out) {
    static const char *const MODES[] = {
        [DMA_FROM_BUS] = "send", [DMA_FILL] = "fill", [DMA_COPY] = "copy"};
    buffer_printf(out,
                  ", \"mode\": \"%s\", \"memory\": \"%s\", \"address\": %u, \"step\": %u, "
                  "\"bytes\": %" PRIu32,
                  MODES[event->transfer], MEMORIES[event->memory], event->address, event->step,
                  event_bytes(event));
    if (event->transfer == DMA_FROM_BUS)
        print_address(trace, "source", "source_name", event->source, out);
    else if (event->transfer == DMA_COPY)
        buffer_printf(out, ", \"from\": %" PRIu32, event->source);
    else
        buffer_printf(out, ", \"value\": %u", event->value);
    print_end(event, out);
}

static void print_entry(const Trace *trace, const TraceEntry *entry, Buffer *out) {
    const VdpEvent *event = &entry->event;
    buffer_printf(out, "{\"frame\": %" PRIu32 ", \"line\": %d, \"tick\": %u, \"kind\": \"%s\"",
                  entry->frame, event_line(event->tick), event_ticks_across(event->tick),
                  kind_name(event));
    print_address(trace, "pc", "function", event->pc, out);
    if (!trace->symbols) buffer_printf(out, ", \"pc\": null");
    if (event->kind == EVENT_REGISTER || event->kind == EVENT_STORE)
        buffer_printf(out, ", \"%s\": %u, \"value\": %u",
                      event->kind == EVENT_STORE ? "address" : "register", event->address,
                      event->value);
    if (event->kind == EVENT_DMA) print_transfer(trace, event, out);
    if (event->kind == EVENT_WORK || event->kind == EVENT_WAIT) print_end(event, out);
    buffer_append(out, "}", 1);
}

static void print_entries(const Trace *trace, const char *key, const Buffer *list, Buffer *out) {
    buffer_printf(out, ",\n  \"%s\": [", key);
    for (size_t at = 0; at < list->size; at += sizeof(TraceEntry)) {
        buffer_printf(out, "%s\n    ", at ? "," : "");
        print_entry(trace, (const TraceEntry *)(list->data + at), out);
    }
    buffer_printf(out, "%s]", list->size ? "\n  " : "");
}

static json_t *rasters_report(const Trace *trace) {
    json_t *list = json_array();
    for (size_t at = 0; at < trace->rasters.size; at += sizeof(TraceRaster)) {
        const TraceRaster *raster = (const TraceRaster *)(trace->rasters.data + at);
        json_array_append_new(
            list, json_pack("{sI si si si}", "frame", (json_int_t)raster->frame, "first_line",
                            raster->height - (trace->pal ? PAL_LINES : NTSC_LINES), "width",
                            raster->width, "height", raster->height));
    }
    return list;
}

static bool print_trace(const Trace *trace, Buffer *out, Job *job) {
    static const char END[] = "\n}\n";
    const TraceRaster *first = (const TraceRaster *)trace->rasters.data;
    json_t *head =
        json_pack("{so ss ss sI sI si si so}", "warnings", warnings_report(job), "source",
                  trace->symbols ? "rom" : "spec", "region", trace->pal ? "pal" : "ntsc", "start",
                  (json_int_t)first->frame, "frames",
                  (json_int_t)(trace->rasters.size / sizeof *first), "line_ticks", LINE_TICKS,
                  "first_pixel_tick", FIRST_PIXEL_TICKS, "rasters", rasters_report(trace));
    json_text_append(out, head);
    if (!job_continues(job)) return false;
    out->size -= sizeof END - 1;
    print_entries(trace, "events", &trace->events, out);
    print_entries(trace, "cpu", &trace->spans, out);
    buffer_append(out, END, sizeof END - 1);
    return true;
}

bool write_rom_trace(Span file, RomOptions options, Buffer *out, Job *job) {
    options.record = memory_zeroed(1, sizeof *options.record);
    Trace trace = {0};
    Reel *reel = rom_open(file, &options, job);
    const bool written = reel && trace_rom(&trace, reel, &options.record->symbols, job) &&
                         print_trace(&trace, out, job);
    if (reel) reel->close(reel);
    trace_free(&trace);
    memory_free(options.record);
    return written;
}

bool write_scene_trace(const Scene *scene, Buffer *out, Job *job) {
    Trace trace = {0};
    const bool written = trace_scene(&trace, scene, job) && print_trace(&trace, out, job);
    trace_free(&trace);
    return written;
}
