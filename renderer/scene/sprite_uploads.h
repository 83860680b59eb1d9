/* Sprites whose pictures do not all fit VRAM. Each sheet gets slots for as many as it shows at
 * once, and a picture is sent to one when its turn comes. */
#pragma once

#include "renderer/scene/scroller.h"
#include "renderer/scene/sprites.h"
#include "renderer/scene/write_list.h"

typedef struct {
    size_t owner;   /* as its pictures' */
    uint32_t first; /* among the sprites' tiles */
} UploadSlot;

/* A zeroed UploadPlan uploads nothing. */
typedef struct {
    LIST_OF(UploadSlot) slots;
    SpritePicture *const *shown; /* each frame's distinct pictures, one frame after another */
    const size_t *starts;        /* where each frame's begin, and where the last one's end */
    uint32_t frames;
} UploadPlan;

/* Plays `frames` of a fresh scroller, and lays the set's tiles out anew: in `room` tiles, or else
 * in as few as can be. */
bool uploads_plan(UploadPlan *plan, SceneSprites *set, Scroller *scroller, uint32_t frames,
                  size_t room, Arena *arena, Job *job);

/* What one slot holds. */
typedef struct {
    const SpritePicture *picture;
    uint32_t loaded; /* how many of its tiles */
} Upload;

/* Adds the tiles that the frame needs, and makes the table's entries name their slots in VRAM.
 * `uploads` has one for each of the plan's slots, and starts zeroed. */
void uploads_write(const UploadPlan *plan, const SceneSprites *set, uint32_t frame, Upload *uploads,
                   SpriteTable *table, WriteList *writes);
