/* packers SPEC_OR_ROM FRAMES [gif]: plays the frames, then times giflib and, without `gif`, our LZW
 * and libpng on the finished pictures, on one core. Prints JSON; times are milliseconds of
 * processor time in all. */
#include "api/spec/read.h"
#include "renderer/encode/gif/lzw.h"
#include "renderer/encode/gif/parts.h"
#include "renderer/rom/rom.h"
#include "renderer/scene/scene.h"

#include <err.h>
#include <fcntl.h>
#include <gif_lib.h>
#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { ROUNDS = 3 };

typedef struct {
    Span file;
    uint32_t count;
    unsigned gif_stride;
    Bitmap *bitmaps;
    LzwImage *images; /* the frames that a GIF keeps */
    size_t image_count, png_bytes;
} Work;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

/* Fills `bitmaps`. Only the playing of frames is timed, and not the import before it. */
static double draw(Work *work) {
    static Frame frame;
    Job job;
    job_start(&job, &DEFAULT_LIMITS, 1);
    Arena arena = {0};
    Scene *scene = NULL;
    Reel *reel = NULL;
    const FrameRange range = {.frames = work->count};
    if (span_starts_with(work->file, "{")) {
        const Spec *spec = spec_read(work->file, NULL, &arena, &job);
        scene = spec ? scene_compile(spec, &(SceneOptions){.range = range}, &job) : NULL;
        reel = scene ? scene_reel(scene, VIEW_SCREEN) : NULL;
    } else {
        reel = rom_open(work->file, &(RomOptions){.range = range}, &job);
    }
    if (!reel) errx(1, "%s", job.problem.detail);
    double spent = 0;
    for (size_t k = 0; k < work->count; k++) {
        const double begun = now();
        if (!reel->next(reel, &frame, NEED_PICTURE, &job)) errx(1, "%s", job.problem.detail);
        spent += now() - begun;
        bitmap_of_frame(&work->bitmaps[k], &frame, NULL);
    }
    work->gif_stride = reel->pal ? 1 : 2;
    reel->close(reel);
    if (scene) scene_free(scene);
    arena_free(&arena);
    return spent;
}

static void choose_gif_images(Work *work) {
    for (size_t k = 0; k < work->count; k += work->gif_stride) {
        Bitmap *bitmap = &work->bitmaps[k];
        const size_t size = bitmap->extent.width * bitmap->extent.height;
        uint8_t *pixels = memory_zeroed(size, 1);
        if (bitmap->kind == BITMAP_DEEP)
            reduce_colors(bitmap, region_of(bitmap->extent), &bitmap->table, pixels);
        else
            memcpy(pixels, bitmap->pixels.data, size);
        const int bits = GifBitSize(bitmap->table.count < 4 ? 4 : (int)bitmap->table.count);
        work->images[work->image_count++] = (LzwImage){{pixels, size}, (unsigned)bits, NULL};
    }
}

static int discard_gif(GifFileType *file, const GifByteType *bytes, int count) {
    (void)file, (void)bytes;
    return count;
}

static double giflib(Work *work) {
    const double begun = now();
    for (size_t k = 0; k < work->image_count; k++) {
        const LzwImage *image = &work->images[k];
        const Extent extent = work->bitmaps[k * work->gif_stride].extent;
        const int width = (int)extent.width, height = (int)extent.height;
        GifFileType *file = EGifOpen(NULL, discard_gif, NULL);
        ColorMapObject *map = GifMakeMapObject(1 << image->code_size, NULL);
        if (!EGifPutScreenDesc(file, width, height, 8, 0, map) ||
            !EGifPutImageDesc(file, 0, 0, width, height, false, NULL) ||
            !EGifPutLine(file, (GifPixelType *)image->pixels.data, width * height))
            errx(1, "giflib failed");
        GifFreeMapObject(map);
        EGifCloseFile(file, NULL);
    }
    return now() - begun;
}

static double our_lzw(Work *work) {
    const double begun = now();
    Lzw *lzw = lzw_new();
    Buffer outs[LZW_LANES] = {0};
    for (size_t first = 0; first < work->image_count; first += LZW_LANES) {
        size_t count = 0;
        for (; count < LZW_LANES && first + count < work->image_count; count++) {
            outs[count].size = 0;
            work->images[first + count].out = &outs[count];
        }
        lzw_compress(lzw, &work->images[first], count);
    }
    for (size_t k = 0; k < LZW_LANES; k++) buffer_free(&outs[k]);
    lzw_free(lzw);
    return now() - begun;
}

static void count_png(png_structp png, __attribute__((unused)) png_bytep bytes, size_t count) {
    *(size_t *)png_get_io_ptr(png) += count;
}

static void flush_nothing(__attribute__((unused)) png_structp png) {}

/* As 8-bit indices where the colours allow. Without a jump point, libpng aborts on an error. */
static double libpng(Work *work) {
    static uint8_t pixels[FRAME_MAX_PIXELS][3];
    double spent = 0;
    for (const Bitmap *bitmap = work->bitmaps; bitmap < work->bitmaps + work->count; bitmap++) {
        const bool deep = bitmap->kind == BITMAP_DEEP;
        const size_t width = bitmap->extent.width;
        for (size_t k = 0; k < (deep ? width * bitmap->extent.height : bitmap->table.count); k++)
            steps_to_rgb(deep ? steps_at(bitmap->pixels.data, k) : bitmap->table.colors[k],
                         COLORS_HARDWARE, pixels[k]);
        const double begun = now();
        png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
        png_infop info = png_create_info_struct(png);
        png_set_write_fn(png, &work->png_bytes, count_png, flush_nothing);
        png_set_IHDR(png, info, bitmap->extent.width, bitmap->extent.height, 8,
                     deep ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE,
                     PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        if (!deep) png_set_PLTE(png, info, (png_const_colorp)pixels, (int)bitmap->table.count);
        png_write_info(png, info);
        for (unsigned y = 0; y < bitmap->extent.height; y++)
            png_write_row(png, deep ? pixels[y * width] : bitmap_at(bitmap, 0, y));
        png_write_end(png, NULL);
        png_destroy_write_struct(&png, &info);
        spent += now() - begun;
    }
    return spent;
}

static double best_of_rounds(double (*timed)(Work *), Work *work) {
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) best = fmin(best, timed(work));
    return best;
}

int main(int argc, char **argv) {
    static uint8_t file[16 << 20];
    static Work work;
    if (argc < 3) errx(2, "usage: packers SPEC_OR_ROM FRAMES [gif]");
    const ssize_t size = read(open(argv[1], O_RDONLY), file, sizeof file);
    if (size < 0) err(1, "%s", argv[1]);
    work = (Work){.file = {file, (size_t)size}, .count = (uint32_t)strtoul(argv[2], NULL, 10)};
    work.bitmaps = memory_zeroed(work.count, sizeof *work.bitmaps);
    work.images = memory_zeroed(work.count, sizeof *work.images);
    printf("{\"draw\": %f, ", best_of_rounds(draw, &work));
    choose_gif_images(&work);
    if (argc == 3) {
        printf("\"lzw\": %f, ", best_of_rounds(our_lzw, &work));
        printf("\"libpng\": %f, ", libpng(&work));
        printf("\"libpngBytes\": %zu, ", work.png_bytes);
    }
    printf("\"gifFrames\": %zu, \"giflib\": %f}\n", work.image_count,
           best_of_rounds(giflib, &work));
}
