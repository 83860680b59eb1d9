/* APNG. All frames share one pixel format, which is known only after the last: so each is
 * compressed in the smallest that holds the colours so far, and again if a later one needed more.
 */
#include "renderer/encode/encode.h"
#include "renderer/encode/png/parts.h"
#include "renderer/encode/sequence.h"
#include "support/memory.h"
#include "vdpmodel/vdp/timing.h"

#include <math.h>
#include <sys/param.h>

enum { CHUNK_BYTES_PER_FRAME = 54, DISPOSE_NONE = 0, BLEND_SOURCE = 0 };

typedef struct {
    Extent extent;
    Region region;
    unsigned depth;
    Buffer data;
} Part;

typedef struct {
    PictureStyle style;
    ColorTable shared;
    Part *parts;
    size_t size;    /* of the answer, nearly */
    unsigned depth; /* the greatest of any part */
    PngCompressor packers[PIPELINE_WORKERS];
} Apng;

static void compress(void *context, unsigned worker, const FramePair *pairs, Subimage *subimages,
                     size_t count) {
    Apng *apng = context;
    PngCompressor *compressor = &apng->packers[worker];
    compressor->effort = PNG_USUAL;
    for (size_t k = 0; k < count; k++) {
        const Bitmap *bitmap = pairs[k].bitmap;
        Region region = change_between(pairs[k].before, bitmap, &compressor->change).region;
        if (!region.width) region = (Region){0, 0, 1, 1}; /* every frame is kept */
        subimages[k].region = region;
        subimages[k].bits = bitmap->kind == BITMAP_SHARED ? png_depth_for(&bitmap->table) : PNG_RGB;
        png_compress(compressor, bitmap, region, subimages[k].bits, apng->style,
                     &subimages[k].data);
    }
}

static void keep(void *context, Subimage *subimage) {
    Apng *apng = context;
    Part *part = &apng->parts[subimage->frame];
    apng->size += subimage->data.size - part->data.size;
    if (subimage->bits > apng->depth) apng->depth = subimage->bits;
    buffer_free(&part->data);
    *part = (Part){subimage->extent, subimage->region, subimage->bits, {0}};
    buffer_append(&part->data, subimage->data.data, subimage->data.size);
}

static bool join(void *context, Subimage *subimage, Job *job) {
    Apng *apng = context;
    keep(apng, subimage);
    apng->size += CHUNK_BYTES_PER_FRAME;
    return answer_fits(apng->size, job);
}

typedef struct {
    Apng *apng;
    Buffer results[PIPELINE_SLOTS];
} Recompression;

static void recompress(void *context, Task task) {
    Recompression *recompression = context;
    Apng *apng = recompression->apng;
    const Part *part = &apng->parts[task.number];
    if (part->depth == apng->depth) return;
    PngCompressor *compressor = &apng->packers[task.worker];
    compressor->effort = PNG_USUAL;
    Bitmap bitmap = {{part->region.width, part->region.height}, BITMAP_SHARED, apng->shared, {0}};
    png_decompress(compressor, buffer_span(&part->data), part->depth, apng->style.scale, &bitmap);
    recompression->results[task.slot].size = 0;
    png_compress(compressor, &bitmap, region_of(bitmap.extent), apng->depth, apng->style,
                 &recompression->results[task.slot]);
    bitmap_free(&bitmap);
}

static bool join_repacked(void *context, Task task, Job *job) {
    Recompression *recompression = context;
    Part *part = &recompression->apng->parts[task.number];
    if (part->depth == recompression->apng->depth) return true;
    const Buffer *result = &recompression->results[task.slot];
    recompression->apng->size += result->size - part->data.size;
    buffer_free(&part->data); /* to grow it would double it */
    buffer_append(&part->data, result->data, result->size);
    return answer_fits(recompression->apng->size, job);
}

static bool recompress_all(Apng *apng, size_t count, Job *job) {
    while (count && apng->parts[count - 1].depth == apng->depth) count--;
    Recompression recompression = {.apng = apng};
    const bool done =
        pipeline_run(&(Pipeline){count, &recompression, NULL, recompress, join_repacked}, job);
    for (size_t k = 0; k < PIPELINE_SLOTS; k++) buffer_free(&recompression.results[k]);
    return done;
}

static void append_control(const Apng *apng, const Part *part, uint32_t sequence, bool pal,
                           Buffer *out) {
    const Region place = region_centred(part->extent, apng->parts[0].extent);
    const size_t chunk = png_chunk_begin(out, "fcTL");
    buffer_append_be32(out, sequence);
    buffer_append_be32(out, part->region.width * apng->style.scale);
    buffer_append_be32(out, part->region.height * apng->style.scale);
    buffer_append_be32(out, (place.x + part->region.x) * apng->style.scale);
    buffer_append_be32(out, (place.y + part->region.y) * apng->style.scale);
    buffer_append_be16(out, (uint16_t)(1000 * MAX(apng->style.slow, 1)));
    buffer_append_be16(out, (uint16_t)lround(1000 * frames_per_second(pal)));
    buffer_append(out, (const uint8_t[]){DISPOSE_NONE, BLEND_SOURCE}, 2);
    png_chunk_end(out, chunk);
}

static void assemble(Apng *apng, const Reel *reel, Buffer *out) {
    png_append_head(out, apng->parts[0].extent, apng->depth, &apng->shared, apng->style);
    size_t chunk = png_chunk_begin(out, "acTL");
    buffer_append_be32(out, reel->count);
    buffer_append_be32(out, 0); /* plays for ever */
    png_chunk_end(out, chunk);
    buffer_reserve(out, apng->size + CHUNK_BYTES_PER_FRAME);
    for (uint32_t frame = 0, sequence = 0; frame < reel->count; frame++) {
        Part *part = &apng->parts[frame];
        append_control(apng, part, sequence++, reel->pal, out);
        chunk = png_chunk_begin(out, frame ? "fdAT" : "IDAT");
        if (frame) buffer_append_be32(out, sequence++);
        buffer_append(out, part->data.data, part->data.size);
        buffer_free(&part->data);
        png_chunk_end(out, chunk);
    }
    png_append_end(out);
}

bool encode_apng(Reel *reel, PictureStyle style, Buffer *out, Job *job) {
    if (!job_affords(job, reel->count, sizeof(Part))) return false;
    Apng apng = {.style = style, .parts = memory_zeroed(reel->count, sizeof(Part))};
    const Sequence sequence = {
        .reel = reel,
        .count = reel->count,
        .batch = SEQUENCE_MAX_BATCH,
        .shared = &apng.shared,
        .context = &apng,
        .compress = compress,
        .join = join,
        .replace_first = keep,
    };
    const bool compressed = sequence_run(&sequence, job) &&
                            recompress_all(&apng, reel->count, job) &&
                            job_affords(job, apng.size, 1);
    if (compressed) assemble(&apng, reel, out);
    for (size_t k = 0; k < PIPELINE_WORKERS; k++) png_compressor_free(&apng.packers[k]);
    for (size_t k = 0; k < reel->count; k++) buffer_free(&apng.parts[k].data);
    memory_free(apng.parts);
    return compressed && answer_fits(out->size, job);
}
