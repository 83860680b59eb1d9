#include "renderer/art/cut/cutters.h"

#include "renderer/art/font.h"

#include <ctype.h>
#include <string.h>
#include <sys/param.h>

enum { NO_GLYPH = INT32_MAX, PRINTABLE = '~' + 1 - ' ' };

typedef struct {
    const TextSpec *text;
    const Sheet *sheet; /* NULL for the built-in font */
    uint32_t across, count;
} Font;

static int32_t glyph_side(const TextSpec *text, Axis axis) {
    return !text->size.given ? 8 : axis == AXIS_X ? text->size.width : text->size.height;
}

/* In bytes of UTF-8. */
static size_t character_length(const char *text) {
    size_t length = 1;
    while (((unsigned char)text[length] & 0xC0) == 0x80) length++;
    return length;
}

static int32_t characters_in_line(const char *line) {
    int32_t count = 0;
    for (; !strchr("\r\n", *line); line += character_length(line)) count++;
    return count;
}

/* NULL after the last. A line ends with LF, CR LF or CR. */
static const char *next_line(const char *line) {
    line += strcspn(line, "\r\n");
    line += line[0] == '\r' && line[1] == '\n';
    return line[0] && line[1] ? line + 1 : NULL;
}

/* How much of `room` lies left of what is aligned. */
static int32_t left_share(const TextSpec *text, int32_t room) {
    return room * (int32_t)text->align / ALIGN_RIGHT;
}

void text_place(const TextSpec *text, int32_t at[AXES], int32_t size[AXES]) {
    int32_t count[AXES] = {0};
    for (const char *line = text->text; line; line = next_line(line), count[AXIS_Y]++)
        count[AXIS_X] = MAX(count[AXIS_X], characters_in_line(line));
    for (Axis axis = AXIS_X; axis < AXES; axis++)
        size[axis] = count[axis] * glyph_side(text, axis) * text->scale;
    at[AXIS_X] = text->at[AXIS_X] - left_share(text, size[AXIS_X]);
    at[AXIS_Y] = text->at[AXIS_Y];
}

static uint32_t find_glyph(const Font *font, const char *character) {
    const char *list = font->text->characters;
    const size_t length = character_length(character);
    uint32_t glyph = 0;
    if (!list) glyph = length == 1 ? (uint32_t)(*character - ' ') : NO_GLYPH;
    for (; list && strncmp(list, character, length) != 0; list += character_length(list), glyph++)
        if (!*list) return NO_GLYPH;
    return glyph < font->count ? glyph : NO_GLYPH;
}

/* Many fonts have only capitals. */
static uint32_t glyph_for(const Font *font, const char *character) {
    const uint32_t glyph = find_glyph(font, character);
    if (glyph != NO_GLYPH || !islower((unsigned char)*character)) return glyph;
    return find_glyph(font, (const char[]){(char)toupper((unsigned char)*character), 0});
}

static bool thin_pixel(char letter, int32_t x, int32_t y) {
    return x >= 0 && x < FONT_WIDTH && y >= 0 && font_pixel(letter, (unsigned)x, (unsigned)y);
}

/* Strokes are two pixels wide, which a television needs, wherever that closes no gap. */
static bool bold_pixel(char letter, int32_t x, int32_t y) {
    /* With three strokes across, the outer ones grow outward. */
    if (strchr("MWmw", letter))
        return x >= 0 && x < 7 && thin_pixel(letter, MIN(MAX(x - 1, 0), 4), y);
    return thin_pixel(letter, x - 1, y) ||
           (thin_pixel(letter, x - 2, y) && !thin_pixel(letter, x, y));
}

static ArtPixel glyph_pixel(const Font *font, uint32_t glyph, int32_t x, int32_t y) {
    const TextSpec *text = font->text;
    if (font->sheet)
        return sheet_pixel(font->sheet,
                           glyph % font->across * (uint32_t)glyph_side(text, AXIS_X) + (uint32_t)x,
                           glyph / font->across * (uint32_t)glyph_side(text, AXIS_Y) + (uint32_t)y);
    const char letter = (char)(' ' + glyph);
    if (bold_pixel(letter, x, y)) return ART_PIXEL_LOOSE | rgb9_from_color(text->color);
    const bool shaded = text->has_shadow && bold_pixel(letter, x - 1, y - 1);
    return shaded ? ART_PIXEL_LOOSE | rgb9_from_color(text->shadow) : 0;
}

static bool open_font(Cutting *cutting, const TextSpec *text, Font *font) {
    *font = (Font){text, NULL, 1, PRINTABLE};
    if (!text->font.pointer) return true;
    Sheet *sheet = strip_sheet(cutting, &text->font);
    if (!sheet || !sheets_decode(&cutting->sheets, sheet, cutting->job)) return false;
    const uint32_t width = (uint32_t)glyph_side(text, AXIS_X),
                   height = (uint32_t)glyph_side(text, AXIS_Y);
    if (sheet->width % width || sheet->height % height)
        return job_refuse(cutting->job, text->font.pointer,
                          "The font is %ux%u, which is not a whole number of %ux%u characters. "
                          "Give one character's \"size\".",
                          sheet->width, sheet->height, width, height);
    *font =
        (Font){text, sheet, sheet->width / width, sheet->width / width * (sheet->height / height)};
    return true;
}

static bool draw_line(const Font *font, const char *line, ArtPixel *corner, size_t stride,
                      Job *job) {
    const TextSpec *text = font->text;
    const int32_t scale = text->scale, width = glyph_side(text, AXIS_X) * scale,
                  height = glyph_side(text, AXIS_Y) * scale;
    corner +=
        left_share(text, (int32_t)stride) - left_share(text, characters_in_line(line) * width);
    for (; !strchr("\r\n", *line); line += character_length(line), corner += width) {
        const uint32_t glyph = glyph_for(font, line);
        if (glyph == NO_GLYPH && *line == ' ') continue;
        if (glyph == NO_GLYPH)
            return job_refuse(job, text->pointer, "The font has no \"%.*s\". %s",
                              (int)character_length(line), line,
                              font->sheet
                                  ? "List its \"characters\" in the order of its picture."
                                  : "The built-in one is ASCII; give a \"font\" that has it.");
        if (!job_continues(job)) return false;
        for (int32_t y = 0; y < height; y++)
            for (int32_t x = 0; x < width; x++)
                corner[(size_t)y * stride + (size_t)x] =
                    glyph_pixel(font, glyph, x / scale, y / scale);
    }
    return true;
}

bool text_draw(Cutting *cutting, const TextSpec *text, Sheet *picture) {
    int32_t at[AXES], size[AXES];
    text_place(text, at, size);
    *picture = (Sheet){.width = (uint32_t)size[AXIS_X], .height = (uint32_t)size[AXIS_Y]};
    const size_t stride = picture->width, area = stride * picture->height;
    Font font;
    if (!open_font(cutting, text, &font) || !job_affords(cutting->job, area, sizeof(ArtPixel)))
        return false;
    ArtPixel *corner = picture->pixels = memory_zeroed(area, sizeof *corner);
    for (const char *line = text->text; line; line = next_line(line)) {
        if (!draw_line(&font, line, corner, stride, cutting->job)) return false;
        corner += stride * (size_t)(glyph_side(text, AXIS_Y) * text->scale);
    }
    return true;
}
