#include "renderer/scene/parts.h"

#include "vdpmodel/vdp/observer.h"

/* Tables need no art, so without it the scroller plays alone. */
typedef struct {
    Reel reel;
    const Scene *scene;
    View view;
    uint32_t played;
    ScenePlayer *player;
    Vdp *vdp;
    Scroller *scroller, own_scroller;
    WritesListener *listener;
} SceneReel;

static bool play(SceneReel *self, Frame *frame, bool draw, Job *job) {
    const uint32_t number = self->played++;
    /* Only a whole plane or an observer shows what earlier frames left off screen. */
    if (!self->player || (!draw && self->view < VIEW_PLANE_A && !self->reel.observer)) {
        self->listener = NULL;
        return scroller_next(self->scroller, job);
    }
    const FrameWrites *writes = scene_player_next(self->player, job);
    if (!writes) return false;
    if (self->listener) self->listener->hear(self->listener, number, writes);
    vdp_observe(self->vdp, draw ? self->reel.observer : NULL);
    frame_writes_play_blank(writes, self->vdp);
    frame_writes_play_lines(writes, self->vdp, frame, draw ? NEED_PICTURE : NEED_NOTHING,
                            self->view);
    return true;
}

static bool next_frame(Reel *reel, Frame *frame, FrameNeed need, Job *job) {
    SceneReel *self = (SceneReel *)reel;
    while (self->played < reel->first)
        if (!play(self, NULL, false, job)) return false;
    if (!play(self, frame, need == NEED_PICTURE, job)) return false;
    /* The VDP would say the same, less the top bits that VSRAM drops. */
    const SceneFacts *facts = &self->scene->facts;
    if (need != NEED_NOTHING)
        scroller_describe(self->scroller, facts->hscroll_mode, facts->vscroll_mode, &frame->scroll);
    return true;
}

static void close_reel(Reel *reel) {
    SceneReel *self = (SceneReel *)reel;
    scene_player_free(self->player);
    scroller_free(&self->own_scroller);
    memory_free(self->vdp);
    memory_free(self);
}

Reel *scene_reel(const Scene *scene, View view) {
    const SceneFacts *facts = &scene->facts;
    SceneReel *self = memory_zeroed(1, sizeof *self);
    self->reel = (Reel){facts->first, facts->count, facts->spec->screen.region == TV_PAL,
                        next_frame, close_reel};
    self->scene = scene;
    self->view = view;
    if (!facts->setup) {
        self->scroller = &self->own_scroller;
        scene_start_scroller(scene, self->scroller);
        return &self->reel;
    }
    self->player = scene_player_new(scene);
    self->scroller = scene_player_scroller(self->player);
    self->vdp = memory_zeroed(1, sizeof *self->vdp);
    *self->vdp = *facts->setup;
    return &self->reel;
}

void scene_reel_tell(Reel *reel, WritesListener *listener) {
    ((SceneReel *)reel)->listener = listener;
}
