/* How the VDP tells what it did, and what it could not. It costs nothing while Vdp.observer is
 * NULL. An observer never changes what is drawn. */
#pragma once

#include "vdpmodel/vdp/event.h"

/* What the sprite table asks of a line, before the limits take their share. */
typedef struct {
    unsigned line;
    unsigned sprites, pixels;
    unsigned sprite_limit, pixel_limit;
} SpriteDemand;

typedef enum {
    /* In column mode, the partial column at the left edge shows with the wrong vscroll. */
    GLITCH_LEFT_COLUMN,
    /* The partial column right of a window shows the cells of the next column. */
    GLITCH_WINDOW_EDGE,
    GLITCH_KINDS,
} GlitchKind;

/* What a line was made of. Where the display is off, both pointers are NULL. */
typedef struct {
    unsigned line;
    const struct Layers *layers;
    const SpriteLine *sprites;
} DrawnLine;

/* Each function may be NULL. */
typedef struct VdpObserver {
    uint32_t frame; /* whoever runs the VDP keeps it, for the functions to read */
    /* For line 0, and for each line whose sprites are not those of the line above. */
    void (*sprites)(struct VdpObserver *observer, const SpriteDemand *demand);
    /* For the first line, of those drawn at once, where a glitch changes what the planes show.
     * It takes NEED_SCROLL or more. */
    void (*glitch)(struct VdpObserver *observer, GlitchKind kind, ScrollPlane plane, unsigned line);
    /* For each line of the screen as it is drawn, with the VDP as that line saw it. A line that is
     * taken back comes again. It takes NEED_PICTURE and a view that is not a whole plane. */
    void (*line)(struct VdpObserver *observer, const Vdp *vdp, const DrawnLine *drawn);
    /* For pixels `first` up to `end` of that line, where the backdrop then covers them. */
    void (*blanked)(struct VdpObserver *observer, unsigned line, unsigned first, unsigned end);

    unsigned events; /* a bit for each EventKind that `event` is to hear of */
    void (*event)(struct VdpObserver *observer, const Vdp *vdp, const VdpEvent *event);
    unsigned sample_ticks;    /* how finely EVENT_WORK and EVENT_WAIT are to be told apart */
    struct VdpObserver *next; /* another that hears events, and nothing else; may be NULL */
} VdpObserver;

/* Between frames. NULL ends it. */
void vdp_observe(Vdp *vdp, VdpObserver *observer);

static inline bool vdp_hears(const Vdp *vdp, EventKind kind) {
    return vdp->heard_events >> kind & 1;
}

void vdp_tell(const Vdp *vdp, const VdpEvent *event);

static inline bool vdp_observes_lines(const Vdp *vdp) {
    return vdp->observer && vdp->observer->line;
}

/* For the VDP's own use: reports the glitches on lines `first` up to `end`. */
void vdp_observe_glitches(Vdp *vdp, unsigned first, unsigned end);
