#include "renderer/encode/sequence.h"

#include "support/memory.h"

/* The first bitmap is the last of the task before. */
typedef struct {
    Bitmap bitmaps[1 + SEQUENCE_MAX_BATCH];
    FramePair pairs[SEQUENCE_MAX_BATCH];
    Subimage subimages[SEQUENCE_MAX_BATCH];
    size_t count; /* 0 in the tasks that a cadence leaves nothing for */
} Batch;

typedef struct {
    const Sequence *sequence;
    uint32_t played;
    Frame *frame;  /* where there is no cadence */
    Extent extent; /* of an animation so far */
    Bitmap first, latest;
    Batch *batches[PIPELINE_SLOTS];
} Showing;

static bool next_frame(Showing *showing, ChosenFrame *chosen, Job *job) {
    const Sequence *sequence = showing->sequence;
    if (sequence->cadence) return cadence_next(sequence->cadence, chosen, job);
    *chosen = (ChosenFrame){0};
    if (showing->played == sequence->count) return true;
    sequence->reel->keeps_frames = true;
    *chosen = (ChosenFrame){showing->frame, showing->played++};
    return sequence->reel->next(sequence->reel, showing->frame, NEED_PICTURE, job);
}

static void make_bitmap(Showing *showing, ChosenFrame chosen, Bitmap *bitmap) {
    ColorTable *shared = showing->sequence->shared;
    bitmap_of_frame(bitmap, chosen.frame, shared);
    if (!shared) return;
    Extent *extent = &showing->extent;
    if (bitmap->extent.width > extent->width) extent->width = bitmap->extent.width;
    if (bitmap->extent.height > extent->height) extent->height = bitmap->extent.height;
    bitmap_enlarge(bitmap, *extent, shared);
    if (chosen.number == 0) bitmap_copy(&showing->first, bitmap);
}

static bool take(void *context, Task task, Job *job) {
    Showing *showing = context;
    if (!showing->batches[task.slot]) showing->batches[task.slot] = memory_zeroed(1, sizeof(Batch));
    Batch *batch = showing->batches[task.slot];
    Bitmap *bitmaps = batch->bitmaps;
    const Bitmap spare = bitmaps[0];
    bitmaps[0] = showing->latest;
    showing->latest = spare;
    size_t count = 0;
    for (ChosenFrame chosen; count < showing->sequence->batch; count++) {
        if (!next_frame(showing, &chosen, job)) return false;
        if (!chosen.frame) break;
        make_bitmap(showing, chosen, &bitmaps[1 + count]);
        batch->pairs[count] =
            (FramePair){chosen.number, &bitmaps[1 + count], chosen.number ? &bitmaps[count] : NULL};
    }
    batch->count = count;
    if (count) bitmap_copy(&showing->latest, &bitmaps[count]);
    return true;
}

static void compress(const Sequence *sequence, unsigned worker, const FramePair *pairs,
                     Subimage *subimages, size_t count) {
    for (size_t k = 0; k < count; k++) {
        subimages[k].frame = pairs[k].frame;
        subimages[k].extent = pairs[k].bitmap->extent;
        subimages[k].kind = pairs[k].bitmap->kind;
        subimages[k].data.size = 0;
    }
    sequence->compress(sequence->context, worker, pairs, subimages, count);
}

static void work(void *context, Task task) {
    const Showing *showing = context;
    Batch *batch = showing->batches[task.slot];
    if (batch->count)
        compress(showing->sequence, task.worker, batch->pairs, batch->subimages, batch->count);
}

static bool join(void *context, Task task, Job *job) {
    const Showing *showing = context;
    Batch *batch = showing->batches[task.slot];
    for (size_t k = 0; k < batch->count; k++)
        if (!showing->sequence->join(showing->sequence->context, &batch->subimages[k], job))
            return false;
    return true;
}

static void replace_first(Showing *showing) {
    const Sequence *sequence = showing->sequence;
    Subimage subimage = {0};
    bitmap_enlarge(&showing->first, showing->extent, sequence->shared);
    compress(sequence, 0, &(FramePair){.bitmap = &showing->first}, &subimage, 1);
    sequence->replace_first(sequence->context, &subimage);
    buffer_free(&subimage.data);
}

static void showing_free(Showing *showing) {
    for (size_t slot = 0; slot < PIPELINE_SLOTS && showing->batches[slot]; slot++) {
        Batch *batch = showing->batches[slot];
        for (size_t k = 0; k < COUNT_OF(batch->bitmaps); k++) bitmap_free(&batch->bitmaps[k]);
        for (size_t k = 0; k < COUNT_OF(batch->subimages); k++)
            buffer_free(&batch->subimages[k].data);
        memory_free(batch);
    }
    bitmap_free(&showing->first);
    bitmap_free(&showing->latest);
    memory_free(showing->frame);
}

bool sequence_run(const Sequence *sequence, Job *job) {
    Showing showing = {
        .sequence = sequence,
        .frame = sequence->cadence ? NULL : memory_zeroed(1, sizeof(Frame)),
    };
    const size_t tasks = ((size_t)sequence->count + sequence->batch - 1) / sequence->batch;
    const bool played = pipeline_run(&(Pipeline){tasks, &showing, take, work, join}, job);
    if (played && !extent_equal(showing.first.extent, showing.extent)) replace_first(&showing);
    showing_free(&showing);
    return played;
}
