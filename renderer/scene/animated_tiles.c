#include "renderer/scene/animated_tiles.h"

#include "renderer/scene/vram.h"
#include "renderer/spec/overlay.h"

static void time_by_spec(TileAnimation *animation, const AnimationSpec *spec, Arena *arena) {
    animation->pointer = spec->pointer;
    if (spec->shift.pointer || spec->frame.pointer) {
        animation->value = spec->shift.pointer ? &spec->shift : &spec->frame;
        return;
    }
    uint32_t *durations = arena_zeroed(arena, animation->picture_count, sizeof *durations);
    for (uint32_t k = 0; k < animation->picture_count; k++) durations[k] = (uint32_t)spec->hold;
    animation->durations = durations;
}

const TileAnimation *tile_animations_list(const ArtList *art_list, const Art *art, Arena *arena) {
    TileAnimation *list = arena_zeroed(arena, art->animation_count, sizeof *list);
    for (size_t k = 0; k < art->animation_count; k++) {
        const ArtAnimation *own = &art->animations[k];
        list[k] = (TileAnimation){FIRST_ANIMATED_SLOT + own->first_tile - art->still_tiles,
                                  own->tile_count, own->picture_count, own->tiles,
                                  .durations = own->durations};
        if (own->durations) continue;
        const PlaneSpec *plane = art_list->pieces[own->piece].overlays;
        time_by_spec(&list[k], &plane->animations.items[own->index], arena);
    }
    return list;
}

bool tile_animation_picture(const TileAnimation *animation, const Scope *time, uint32_t *picture,
                            Job *job) {
    const uint32_t count = animation->picture_count;
    if (!animation->value) {
        *picture = step_on_frame(animation->durations, count, (uint64_t)time->t).index;
        return true;
    }
    double value = 0;
    if (!value_at(animation->value, time, &value, job)) return false;
    *picture = (uint32_t)modulo((int32_t)fmod(whole_pixels(value), count), (int32_t)count);
    return true;
}

bool tile_animations_write(const SceneFacts *facts, const Scope *time, uint32_t *held,
                           WriteList *writes, Job *job) {
    for (size_t k = 0; k < facts->animation_count; k++) {
        const TileAnimation *animation = &facts->animations[k];
        uint32_t picture = 0;
        if (!tile_animation_picture(animation, time, &picture, job)) return false;
        if (held[k] == picture + 1) continue;
        held[k] = picture + 1;
        const size_t count = animation->tile_count;
        uint16_t *words =
            write_list_block(writes, (BlockWrite){WRITE_TILES, VDP_VRAM,
                                                  (uint16_t)(animation->first_slot * TILE_BYTES), 2,
                                                  (uint16_t)(count * TILE_WORDS)});
        for (size_t tile = 0; tile < count; tile++)
            tile_words(&animation->tiles[picture * count + tile], words + tile * TILE_WORDS);
    }
    return true;
}
