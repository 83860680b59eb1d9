#include "renderer/source/ruler.h"

#include <stdio.h>

enum { SQUARE = 64 };

/* Five rows of three pixels, an octal digit a row. */
static const uint16_t DIGITS[10] = {075557, 026227, 071747, 071717, 055711,
                                    074717, 074757, 071111, 075757, 075717};

static void box(Picture *picture, uint32_t left, uint32_t top, uint32_t width, uint32_t height,
                Color color) {
    for (uint32_t y = top; y < top + height; y++)
        for (uint32_t x = left; x < left + width; x++)
            picture->pixels[y * picture->width + x] = PICTURE_OPAQUE | color;
}

static void label(Picture *picture, uint32_t left, uint32_t top, uint32_t number, Color color) {
    char text[12];
    snprintf(text, sizeof text, "%u", number);
    for (const char *digit = text; *digit; digit++, left += 8)
        for (uint32_t dot = 0; dot < 15; dot++)
            if (DIGITS[*digit - '0'] >> (14 - dot) & 1)
                box(picture, left + dot % 3 * 2, top + dot / 3 * 2, 2, 2, color);
}

static void front_square(Picture *picture, uint32_t x, uint32_t y) {
    box(picture, x, y, 2, SQUARE, 0x0AE);
    box(picture, x, y, SQUARE, 1, 0x0AE);
    for (uint32_t tick = 8; tick < SQUARE; tick += 8)
        box(picture, x + tick, y, 1, tick % 32 ? 4 : 8, 0x0AE);
    label(picture, x + 8, y + 10, x, 0x8EE);
}

static void back_square(Picture *picture, uint32_t x, uint32_t y) {
    for (uint32_t down = 0; down < SQUARE; down += 16)
        for (uint32_t across = 0; across < SQUARE; across += 16)
            box(picture, x + across, y + down, 16, 16, (across + down) % 32 ? 0x620 : 0x842);
    box(picture, x, y, 1, SQUARE, 0xE84);
    label(picture, x + 8, y + 42, x, 0xEC8);
}

Picture ruler_picture(bool front) {
    Picture picture = picture_new(RULER_WIDTH, RULER_HEIGHT);
    for (uint32_t y = 0; y < RULER_HEIGHT; y += SQUARE)
        for (uint32_t x = 0; x < RULER_WIDTH; x += SQUARE)
            (front ? front_square : back_square)(&picture, x, y);
    return picture;
}
