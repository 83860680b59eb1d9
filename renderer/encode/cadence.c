#include "renderer/encode/cadence.h"

#include <sys/param.h>

enum {
    GROUP = 6,
    GROUP_CENTISECONDS = 10,
    RING = GROUP + 1, /* a group and the frame after it */
    EVEN_FRAMES = 0x15,
};
_Static_assert((int)GROUP == (int)ALTERNATION_FRAMES, "alternation is sought in each group");

struct Cadence {
    Reel *reel;
    unsigned slow;
    bool shows_all;
    uint32_t played, next;
    /* A ring, and then the reel's first frame, which follows its last as the GIF loops. Showing all
     * needs only one. */
    Frame *frames;
    Frame *judged; /* the same; of a figure, its plain pictures, as a plot's jumps are no flicker */
    uint8_t *shown; /* for each group, a bit for each of its frames */
};

Cadence *cadence_new(Reel *reel, unsigned slow, Job *job) {
    const bool shows_all = reel->pal || slow > 1;
    const size_t groups = reel->count / GROUP + 1, frames = shows_all ? 1 : RING + 1;
    const size_t sets = reel->plain && !shows_all ? 2 : 1;
    if (!job_affords(job, 1, groups + sets * frames * sizeof(Frame))) return NULL;
    Cadence *cadence = memory_zeroed(1, sizeof *cadence);
    *cadence = (Cadence){
        .reel = reel,
        .slow = MAX(slow, 1),
        .shows_all = shows_all,
        .frames = memory_zeroed(sets * frames, sizeof(Frame)),
        .shown = memory_zeroed(groups, 1),
    };
    reel->keeps_frames = true;
    cadence->judged = cadence->frames + (sets - 1) * frames;
    return cadence;
}

void cadence_free(Cadence *cadence) {
    memory_free(cadence->frames);
    memory_free(cadence->shown);
    memory_free(cadence);
}

static size_t slot_of(const Cadence *cadence, uint32_t number) {
    if (cadence->shows_all) return 0;
    return number % cadence->reel->count ? number % RING : RING;
}

static Frame *frame_at(const Cadence *cadence, uint32_t number) {
    return &cadence->judged[slot_of(cadence, number)];
}

static bool play_up_to(Cadence *cadence, uint32_t end, Job *job) {
    Reel *reel = cadence->reel;
    for (; cadence->played < MIN(end, reel->count); cadence->played++) {
        const size_t slot = slot_of(cadence, cadence->played);
        if (cadence->judged != cadence->frames) reel->plain = &cadence->judged[slot];
        if (!reel->next(reel, &cadence->frames[slot], NEED_PICTURE, job)) return false;
    }
    return true;
}

static bool stands_out(const Cadence *cadence, uint32_t number, uint32_t distance) {
    return frame_stands_out(frame_at(cadence, number - distance), frame_at(cadence, number),
                            frame_at(cadence, number + distance));
}

static bool even_frames_hide_something(const Cadence *cadence, uint32_t first, uint32_t count) {
    for (uint32_t k = 1; k < count; k += 2)
        if (stands_out(cadence, first + k, 1)) return true;
    if (count < GROUP) return false;
    const Frame *frames[GROUP];
    for (uint32_t k = 0; k < GROUP; k++) frames[k] = frame_at(cadence, first + k);
    return frames_alternate(frames);
}

/* The frame of a group that is missed least. One near the middle keeps the others nearest to their
 * times, and an odd and an even one by turns give both phases of a flicker equal time. */
static uint32_t spare_frame(const Cadence *cadence, uint32_t first, uint32_t count) {
    static const uint8_t ORDERS[2][GROUP - 1] = {{3, 2, 4, 1, 5}, {2, 3, 4, 1, 5}};
    const uint8_t *order = ORDERS[first / GROUP % 2];
    /* Where all flicker, a flash among them still stands out from its own phase. */
    for (uint32_t distance = 1; distance <= 2; distance++)
        for (const uint8_t *k = order; k < order + GROUP - 1; k++)
            if (*k >= distance && *k + distance <= count &&
                !stands_out(cadence, first + *k, distance))
                return *k;
    return MIN(*order, count - 1);
}

static uint8_t frames_to_show(const Cadence *cadence, uint32_t first) {
    const uint32_t count = MIN(GROUP, cadence->reel->count - first), all = (1U << count) - 1;
    if (!even_frames_hide_something(cadence, first, count)) return EVEN_FRAMES;
    /* Two frames at the end have none to spare, and last a little too long. */
    return (uint8_t)(count == 2 ? all : all & ~(1U << spare_frame(cadence, first, count)));
}

bool cadence_next(Cadence *cadence, ChosenFrame *chosen, Job *job) {
    *chosen = (ChosenFrame){0};
    while (!chosen->frame && cadence->next < cadence->reel->count) {
        const uint32_t number = cadence->next++;
        const bool all = cadence->shows_all;
        uint8_t *shown = &cadence->shown[number / GROUP];
        if (all || number % GROUP == 0) {
            if (!play_up_to(cadence, number + (all ? 1 : RING), job)) return false;
            *shown = all ? UINT8_MAX : frames_to_show(cadence, number);
        }
        if (*shown >> number % GROUP & 1)
            *chosen = (ChosenFrame){&cadence->frames[slot_of(cadence, number)], number};
    }
    return true;
}

uint64_t cadence_centiseconds(const Cadence *cadence, uint32_t number) {
    const uint64_t ticks = (uint64_t)number * cadence->slow;
    if (cadence->shows_all)
        return cadence->reel->pal ? ticks * SHORTEST_DELAY : ticks * GROUP_CENTISECONDS / GROUP;
    const unsigned shown = cadence->shown[number / GROUP];
    if (shown == EVEN_FRAMES || number == cadence->reel->count)
        return (uint64_t)number * GROUP_CENTISECONDS / GROUP;
    const unsigned earlier = (unsigned)__builtin_popcount(shown & ((1U << number % GROUP) - 1));
    return (uint64_t)number / GROUP * GROUP_CENTISECONDS + earlier * SHORTEST_DELAY;
}
