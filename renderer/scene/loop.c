#include "renderer/scene/loop.h"

#include "renderer/scene/animated_tiles.h"
#include "renderer/scene/palette.h"
#include "renderer/scene/sprite_motion.h"
#include "support/random.h"
#include "support/vector.h"

#include <stdlib.h>
#include <sys/param.h>

/* A slow drift looks like a short loop at first, so a loop must hold at least this long. */
enum { LEAST_FRAMES_CHECKED = 600 };

typedef struct {
    const ArtList *art_list;
    Repeats repeats[SCROLL_PLANES];
    const TileAnimation *animations;
    size_t animation_count;
    uint32_t **alike; /* for each one's pictures, a number that equal ones share */
    uint64_t *looks;  /* a hash of what each frame shows */
    Pose pose;
    uint32_t weights[SPAN_MAX]; /* at random, for hashing a track */
} Search;

static void mix(uint64_t *hash, int64_t value) {
    *hash = random_mix(*hash + (uint64_t)value + 1);
}

/* Along x, by the row of the art that the line shows. */
static int32_t line_period(const Repeats *repeats, const World *world, int32_t row) {
    const int32_t height = repeats->period[AXIS_Y];
    if (row >= 0 && row < height) return repeats->by_row[row];
    return world->beyond[AXIS_Y] == BEYOND_REPEAT ? repeats->by_row[modulo(row, height)] : 1;
}

/* Doubles divide these exactly enough, and in vectors. */
VECTORISED static void wrap(int32_t *restrict to, const Track *track, const int32_t *periods) {
    for (size_t k = 0; k < track->count; k++) {
        const int32_t rest =
            track->at[k] - (int32_t)((double)track->at[k] / periods[k]) * periods[k];
        to[k] = rest < 0 ? rest + periods[k] : rest;
    }
}

VECTORISED static uint64_t weighted_sum(const int32_t *values, const uint32_t *weights,
                                        size_t count) {
    uint64_t sum = 0;
    for (size_t k = 0; k < count; k++) sum += (uint64_t)(uint32_t)values[k] * weights[k];
    return sum;
}

static void mix_track(uint64_t *hash, const Search *search, ScrollPlane plane, Axis axis) {
    const World *world = &search->art_list->worlds[plane];
    /* A chart never repeats; it starts again. */
    if (world->beyond[axis] == BEYOND_MORE) return;
    const Pose *pose = &search->pose;
    const Repeats *repeats = &search->repeats[plane];
    const Track *track = &pose->tracks[plane][axis], *down = &pose->tracks[plane][AXIS_Y];
    const bool wraps = world->beyond[axis] == BEYOND_REPEAT;
    const bool by_row = axis == AXIS_X && repeats->by_row && !pose->by_columns;
    int32_t period = repeats->period[axis];
    /* Scroll columns slide with hscroll's low four bits, so those must repeat too. */
    while (axis == AXIS_X && pose->by_columns && period % 16) period *= 2;

    Track periods, shown;
    if (wraps) {
        track_fill(&periods, track->count, period);
        for (uint32_t k = 0; by_row && k < track->count; k++)
            periods.at[k] = line_period(repeats, world, (int32_t)k + down->at[k]);
        wrap(shown.at, track, periods.at);
    }
    mix(hash, (int64_t)weighted_sum(wraps ? shown.at : track->at, search->weights, track->count));
}

static void mix_bands(uint64_t *hash, const Search *search, ScrollPlane plane) {
    const Beyond beyond = search->art_list->worlds[plane].beyond[AXIS_Y];
    if (beyond == BEYOND_MORE) return;
    const Track *top = &search->pose.tracks[plane][AXIS_Y];
    const ColumnBands *bands = &search->pose.bands[plane];
    const int32_t period = search->repeats[plane].period[AXIS_Y];
    const int32_t *above = top->at;
    for (const ColumnBand *band = bands->items; band < bands->items + bands->count; band++) {
        for (uint32_t column = 0; column < top->count; column++) {
            int32_t step = band->at[column] - above[column];
            if (beyond == BEYOND_REPEAT) step = modulo(step, period);
            if (!step) continue;
            mix(hash, (int64_t)band->line << 8 | column);
            mix(hash, step);
        }
        above = band->at;
    }
}

static bool mix_sprites(uint64_t *hash, const MotionPlan *plan, const Search *search, Job *job) {
    const Spec *spec = plan->spec;
    for (size_t k = 0; k < spec->sprites.count; k++) {
        SpriteCopies copies;
        if (!sprite_copies(&spec->sprites.items[k], &search->art_list->sheets[k], plan,
                           &search->pose, &copies, job))
            return false;
        /* Added up, so that copies which have traded places look the same. */
        uint64_t sum = 0;
        for (const SpriteCopy *copy = copies.items; copy < copies.items + copies.count; copy++) {
            uint64_t one = copy->picture;
            mix(&one, (int64_t)copy->height << 16 | copy->crest);
            for (Axis axis = AXIS_X; axis < AXES; axis++)
                mix(&one, 2 * copy->at[axis] + copy->flip[axis]);
            sum += one;
        }
        mix(hash, (int64_t)sum);
    }
    return true;
}

static bool next_look(Search *search, Motion *motion, uint64_t *hash, Job *job) {
    const Spec *spec = motion->plan->spec;
    const Pose *pose = &search->pose;
    if (!motion_next(motion, &search->pose, job)) return false;
    *hash = 0;
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++) {
        for (Axis axis = AXIS_X; axis < AXES; axis++) mix_track(hash, search, plane, axis);
        mix_bands(hash, search, plane);
    }
    for (size_t k = 0; k < spec->palette.count; k++) {
        PalettePhase phase;
        if (!palette_phase(&spec->palette.items[k], &pose->time, &phase, job)) return false;
        const int32_t parts[] = {phase.step, phase.first, phase.end, phase.before, phase.size};
        for (size_t part = 0; part < COUNT_OF(parts); part++) mix(hash, parts[part]);
    }
    for (size_t k = 0; k < search->animation_count; k++) {
        uint32_t picture = 0;
        if (!tile_animation_picture(&search->animations[k], &pose->time, &picture, job))
            return false;
        mix(hash, search->alike[k][picture]);
    }
    return mix_sprites(hash, motion->plan, search, job);
}

/* `first_lap` has just played frame `length`, which looked like frame 0. */
static bool check_laps(Search *search, const Motion *first_lap, uint32_t length, bool *holds,
                       Job *job) {
    Motion motion = motion_copy(first_lap);
    motion.lap = length;
    bool played = true;
    *holds = true;
    for (uint32_t frame = 1; played && *holds && frame < MAX(length, LEAST_FRAMES_CHECKED);
         frame++) {
        uint64_t look = 0;
        played = next_look(search, &motion, &look, job);
        *holds = look == search->looks[frame % length];
    }
    motion_free(&motion);
    return played;
}

static double least_length(const MotionPlan *plan) {
    double least = fmax(ceil(plan->spec->last_keyframe), 1);
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++)
        if (plan->lanes[plane]) least = fmax(least, lanes_last_frame(plan->lanes[plane]) + 1.0);
    return least;
}

/* The ruler stands in for art that is not there, so only its size counts. */
static bool may_repeat_within(const Spec *spec, const ArtList *art_list, ScrollPlane plane) {
    const Beyond *beyond = art_list->worlds[plane].beyond;
    return spec->planes[plane].source != SOURCE_RULER &&
           (beyond[AXIS_X] == BEYOND_REPEAT || beyond[AXIS_Y] == BEYOND_REPEAT);
}

bool loop_needs_art(const Spec *spec, const ArtList *art_list) {
    for (const PlaneSpec *plane = spec->planes; plane < spec->planes + ALL_PLANES; plane++)
        if (plane->animations.count || plane->tilemap.map.animation_count) return true;
    return may_repeat_within(spec, art_list, PLANE_A) || may_repeat_within(spec, art_list, PLANE_B);
}

static bool find_repeats(Search *search, const Spec *spec, const Art *art, Arena *arena, Job *job) {
    const ArtList *art_list = search->art_list;
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++) {
        search->repeats[plane] = repeats_of_size(&art_list->worlds[plane]);
        if (art && may_repeat_within(spec, art_list, plane) &&
            !repeats_find(&search->repeats[plane], &art_list->worlds[plane], art,
                          &art->grids[art_list->piece_of[plane]], arena, job))
            return false;
    }
    return true;
}

static void list_animations(Search *search, const Art *art, Arena *arena) {
    search->animations = tile_animations_list(search->art_list, art, arena);
    search->animation_count = art->animation_count;
    search->alike = arena_zeroed(arena, art->animation_count, sizeof *search->alike);
    for (size_t k = 0; k < art->animation_count; k++) {
        const TileAnimation *animation = &search->animations[k];
        const size_t tiles = animation->tile_count;
        search->alike[k] = arena_zeroed(arena, animation->picture_count, sizeof(uint32_t));
        Catalog pictures = {0};
        for (size_t picture = 0; picture < animation->picture_count; picture++)
            search->alike[k][picture] =
                catalog_add(&pictures, animation->tiles + picture * tiles, tiles * sizeof(Tile));
        catalog_free(&pictures);
    }
}

bool loop_length(const MotionPlan *plan, const ArtList *art_list, const Art *art, uint32_t *length,
                 Job *job) {
    const uint64_t longest = (uint64_t)job->limits->last_frame + 1;
    const double least = least_length(plan);
    Search search = {.art_list = art_list};
    for (size_t k = 0; k < SPAN_MAX; k++) search.weights[k] = (uint32_t)random_mix(k + 1) | 1;
    Arena arena = {0};
    if (art) list_animations(&search, art, &arena);
    Buffer looks = {0};
    Motion motion = motion_start(plan, 0);
    bool played = find_repeats(&search, plan->spec, art, &arena, job), found = false;
    for (uint64_t frame = 0; played && !found && frame <= longest; frame++) {
        buffer_extend(&looks, sizeof *search.looks);
        search.looks = (uint64_t *)looks.data;
        played = next_look(&search, &motion, &search.looks[frame], job);
        *length = (uint32_t)frame;
        if (played && frame > 0 && *length >= least && search.looks[frame] == search.looks[0])
            played = check_laps(&search, &motion, *length, &found, job);
    }
    motion_free(&motion);
    buffer_free(&looks);
    arena_free(&arena);
    return played &&
           (found ||
            job_refuse(job, "/frames",
                       "This does not repeat within %u frames. Give a number of frames, or "
                       "choose speeds that divide the art's size, periods that divide one "
                       "another, and keyframes that end where they began.",
                       job->limits->last_frame));
}
