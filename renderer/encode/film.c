#include "renderer/encode/film.h"

#include "renderer/support/memory.h"

/* The first still is the last of the task before. */
typedef struct {
    Still stills[1 + FILM_MAX_BATCH];
} Batch;

typedef struct {
    const Film *film;
    size_t shots;
    Frame *frame;
    Extent extent; /* of an animation so far */
    Still first, latest;
    Batch *batches[PIPELINE_WORKERS];
    Patch *patches[PIPELINE_SLOTS];
} Showing;

static size_t shots_in(const Showing *showing, Task task) {
    const size_t batch = showing->film->batch, left = showing->shots - task.number * batch;
    return left < batch ? left : batch;
}

static bool play_shot(Showing *showing, size_t number, Still *still, Job *job) {
    const Film *film = showing->film;
    Reel *reel = film->reel;
    if (!reel->next(reel, showing->frame, NEED_PICTURE, job)) return false;
    still_of_frame(still, showing->frame, film->shared);
    if (film->shared) {
        Extent *extent = &showing->extent;
        if (still->extent.width > extent->width) extent->width = still->extent.width;
        if (still->extent.height > extent->height) extent->height = still->extent.height;
        still_enlarge(still, *extent, film->shared);
        if (number == 0) still_copy(&showing->first, still);
    }
    const size_t shown = number * film->stride;
    for (size_t frame = shown + 1; frame < shown + film->stride && frame < film->count; frame++)
        if (!reel->next(reel, NULL, NEED_NOTHING, job)) return false;
    return true;
}

static bool take(void *context, Task task, Job *job) {
    Showing *showing = context;
    const size_t batch = showing->film->batch, count = shots_in(showing, task);
    if (!showing->batches[task.worker])
        showing->batches[task.worker] = memory_zeroed(1, sizeof(Batch));
    if (!showing->patches[task.slot])
        showing->patches[task.slot] = memory_zeroed(batch, sizeof(Patch));
    Still *stills = showing->batches[task.worker]->stills;
    const Still spare = stills[0];
    stills[0] = showing->latest;
    showing->latest = spare;
    for (size_t k = 0; k < count; k++)
        if (!play_shot(showing, task.number * batch + k, &stills[1 + k], job)) return false;
    still_copy(&showing->latest, &stills[count]);
    return true;
}

static void pack(const Film *film, unsigned worker, const Shot *shots, Patch *patches,
                 size_t count) {
    for (size_t k = 0; k < count; k++) {
        patches[k].frame = shots[k].frame;
        patches[k].extent = shots[k].still->extent;
        patches[k].kind = shots[k].still->kind;
        patches[k].data.size = 0;
    }
    film->pack(film->context, worker, shots, patches, count);
}

static void work(void *context, Task task) {
    const Showing *showing = context;
    const Film *film = showing->film;
    const Still *stills = showing->batches[task.worker]->stills;
    const size_t count = shots_in(showing, task);
    Shot shots[FILM_MAX_BATCH];
    for (size_t k = 0; k < count; k++) {
        const size_t number = task.number * film->batch + k;
        shots[k] =
            (Shot){(uint32_t)number * film->stride, &stills[1 + k], number ? &stills[k] : NULL};
    }
    pack(film, task.worker, shots, showing->patches[task.slot], count);
}

static bool join(void *context, Task task, Job *job) {
    const Showing *showing = context;
    for (size_t k = 0; k < shots_in(showing, task); k++)
        if (!showing->film->join(showing->film->context, &showing->patches[task.slot][k], job))
            return false;
    return true;
}

static void replace_first(Showing *showing) {
    const Film *film = showing->film;
    Patch patch = {0};
    still_enlarge(&showing->first, showing->extent, film->shared);
    pack(film, 0, &(Shot){.still = &showing->first}, &patch, 1);
    film->replace_first(film->context, &patch);
    buffer_free(&patch.data);
}

static void showing_free(Showing *showing) {
    for (size_t worker = 0; worker < PIPELINE_WORKERS; worker++) {
        Batch *batch = showing->batches[worker];
        for (size_t k = 0; batch && k < COUNT_OF(batch->stills); k++) still_free(&batch->stills[k]);
        memory_free(batch);
    }
    for (size_t slot = 0; slot < PIPELINE_SLOTS; slot++) {
        Patch *patches = showing->patches[slot];
        for (size_t k = 0; patches && k < showing->film->batch; k++) buffer_free(&patches[k].data);
        memory_free(patches);
    }
    still_free(&showing->first);
    still_free(&showing->latest);
    memory_free(showing->frame);
}

bool film_run(const Film *film, Job *job) {
    Showing showing = {
        .film = film,
        .shots = ((size_t)film->count + film->stride - 1) / film->stride,
        .frame = memory_zeroed(1, sizeof(Frame)),
    };
    const size_t tasks = (showing.shots + film->batch - 1) / film->batch;
    const bool played = pipeline_run(&(Pipeline){tasks, &showing, take, work, join}, job);
    if (played && !extent_equal(showing.first.extent, showing.extent)) replace_first(&showing);
    showing_free(&showing);
    return played;
}
