/* Frames as PNG files of their own: one alone, or all in an archive. */
#include "renderer/encode/encode.h"
#include "renderer/encode/png/parts.h"
#include "renderer/encode/sequence.h"
#include "renderer/encode/zip.h"

#include <inttypes.h>
#include <stdio.h>

enum { FEWEST_DIGITS = 5 };

typedef struct {
    const Reel *reel;
    PictureStyle style;
    Zip zip;
    Buffer latest; /* the last file joined */
    PngCompressor packers[PIPELINE_WORKERS];
} Frames;

static void compress(void *context, unsigned worker, const FramePair *pairs, Subimage *subimages,
                     size_t count) {
    Frames *frames = context;
    PngCompressor *compressor = &frames->packers[worker];
    compressor->effort = PNG_USUAL;
    for (size_t k = 0; k < count; k++) {
        subimages[k].region =
            change_between(pairs[k].before, pairs[k].bitmap, &compressor->change).region;
        if (subimages[k].region.width)
            png_compress_file(compressor, pairs[k].bitmap, frames->style, &subimages[k].data);
    }
}

static bool join_alone(void *context, Subimage *subimage, Job *job) {
    Buffer *out = ((Frames *)context)->zip.out;
    buffer_append(out, subimage->data.data, subimage->data.size);
    return answer_fits(out->size, job);
}

static bool join_archive(void *context, Subimage *subimage, Job *job) {
    Frames *frames = context;
    if (subimage->region.width) {
        const Buffer spare = frames->latest;
        frames->latest = subimage->data;
        subimage->data = spare;
    }
    /* Names are of one length, so that they sort in order. */
    const Reel *reel = frames->reel;
    const int digits = snprintf(NULL, 0, "%" PRIu32, reel->first + reel->count - 1);
    char name[32];
    snprintf(name, sizeof name, "%0*" PRIu32 ".png",
             digits > FEWEST_DIGITS ? digits : FEWEST_DIGITS, reel->first + subimage->frame);
    zip_add(&frames->zip, name, buffer_span(&frames->latest), false);
    const size_t size = frames->zip.out->size + frames->zip.directory.size;
    if (size > ZIP_MAX_BYTES)
        return job_refuse(job, NULL, "A ZIP archive holds at most 4 GiB. Ask for fewer frames.");
    return answer_fits(size, job);
}

static bool run(Frames *frames, Sequence sequence, Job *job) {
    sequence.batch = SEQUENCE_MAX_BATCH;
    sequence.context = frames;
    sequence.compress = compress;
    const bool played = sequence_run(&sequence, job);
    for (size_t k = 0; k < PIPELINE_WORKERS; k++) png_compressor_free(&frames->packers[k]);
    buffer_free(&frames->latest);
    return played;
}

bool encode_png(Reel *reel, PictureStyle style, Buffer *out, Job *job) {
    Frames frames = {.reel = reel, .style = style, .zip.out = out};
    return run(&frames, (Sequence){.reel = reel, .count = 1, .join = join_alone}, job);
}

bool encode_frames_zip(Reel *reel, PictureStyle style, Buffer *out, Job *job) {
    if (reel->count > ZIP_MAX_FILES)
        return job_refuse(job, NULL, "A ZIP archive holds at most %d files. Ask for fewer frames.",
                          ZIP_MAX_FILES);
    Frames frames = {.reel = reel, .style = style, .zip.out = out};
    const bool played =
        run(&frames, (Sequence){.reel = reel, .count = reel->count, .join = join_archive}, job);
    zip_finish(&frames.zip);
    return played && answer_fits(out->size, job);
}
