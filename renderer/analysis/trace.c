#include "renderer/analysis/trace.h"

#include "renderer/analysis/recorder.h"
#include "renderer/analysis/transfers.h"

#include <inttypes.h>

enum {
    SAMPLE_TICKS = 113, /* about two instructions */
    /* Free slots of the VDP: the last one before a line's pixels, and the spacing during them. */
    BETWEEN_LINES_TICKS = 352,
    FIRST_COLUMN_TICKS = 948,
    COLUMN_TICKS = 128,
};

static TraceEntry *last_of(const Buffer *list) {
    return list->size ? (TraceEntry *)(list->data + list->size) - 1 : NULL;
}

static int32_t frame_lines(const Trace *trace) {
    return trace->pal ? PAL_LINES : NTSC_LINES;
}

static void add_span(Trace *trace, const TraceEntry *span) {
    TraceEntry *last = last_of(&trace->spans);
    if (last && last->frame == span->frame && last->event.kind == span->event.kind &&
        symbol_at(trace->symbols, last->event.pc) == symbol_at(trace->symbols, span->event.pc))
        last->event.end_tick = span->event.end_tick;
    else
        buffer_append(&trace->spans, span, sizeof *span);
}

static void extend_transfer(Trace *trace, const TraceEntry *part) {
    if (!trace->transfer) return;
    TraceEntry *transfer = (TraceEntry *)(trace->events.data + trace->transfer) - 1;
    transfer->event.end_tick = part->event.end_tick + (int32_t)(part->frame - transfer->frame) *
                                                          frame_lines(trace) * LINE_TICKS;
}

static void see_event(VdpObserver *observer, const Vdp *vdp, const VdpEvent *event) {
    (void)vdp;
    Trace *trace = (Trace *)observer;
    TraceEntry entry = {observer->frame, *event};
    if (event->kind == EVENT_TILE_STORE) entry.event.kind = EVENT_STORE;
    if (event->kind == EVENT_WORK || event->kind == EVENT_WAIT)
        add_span(trace, &entry);
    else if (event->kind == EVENT_DMA_PART)
        extend_transfer(trace, &entry);
    else
        buffer_append(&trace->events, &entry, sizeof entry);
    if (event->kind == EVENT_DMA) trace->transfer = trace->events.size;
}

static bool end_frame(Trace *trace, const FrameScroll *scroll, Job *job) {
    const TraceRaster raster = {trace->observer.frame, scroll->width, scroll->height};
    const size_t frames_before = trace->rasters.size / sizeof raster;
    buffer_append(&trace->rasters, &raster, sizeof raster);
    return (trace->events.size + trace->spans.size) / sizeof(TraceEntry) <= TRACE_MAX_ENTRIES ||
           job_refuse(
               job, NULL,
               "A trace holds at most %d events and spans, and this one passes that in frame "
               "%" PRIu32 ". Ask for at most %zu frames from this start.",
               TRACE_MAX_ENTRIES, raster.frame, frames_before);
}

bool trace_rom(Trace *trace, Reel *reel, const Symbols *symbols, Job *job) {
    const unsigned findings = 1 << EVENT_LAG | 1 << EVENT_SPRITE_DROPPED;
    trace->observer = (VdpObserver){.events = ((1U << EVENT_KINDS) - 1) & ~findings,
                                    .event = see_event,
                                    .sample_ticks = SAMPLE_TICKS};
    trace->symbols = symbols;
    trace->pal = reel->pal;
    reel->observer = &trace->observer;
    Frame *frame = memory_zeroed(1, sizeof *frame);
    bool good = true;
    for (uint32_t k = 0; good && k < reel->count; k++)
        good = reel->next(reel, frame, NEED_SCROLL, job) && end_frame(trace, &frame->scroll, job);
    memory_free(frame);
    reel->observer = NULL;
    return good;
}

/* At the times that the budget reckons with. */
static void add_blocks(Trace *trace, const ScreenSpec *screen, const FrameWrites *writes) {
    int32_t tick = (screen->height - frame_lines(trace)) * LINE_TICKS;
    for (size_t k = 0, chain_end = 0; k < writes->block_count; k++) {
        const BlockWrite *block = &writes->blocks[k];
        const bool starts_chain = k == chain_end;
        if (starts_chain) chain_end += chain_length(block, writes->block_count - k);
        const int32_t start = tick + (int32_t)starting_ticks(starts_chain);
        tick = start + (int32_t)sending_ticks(screen, block->memory, block->count);
        see_event(&trace->observer, NULL,
                  &(VdpEvent){EVENT_DMA, start, tick, .memory = block->memory,
                              .address = block->address, .step = block->step,
                              .transfer = DMA_FROM_BUS, .count = block->count});
    }
}

/* Colours go between two lines. Scroll values go during the line above, once it has used them. */
static void add_lines(Trace *trace, const FrameWrites *writes) {
    int32_t words_before = 0;
    for (size_t k = 0; k < writes->line_count; k++) {
        const LineWrite *write = &writes->lines[k];
        words_before = k && write[-1].line == write->line ? words_before + 1 : 0;
        const int32_t tick = write->line * LINE_TICKS +
                             (write->memory == VDP_CRAM
                                  ? BETWEEN_LINES_TICKS
                                  : FIRST_COLUMN_TICKS + words_before * COLUMN_TICKS - LINE_TICKS);
        see_event(&trace->observer, NULL,
                  &(VdpEvent){EVENT_STORE, tick, tick, .memory = write->memory,
                              .address = write->address, .value = write->word, .count = 1});
    }
}

static bool add_frame(Trace *trace, const Scene *scene, const LoopFrame *frame, Job *job) {
    trace->observer.frame = frame->number;
    add_blocks(trace, &scene_facts(scene)->spec->screen, &frame->writes);
    add_lines(trace, &frame->writes);
    return end_frame(trace, frame->scroll, job);
}

/* Adds the frames that follow `first`, or only `first` itself as the loop comes back to it. */
static bool add_loop(Trace *trace, const Scene *scene, uint32_t first, uint32_t count,
                     bool only_restart, Job *job) {
    Recorder *recorder = recorder_new(scene, first, count, job);
    bool good = recorder != NULL;
    for (uint32_t k = !only_restart; good && k < count; k++) {
        const LoopFrame *frame = recorder_next(recorder, NULL, job);
        good = frame && (frame->restart != only_restart || add_frame(trace, scene, frame, job));
    }
    recorder_free(recorder);
    return good;
}

/* A frame's writes are what it changes of the one before, and frame 0 follows the last. */
bool trace_scene(Trace *trace, const Scene *scene, Job *job) {
    const SceneFacts *facts = scene_facts(scene);
    const uint32_t before = facts->first ? facts->first - 1 : 0;
    const uint32_t lap = facts->length < job->limits->frames ? facts->length : job->limits->frames;
    trace->pal = facts->spec->screen.region == TV_PAL;
    return (facts->first || add_loop(trace, scene, 0, lap, true, job)) &&
           add_loop(trace, scene, before, facts->first + facts->count - before, false, job);
}

void trace_free(Trace *trace) {
    buffer_free(&trace->rasters);
    buffer_free(&trace->events);
    buffer_free(&trace->spans);
}
