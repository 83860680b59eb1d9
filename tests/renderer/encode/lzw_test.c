#include "renderer/encode/gif/lzw.h"

#include "support/memory.h"
#include "support/random.h"
#include "tests/renderer/encode/support/decode.h"
#include "tests/support/test.h"

#include <gif_lib.h>
#include <string.h>
#include <sys/param.h>

enum { WIDTH = 61, MOST_IMAGES = 2 * LZW_LANES };

static Buffer in_a_gif(const LzwImage *image) {
    const size_t height = image->pixels.size / WIDTH;
    const uint8_t size[] = {WIDTH, 0, (uint8_t)height, (uint8_t)(height >> 8)};
    Buffer file = {0};
    buffer_append(&file, "GIF89a", 6);
    buffer_append(&file, size, sizeof size);
    buffer_append(&file, "\0\0\0,\0\0\0\0", 8);
    buffer_append(&file, size, sizeof size);
    buffer_append(&file, (uint8_t[]){0, (uint8_t)image->code_size}, 2);
    for (size_t at = 0; at < image->out->size; at += 255) {
        const uint8_t length = (uint8_t)MIN(255, image->out->size - at);
        buffer_append(&file, &length, 1);
        buffer_append(&file, &image->out->data[at], length);
    }
    buffer_append(&file, "\0;", 2);
    return file;
}

static void check_decodes(const LzwImage *image) {
    Buffer file = in_a_gif(image);
    Span left = buffer_span(&file);
    GifFileType *gif = DGifOpen(&left, read_span, NULL);
    REQUIRE(gif && DGifSlurp(gif) == GIF_OK);
    CHECK(memcmp(gif->SavedImages[0].RasterBits, image->pixels.data, image->pixels.size) == 0);
    DGifCloseFile(gif, NULL);
    buffer_free(&file);
}

/* Runs of every order of length among noise. Their colours agree in the low bits, so they compete
 * for slots and for ladders. */
static Span runs_and_noise(uint64_t *random, unsigned code_size) {
    const size_t size = WIDTH * (1 + random_next(random) % (1U << random_next(random) % 14));
    const uint64_t longest = 4 + random_next(random) % 14, mask = (1U << code_size) - 1;
    uint8_t *pixels = memory_zeroed(size, 1);
    for (size_t at = 0; at < size;) {
        const size_t run = 1 + random_next(random) % (1U << random_next(random) % longest);
        memset(&pixels[at], (int)((random_next(random) % 3 * 8 + 1) & mask), MIN(run, size - at));
        at += run;
        for (uint64_t noise = random_next(random) % 40; noise && at < size; noise--)
            pixels[at++] = (uint8_t)(random_next(random) & mask);
    }
    return (Span){pixels, size};
}

TEST(giflib_decodes_any_number_of_images_of_unlike_sizes) {
    Lzw *lzw = lzw_new();
    for (uint64_t seed = 0; seed < 120; seed++) {
        uint64_t random = seed;
        const size_t count = 1 + seed % MOST_IMAGES;
        Buffer outs[MOST_IMAGES] = {0};
        LzwImage images[MOST_IMAGES];
        for (size_t k = 0; k < count; k++) {
            const unsigned code_size = 2 + (unsigned)(random_next(&random) % 7);
            images[k] = (LzwImage){runs_and_noise(&random, code_size), code_size, &outs[k]};
        }
        lzw_compress(lzw, images, count);
        for (size_t k = 0; k < count; k++) {
            check_decodes(&images[k]);
            memory_free((void *)images[k].pixels.data);
            buffer_free(&outs[k]);
        }
    }
    lzw_free(lzw);
}

TEST(each_code_of_a_flat_image_is_a_pixel_longer_than_the_last) {
    enum { CODES = 25 * WIDTH, SIZE = CODES * (CODES + 1) / 2, FIRST_CODE = 258 };
    size_t bits = 9;
    for (size_t k = 0; k <= CODES; k++) bits += (size_t)GifBitSize((int)(FIRST_CODE + k) / 8) + 3;
    Buffer out = {0};
    uint8_t *pixels = memory_zeroed(SIZE, 1);
    const LzwImage image = {{pixels, SIZE}, 8, &out};
    Lzw *lzw = lzw_new();
    lzw_compress(lzw, &image, 1);
    check_decodes(&image);
    /* The widths above are right to within the few codes at each change. */
    CHECK(out.size >= bits / 8 - 4 && out.size <= bits / 8 + 4);
    lzw_free(lzw);
    memory_free(pixels);
    buffer_free(&out);
}
