#include "renderer/analysis/glitches.h"

#include <inttypes.h>

static void see_sprites(VdpObserver *observer, const SpriteDemand *demand) {
    Glitches *glitches = (Glitches *)observer;
    glitches->sprites.limit = demand->sprite_limit;
    glitches->sprite_pixels.limit = demand->pixel_limit;
    peak_raise(&glitches->sprites, demand->sprites, observer->frame, (int32_t)demand->line);
    peak_raise(&glitches->sprite_pixels, demand->pixels, observer->frame, (int32_t)demand->line);
}

/* A loop's first frame comes last. */
static void see_glitch(VdpObserver *observer, GlitchKind kind, ScrollPlane plane, unsigned line) {
    Sighting *kept = &((Glitches *)observer)->sightings[kind];
    if (kept->frame == NOWHERE || (int32_t)observer->frame < kept->frame)
        *kept = (Sighting){(int32_t)observer->frame, (int32_t)line, plane};
}

Glitches glitches_new(void) {
    const Sighting none = {NOWHERE, NOWHERE, PLANE_A};
    return (Glitches){{.sprites = see_sprites, .glitch = see_glitch},
                      peak_within(0),
                      peak_within(0),
                      {none, none}};
}

static void warn_of_sprites(const Peak *peak, const char *what, Job *job) {
    if (peak->used <= peak->limit) return;
    job_warn(job, "sprites-dropped",
             "On frame %" PRId32 ", line %" PRId32 " has %" PRIu32 " %s, and a console draws the "
             "first %" PRIu32 ". Spread the sprites over more lines.",
             peak->frame, peak->line, peak->used, what, peak->limit);
}

void glitches_warn(const Glitches *glitches, Job *job) {
    warn_of_sprites(&glitches->sprites, "sprites", job);
    warn_of_sprites(&glitches->sprite_pixels, "pixels of sprites", job);
    const Sighting *left = &glitches->sightings[GLITCH_LEFT_COLUMN],
                   *window = &glitches->sightings[GLITCH_WINDOW_EDGE];
    if (left->frame != NOWHERE)
        job_warn(job, "left-column-glitch",
                 "On frame %" PRId32 ", line %" PRId32 ", the first pixels of plane %c have the "
                 "wrong vscroll: with column scroll, a console has no value for the partial column "
                 "at the left edge. Keep the plane's hscroll a multiple of 16, or cover the left "
                 "16 pixels.",
                 left->frame, left->line, "AB"[left->plane]);
    if (window->frame != NOWHERE)
        job_warn(job, "window-glitch",
                 "On frame %" PRId32 ", line %" PRId32 ", the first pixels of plane A after the "
                 "window show what belongs 16 pixels further right. Keep plane A's hscroll a "
                 "multiple of 16, or put the window on another edge.",
                 window->frame, window->line);
}
