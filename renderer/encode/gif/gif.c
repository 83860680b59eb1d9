/* The GIF container. Images go straight into the answer; the head, which tells the final extent
 * and the shared colours, is put before them at the end. */
#include "renderer/encode/encode.h"
#include "renderer/encode/gif/lzw.h"
#include "renderer/encode/gif/parts.h"
#include "support/memory.h"

#include <endian.h>
#include <gif_lib.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    BLOCK_BYTES = 255,
    /* From the start of an image's control extension. */
    DELAY_OFFSET = 4,
    LEFT_OFFSET = 9,
    TOP_OFFSET = 11,
};

typedef struct {
    size_t at; /* in the answer */
    uint32_t frame;
    Extent extent;
    Region region;
} Image;

typedef struct {
    const Reel *reel;
    Cadence *cadence;
    PictureStyle style;
    Buffer *out;
    Buffer *target; /* of giflib's writes */
    GifFileType *file;
    ColorTable shared;
    Image *images;
    size_t image_count;
    Buffer new_first; /* where the animation grew */
    Extent extent;
    GifCompressor *packers[PIPELINE_WORKERS];
} Gif;

static int on_write(GifFileType *file, const GifByteType *bytes, int count) {
    buffer_append(((Gif *)file->UserData)->target, bytes, (size_t)count);
    return count;
}

/* Writes to memory cannot fail, which leaves giflib only a lack of memory to report. */
static void must(bool succeeded) {
    if (!succeeded) abort();
}

static ColorMapObject color_map(const ColorTable *table, unsigned bits, ColorRamp ramp,
                                GifColorType colors[TABLE_COLORS]) {
    for (unsigned k = 0; k < 1U << bits; k++) {
        uint8_t rgb[3];
        steps_to_rgb(k < table->count ? table->colors[k] : STEPS_BLACK, ramp, rgb);
        colors[k] = (GifColorType){rgb[0], rgb[1], rgb[2]};
    }
    return (ColorMapObject){.ColorCount = 1 << bits, .BitsPerPixel = (int)bits, .Colors = colors};
}

static GifFileType *open_with_head(Gif *gif, Buffer *head) {
    gif->target = head;
    GifFileType *file = EGifOpen(gif, on_write, NULL);
    must(file);
    GifColorType colors[TABLE_COLORS];
    const unsigned bits = gif->shared.count > 4 ? (unsigned)GifBitSize((int)gif->shared.count) : 2;
    const ColorMapObject map = color_map(&gif->shared, bits, gif->style.colors, colors);
    EGifSetGifVersion(file, true);
    must(EGifPutScreenDesc(file, (int)(gif->extent.width * gif->style.scale),
                           (int)(gif->extent.height * gif->style.scale), 8, 0, &map));
    const uint8_t loop_for_ever[] = {1, 0, 0};
    must(EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE) &&
         EGifPutExtensionBlock(file, 11, "NETSCAPE2.0") &&
         EGifPutExtensionBlock(file, sizeof loop_for_ever, loop_for_ever) &&
         EGifPutExtensionTrailer(file));
    return file;
}

/* Leaves the delay and the place for `settle`. */
static void write_image(Gif *gif, Subimage *subimage, Buffer *target) {
    GifFileType *file = gif->file;
    gif->target = target;
    const GraphicsControlBlock control = {
        .DisposalMode = gif->style.transparent ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT,
        .TransparentColor = subimage->transparent};
    GifByteType extension[4];
    must(EGifPutExtension(file, GRAPHICS_EXT_FUNC_CODE,
                          (int)EGifGCBToExtension(&control, extension), extension));

    /* giflib takes the code size from the map in use, and leaks its copy of a local one. */
    GifColorType colors[TABLE_COLORS];
    ColorMapObject local;
    if (subimage->kind != BITMAP_SHARED)
        local = color_map(&subimage->table, subimage->bits, gif->style.colors, colors);
    file->SColorMap->BitsPerPixel = (int)subimage->bits;
    must(EGifPutImageDesc(file, 0, 0, (int)(subimage->region.width * gif->style.scale),
                          (int)(subimage->region.height * gif->style.scale), false,
                          subimage->kind == BITMAP_SHARED ? NULL : &local));
    GifFreeMapObject(file->Image.ColorMap);
    file->Image.ColorMap = NULL;

    /* A block's length goes over the byte before it, which has been written by then. */
    uint8_t *block = subimage->data.data;
    for (size_t left = subimage->data.size - 1, length; left; left -= length, block += length) {
        length = left < BLOCK_BYTES ? left : BLOCK_BYTES;
        *block = (uint8_t)length;
        must(EGifPutCodeNext(file, block));
    }
    must(EGifPutCodeNext(file, NULL));
}

static void compress(void *context, unsigned worker, const FramePair *pairs, Subimage *subimages,
                     size_t count) {
    Gif *gif = context;
    if (!gif->packers[worker]) gif->packers[worker] = gif_compressor_new(gif->style);
    gif_compress(gif->packers[worker], pairs, subimages, count);
}

static bool join(void *context, Subimage *subimage, Job *job) {
    Gif *gif = context;
    if (!subimage->region.width) return true;
    if (subimage->kind == BITMAP_DEEP && !job_has_warning(job, "gif-colors"))
        job_warn(job, "gif-colors",
                 "Frame %" PRIu32
                 " has more than 256 colours, which is all that a GIF frame holds, "
                 "so it shows the nearest 256. Ask for .apng or .png to get every colour.",
                 gif->reel->first + subimage->frame);
    gif->images[gif->image_count++] =
        (Image){gif->out->size, subimage->frame, subimage->extent, subimage->region};
    gif->extent = subimage->extent;
    write_image(gif, subimage, gif->out);
    return answer_fits(gif->out->size, job);
}

static void replace_first(void *context, Subimage *subimage) {
    Gif *gif = context;
    gif->images[0].extent = subimage->extent;
    write_image(gif, subimage, &gif->new_first);
}

static void set_word(uint8_t *at, uint64_t value) {
    memcpy(at, &(uint16_t){htole16((uint16_t)value)}, sizeof(uint16_t));
}

/* Fills in what depends on later frames. */
static void settle(const Gif *gif, size_t number, uint8_t *bytes) {
    const Image *image = &gif->images[number];
    const uint32_t end = number + 1 < gif->image_count ? image[1].frame : gif->reel->count;
    const uint64_t delay =
        cadence_centiseconds(gif->cadence, end) - cadence_centiseconds(gif->cadence, image->frame);
    const Region place = region_centred(image->extent, gif->extent);
    set_word(bytes + DELAY_OFFSET, MIN(MAX(delay, SHORTEST_DELAY), UINT16_MAX));
    set_word(bytes + LEFT_OFFSET, (place.x + image->region.x) * gif->style.scale);
    set_word(bytes + TOP_OFFSET, (place.y + image->region.y) * gif->style.scale);
}

static void finish(Gif *gif) {
    Buffer head = {0}, *out = gif->out;
    GifFileType *file = open_with_head(gif, &head);
    gif->target = out;
    EGifCloseFile(file, NULL);
    const size_t first_kept = gif->new_first.size ? 1 : 0, start = gif->images[0].at;
    if (first_kept) settle(gif, 0, gif->new_first.data);
    for (size_t k = first_kept; k < gif->image_count; k++)
        settle(gif, k, &out->data[gif->images[k].at]);
    buffer_append(&head, gif->new_first.data, gif->new_first.size);

    const size_t kept_at = gif->images[first_kept].at, kept = out->size - kept_at;
    buffer_reserve(out, head.size);
    memmove(&out->data[start + head.size], &out->data[kept_at], kept);
    memcpy(&out->data[start], head.data, head.size);
    out->size = start + head.size + kept;
    buffer_free(&head);
}

bool encode_gif(Reel *reel, PictureStyle style, Buffer *out, Job *job) {
    if (!job_affords(job, reel->count, sizeof(Image))) return false;
    Gif gif = {
        .reel = reel, .cadence = cadence_new(reel, style.slow, job), .style = style, .out = out};
    if (!gif.cadence) return false;
    gif.images = memory_zeroed(reel->count, sizeof *gif.images);
    color_table_add(&gif.shared, STEPS_CLEAR);
    Buffer unused = {0}; /* giflib writes no image before a head */
    gif.file = open_with_head(&gif, &unused);
    const Sequence sequence = {
        .reel = reel,
        .count = reel->count,
        .cadence = gif.cadence,
        .batch = LZW_LANES,
        .shared = &gif.shared,
        .context = &gif,
        .compress = compress,
        .join = join,
        .replace_first = replace_first,
    };
    const bool played = sequence_run(&sequence, job);
    if (played) finish(&gif);
    gif.target = &unused;
    EGifCloseFile(gif.file, NULL);
    for (size_t k = 0; k < PIPELINE_WORKERS; k++) gif_compressor_free(gif.packers[k]);
    buffer_free(&unused);
    buffer_free(&gif.new_first);
    memory_free(gif.images);
    cadence_free(gif.cadence);
    return played && answer_fits(out->size, job);
}
