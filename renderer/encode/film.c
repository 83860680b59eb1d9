#include "renderer/encode/film.h"

#include "renderer/support/memory.h"

/* The first still is the last of the task before. */
typedef struct {
    Still stills[1 + FILM_MAX_BATCH];
    Shot shots[FILM_MAX_BATCH];
} Batch;

typedef struct {
    const Film *film;
    uint32_t played;
    Frame *frame;  /* where there is no cadence */
    Extent extent; /* of an animation so far */
    Still first, latest;
    Batch *batches[PIPELINE_WORKERS];
    Patch *patches[PIPELINE_SLOTS];
    size_t shot_counts[PIPELINE_SLOTS]; /* 0 in the tasks that a cadence leaves nothing for */
} Showing;

static bool next_frame(Showing *showing, ChosenFrame *chosen, Job *job) {
    const Film *film = showing->film;
    if (film->cadence) return cadence_next(film->cadence, chosen, job);
    *chosen = (ChosenFrame){0};
    if (showing->played == film->count) return true;
    *chosen = (ChosenFrame){showing->frame, showing->played++};
    return film->reel->next(film->reel, showing->frame, NEED_PICTURE, job);
}

static void make_still(Showing *showing, ChosenFrame chosen, Still *still) {
    ColorTable *shared = showing->film->shared;
    still_of_frame(still, chosen.frame, shared);
    if (!shared) return;
    Extent *extent = &showing->extent;
    if (still->extent.width > extent->width) extent->width = still->extent.width;
    if (still->extent.height > extent->height) extent->height = still->extent.height;
    still_enlarge(still, *extent, shared);
    if (chosen.number == 0) still_copy(&showing->first, still);
}

static bool take(void *context, Task task, Job *job) {
    Showing *showing = context;
    const size_t batch = showing->film->batch;
    if (!showing->batches[task.worker])
        showing->batches[task.worker] = memory_zeroed(1, sizeof(Batch));
    if (!showing->patches[task.slot])
        showing->patches[task.slot] = memory_zeroed(batch, sizeof(Patch));
    Still *stills = showing->batches[task.worker]->stills;
    const Still spare = stills[0];
    stills[0] = showing->latest;
    showing->latest = spare;
    size_t count = 0;
    for (ChosenFrame chosen; count < batch; count++) {
        if (!next_frame(showing, &chosen, job)) return false;
        if (!chosen.frame) break;
        make_still(showing, chosen, &stills[1 + count]);
        showing->batches[task.worker]->shots[count] =
            (Shot){chosen.number, &stills[1 + count], chosen.number ? &stills[count] : NULL};
    }
    showing->shot_counts[task.slot] = count;
    if (count) still_copy(&showing->latest, &stills[count]);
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
    const size_t count = showing->shot_counts[task.slot];
    if (count)
        pack(showing->film, task.worker, showing->batches[task.worker]->shots,
             showing->patches[task.slot], count);
}

static bool join(void *context, Task task, Job *job) {
    const Showing *showing = context;
    for (size_t k = 0; k < showing->shot_counts[task.slot]; k++)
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
        .frame = film->cadence ? NULL : memory_zeroed(1, sizeof(Frame)),
    };
    const size_t tasks = ((size_t)film->count + film->batch - 1) / film->batch;
    const bool played = pipeline_run(&(Pipeline){tasks, &showing, take, work, join}, job);
    if (played && !extent_equal(showing.first.extent, showing.extent)) replace_first(&showing);
    showing_free(&showing);
    return played;
}
