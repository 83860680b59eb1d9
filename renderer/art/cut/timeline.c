#include "renderer/art/cut/timeline.h"

#include "renderer/spec/overlay.h"

#include <stdlib.h>
#include <sys/param.h>

static int by_id(const void *id, const void *animation) {
    return (int)*(const uint32_t *)id - (int)((const BlockAnimation *)animation)->id;
}

const BlockAnimation *animation_of_block(const TileMap *map, uint32_t block) {
    const uint32_t id = block & BLOCK_ID_MASK;
    return map->animation_count
               ? bsearch(&id, map->animations, map->animation_count, sizeof *map->animations, by_id)
               : NULL;
}

uint32_t block_on_frame(const BlockAnimation *animation, uint32_t block, uint64_t frame) {
    const Step step = step_on_frame(animation->durations, animation->count, frame);
    return (block & ~BLOCK_ID_MASK) | animation->ids[step.index];
}

Clock *timeline_new(const BlockAnimation *const *animations, size_t count) {
    Clock *clock = memory_zeroed(1, sizeof *clock + ANIMATION_MAX_PICTURES * sizeof(uint32_t));
    clock->timed = true;
    for (uint64_t frame = 0; clock->picture_count < ANIMATION_MAX_PICTURES;) {
        uint32_t duration = UINT32_MAX;
        bool all_start = frame > 0;
        for (size_t k = 0; k < count; k++) {
            const uint32_t *durations = animations[k]->durations;
            const Step step = step_on_frame(durations, animations[k]->count, frame);
            all_start &= step.index == 0 && step.left == durations[0];
            duration = MIN(duration, step.left);
        }
        if (all_start) return clock;
        clock->durations[clock->picture_count++] = duration;
        frame += duration;
    }
    memory_free(clock);
    return NULL;
}
