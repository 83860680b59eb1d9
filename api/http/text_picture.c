#include "api/http/refusal.h"

#include "renderer/art/font.h"
#include "renderer/encode/png/parts.h"

#include <string.h>
#include <sys/param.h>

enum {
    WIDTH = 320,
    LEAST_HEIGHT = 224,
    MARGIN = 10,
    LINE_HEIGHT = FONT_HEIGHT + 3,
    LINE_LETTERS = (WIDTH - 2 * MARGIN) / FONT_WIDTH,
};
enum { PAPER, HEADING_ENTRY, TEXT_ENTRY, COLORS };

static uint8_t *add_rows(Buffer *pixels, size_t rows) {
    return memset(buffer_extend(pixels, rows * WIDTH), PAPER, rows * WIDTH);
}

static void add_line(Buffer *pixels, const char *text, size_t length, uint8_t entry) {
    uint8_t *left = add_rows(pixels, LINE_HEIGHT) + MARGIN;
    for (size_t k = 0; k < length; k++, left += FONT_WIDTH)
        for (unsigned y = 0; y < FONT_HEIGHT; y++)
            for (unsigned x = 0; x < FONT_WIDTH; x++)
                if (font_pixel(text[k], x, y)) left[y * WIDTH + x] = entry;
}

/* Up to the last space that fits; a longer word is broken. */
static size_t line_length(const char *text) {
    const size_t length = strcspn(text, "\n");
    if (length <= LINE_LETTERS) return length;
    const char *space = memrchr(text, ' ', LINE_LETTERS + 1);
    return space ? (size_t)(space - text) : LINE_LETTERS;
}

static void add_text(Buffer *pixels, const char *text, uint8_t entry) {
    while (*text) {
        const size_t length = line_length(text);
        add_line(pixels, text, length, entry);
        text += length + (text[length] == ' ' || text[length] == '\n');
    }
}

void text_picture_append(Buffer *out, const char *heading, const char *text) {
    static const uint8_t PALETTE[COLORS][3] = {
        [PAPER] = {0, 0, 52}, [HEADING_ENTRY] = {255, 206, 87}, [TEXT_ENTRY] = {255, 255, 255}};
    Buffer pixels = {0};
    add_rows(&pixels, MARGIN);
    add_text(&pixels, heading, HEADING_ENTRY);
    add_rows(&pixels, LINE_HEIGHT);
    add_text(&pixels, text, TEXT_ENTRY);
    const size_t used = pixels.size / WIDTH, height = MAX(used + MARGIN, LEAST_HEIGHT);
    add_rows(&pixels, height - used);
    png_append_indexed(out, &(IndexedImage){WIDTH, (uint32_t)height, pixels.data, PALETTE, COLORS});
    buffer_free(&pixels);
}
