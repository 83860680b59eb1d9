#include "renderer/inspect/sample.h"

#include "vdpmodel/vdp/sprites.h"

#include <string.h>

static unsigned line_of(const Sample *sample, unsigned height) {
    return sample->line == LAST_LINE ? height - 1 : sample->line;
}

static void see_line(VdpObserver *observer, const Vdp *vdp, const DrawnLine *drawn) {
    Sample *sample = (Sample *)observer;
    vdp_probe_fronts(vdp, drawn, sample->fronts[drawn->line]);
    bool *lost = sample->lost[drawn->line];
    memset(lost, false, sizeof *sample->lost);
    for (unsigned k = 0; drawn->sprites && k < vdp->sprites.count; k++) {
        const Sprite *sprite = &vdp->sprites.linked[k];
        lost[sprite->entry] =
            vdp_sprite_fate(vdp, sprite, drawn->sprites, drawn->line) >= SPRITE_CUT;
    }
    if (drawn->line != line_of(sample, vdp->scan.height)) return;
    sample->vdp = *vdp;
    vdp_observe(&sample->vdp, NULL);
    sample->displayed = drawn->layers != NULL;
    sample->sprites = drawn->sprites ? *drawn->sprites : (SpriteLine){0};
}

static void see_blanked(VdpObserver *observer, unsigned line, unsigned first, unsigned end) {
    memset(((Sample *)observer)->fronts[line] + first, FRONT_BACKDROP, end - first);
}

Sample *sample_new(Reel *reel, unsigned line) {
    Sample *sample = memory_zeroed(1, sizeof *sample);
    sample->observer = (VdpObserver){.line = see_line, .blanked = see_blanked};
    sample->line = line;
    reel->observer = &sample->observer;
    return sample;
}

bool sample_next(Sample *sample, Reel *reel, Frame *frame, Job *job) {
    if (!reel->next(reel, frame, NEED_PICTURE, job)) return false;
    const unsigned line = line_of(sample, frame->height);
    if (line >= frame->height)
        return job_refuse(job, NULL, "There is no line %u. This screen's lines are 0 to %d.", line,
                          frame->height - 1);
    /* A colour can still change between a line's drawing and its first pixel. */
    memcpy(sample->vdp.cram, frame->palettes[frame->palette_of_line[line]],
           sizeof sample->vdp.cram);
    /* With the display off, the VDP has not followed the sprites' links. */
    if (!sample->displayed) {
        sample->vdp.sprites.count = 0;
        vdp_scan_sprites(&sample->vdp, line);
    }
    return true;
}
