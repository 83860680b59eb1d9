/* Keeps the events of a run of frames, for `.trace.json`. */
#pragma once

#include "renderer/rom/symbols.h"
#include "renderer/scene/scene.h"
#include "vdpmodel/vdp/observer.h"

/* Of events and spans together. No single frame has as many. */
enum { TRACE_MAX_ENTRIES = 100000 };

typedef struct {
    uint32_t frame;
    VdpEvent event; /* an EVENT_DMA ends where its last part did */
} TraceEntry;

typedef struct {
    uint32_t frame;
    uint16_t width, height;
} TraceRaster;

typedef struct {
    VdpObserver observer;
    const Symbols *symbols; /* NULL for a spec, which has no code */
    bool pal;
    Buffer rasters;       /* of TraceRaster */
    Buffer events, spans; /* of TraceEntry; a span is work in one function, or a wait */
    size_t transfer;      /* where in `events` the last EVENT_DMA ends, or 0 */
} Trace;

/* Each fills in a zeroed trace, which is to be freed whether or not it succeeds. */
bool trace_rom(Trace *trace, Reel *reel, const Symbols *symbols, Job *job);
bool trace_scene(Trace *trace, const Scene *scene, Job *job);
void trace_free(Trace *trace);
