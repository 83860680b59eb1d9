/* APNG. All frames share one pixel format, which is known only after the last: so each is packed
 * in the smallest that holds the colours so far, and again if a later one needed more. */
#include "renderer/encode/answer.h"
#include "renderer/encode/encode.h"
#include "renderer/encode/film.h"
#include "renderer/encode/png_parts.h"
#include "renderer/support/memory.h"
#include "vdpmodel/vdp/timing.h"

#include <math.h>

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
    PngPacker packers[PIPELINE_WORKERS];
} Apng;

static void pack(void *context, unsigned worker, const Shot *shots, Patch *patches, size_t count) {
    Apng *apng = context;
    PngPacker *packer = &apng->packers[worker];
    packer->effort = PNG_USUAL;
    for (size_t k = 0; k < count; k++) {
        const Still *still = shots[k].still;
        Region region = change_between(shots[k].before, still, &packer->change).region;
        if (!region.width) region = (Region){0, 0, 1, 1}; /* every frame is kept */
        patches[k].region = region;
        patches[k].bits = still->kind == STILL_SHARED ? png_depth_for(&still->table) : PNG_RGB;
        png_pack(packer, still, region, patches[k].bits, apng->style, &patches[k].data);
    }
}

static void keep(void *context, Patch *patch) {
    Apng *apng = context;
    Part *part = &apng->parts[patch->frame];
    apng->size += patch->data.size - part->data.size;
    if (patch->bits > apng->depth) apng->depth = patch->bits;
    buffer_free(&part->data);
    *part = (Part){patch->extent, patch->region, patch->bits, {0}};
    buffer_append(&part->data, patch->data.data, patch->data.size);
}

static bool join(void *context, Patch *patch, Job *job) {
    Apng *apng = context;
    keep(apng, patch);
    apng->size += CHUNK_BYTES_PER_FRAME;
    return answer_fits(apng->size, job);
}

typedef struct {
    Apng *apng;
    Buffer results[PIPELINE_SLOTS];
} Repacking;

static void repack(void *context, Task task) {
    Repacking *repacking = context;
    Apng *apng = repacking->apng;
    const Part *part = &apng->parts[task.number];
    if (part->depth == apng->depth) return;
    PngPacker *packer = &apng->packers[task.worker];
    packer->effort = PNG_USUAL;
    Still still = {{part->region.width, part->region.height}, STILL_SHARED, apng->shared, {0}};
    png_unpack(packer, buffer_span(&part->data), part->depth, apng->style.scale, &still);
    repacking->results[task.slot].size = 0;
    png_pack(packer, &still, region_of(still.extent), apng->depth, apng->style,
             &repacking->results[task.slot]);
    still_free(&still);
}

static bool join_repacked(void *context, Task task, Job *job) {
    Repacking *repacking = context;
    Part *part = &repacking->apng->parts[task.number];
    if (part->depth == repacking->apng->depth) return true;
    const Buffer *result = &repacking->results[task.slot];
    repacking->apng->size += result->size - part->data.size;
    buffer_free(&part->data); /* to grow it would double it */
    buffer_append(&part->data, result->data, result->size);
    return answer_fits(repacking->apng->size, job);
}

static bool repack_all(Apng *apng, size_t count, Job *job) {
    while (count && apng->parts[count - 1].depth == apng->depth) count--;
    Repacking repacking = {.apng = apng};
    const bool done =
        pipeline_run(&(Pipeline){count, &repacking, NULL, repack, join_repacked}, job);
    for (size_t k = 0; k < PIPELINE_SLOTS; k++) buffer_free(&repacking.results[k]);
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
    buffer_append_be16(out, 1000);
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
    const Film film = {
        .reel = reel,
        .count = reel->count,
        .batch = FILM_MAX_BATCH,
        .shared = &apng.shared,
        .context = &apng,
        .pack = pack,
        .join = join,
        .replace_first = keep,
    };
    const bool packed = film_run(&film, job) && repack_all(&apng, reel->count, job) &&
                        job_affords(job, apng.size, 1);
    if (packed) assemble(&apng, reel, out);
    for (size_t k = 0; k < PIPELINE_WORKERS; k++) png_packer_free(&apng.packers[k]);
    for (size_t k = 0; k < reel->count; k++) buffer_free(&apng.parts[k].data);
    memory_free(apng.parts);
    return packed && answer_fits(out->size, job);
}
