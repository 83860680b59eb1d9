#include "renderer/encode/png/parts.h"

#include "tests/support/test.h"

#include <png.h>
#include <string.h>

TEST(an_indexed_image_keeps_its_indices_and_palette) {
    const uint8_t palette[][3] = {{1, 2, 3}, {1, 2, 3}, {9, 9, 9}, {200, 0, 7}};
    const uint8_t pixels[] = {3, 1, 0, 0, 1, 3};
    Buffer file = {0};
    png_append_indexed(&file, &(IndexedImage){3, 2, pixels, palette, 4});

    png_image image = {.version = PNG_IMAGE_VERSION};
    REQUIRE(png_image_begin_read_from_memory(&image, file.data, file.size));
    REQUIRE(image.width == 3 && image.height == 2 && image.colormap_entries == 4);
    uint8_t got_pixels[sizeof pixels], got_palette[sizeof palette];
    REQUIRE(png_image_finish_read(&image, NULL, got_pixels, 0, got_palette));
    CHECK(memcmp(got_pixels, pixels, sizeof pixels) == 0);
    CHECK(memcmp(got_palette, palette, sizeof palette) == 0);
    buffer_free(&file);
}
