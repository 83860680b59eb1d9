#include "renderer/art/picture.h"

#include "renderer/art/sheet.h"
#include "renderer/support/memory.h"

Picture picture_new(uint32_t width, uint32_t height) {
    return (Picture){width, height, memory_zeroed((size_t)width * height, sizeof(uint16_t))};
}

void picture_free(Picture *picture) {
    memory_free(picture->pixels);
    *picture = (Picture){0};
}

bool picture_read_png(const Asset *file, Picture *picture, Job *job) {
    Shelf shelf = {0};
    Sheet *sheet = shelf_add(&shelf, file, (SheetOptions){0}, job);
    const bool read = sheet && shelf_decode(&shelf, sheet, job);
    if (read) {
        warn_of_growth("image", file->pointer, sheet->width, sheet->height, job);
        *picture = picture_new(8 * cells_across(sheet->width), 8 * cells_across(sheet->height));
        uint16_t *pixel = picture->pixels;
        for (uint32_t y = 0; y < picture->height; y++)
            for (uint32_t x = 0; x < picture->width; x++, pixel++) {
                const Ink ink = sheet_ink(sheet, x, y) & INK_MASK;
                if (ink) *pixel = PICTURE_OPAQUE | rgb9_to_color(ink_color(&shelf.banks, ink));
            }
    }
    shelf_free(&shelf);
    return read;
}
