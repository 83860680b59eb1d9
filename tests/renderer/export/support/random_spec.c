#include "tests/renderer/export/support/staged.h"

#include "renderer/support/random.h"

typedef struct {
    Buffer text;
    uint64_t state;
    unsigned width, height;
    enum { UPRIGHT_PLANE, UPRIGHT_COLUMNS, UPRIGHT_LINES, UPRIGHT_KINDS } upright;
} Writer;

static unsigned below(Writer *writer, unsigned count) {
    return random_below(&writer->state, count);
}

/* Each draw is a statement of its own, as the order of a call's arguments is open. */
static void put_number(Writer *writer, const char *before, unsigned size) {
    buffer_printf(&writer->text, "%s%.2f", before, below(writer, 200 * size) / 100.0 - size);
}

static void put_span(Writer *writer, const char *key, unsigned count) {
    const unsigned first = below(writer, 2) ? 0 : below(writer, count - 2);
    const unsigned last =
        below(writer, 2) ? count - 1 : first + 1 + below(writer, count - first - 1);
    buffer_printf(&writer->text, "\"%s\": [%u, %u]", key, first, last);
}

static void put_color(Writer *writer, const char *before) {
    buffer_printf(&writer->text, "%s\"#%06x\"", before, below(writer, 1 << 24));
}

static void put_wave(Writer *writer, const char *keys, const char *span, unsigned count) {
    buffer_printf(&writer->text, ", {\"type\": \"wave\", \"period\": 9, %s", keys);
    put_span(writer, span, count);
    put_number(writer, ", \"amplitude\": ", 20);
    buffer_printf(&writer->text, "}");
}

static void put_plane(Writer *writer, const char *name) {
    static const char *const sources[] = {"\"image\": \"noise-128x64\", ",
                                          "\"image\": \"noise-328x72\", ",
                                          "\"image\": \"noise-72x40\", \"priority\": true, "};
    buffer_printf(&writer->text, "\"%s\": {%s\"effects\": [", name,
                  sources[below(writer, COUNT_OF(sources))]);
    put_number(writer, "{\"type\": \"scroll\", \"speed\": ", 4);
    buffer_printf(&writer->text, "}");
    for (unsigned bands = below(writer, 3); bands--;) {
        buffer_printf(&writer->text, ", {\"type\": \"scroll\", ");
        put_span(writer, "lines", writer->height);
        put_number(writer, ", \"speed\": \"i / 128 + ", 1);
        buffer_printf(&writer->text, "\"}");
    }
    if (below(writer, 2)) put_wave(writer, "", "lines", writer->height);
    if (writer->upright == UPRIGHT_COLUMNS) put_wave(writer, "", "columns", writer->width / 16);
    if (writer->upright == UPRIGHT_LINES && below(writer, 4))
        put_wave(writer, "\"axis\": \"y\", \"wavelength\": 23, ", "lines", writer->height);
    buffer_printf(&writer->text, "]}");
}

/* Up to as many gradients as a line has room for, some changing on every line. */
static void put_palette(Writer *writer) {
    buffer_printf(&writer->text, ", \"palette\": [{\"type\": \"cycle\", \"colors\": [5, 6, 7], "
                                 "\"hold\": 2}");
    const unsigned gradients = below(writer, writer->width == 320 ? 4 : 5);
    for (unsigned k = 0; k < gradients; k++) {
        buffer_printf(&writer->text,
                      ", {\"type\": \"gradient\", \"color\": %u, \"offset\": \"t * 3\", ", k * k);
        put_span(writer, "lines", writer->height);
        put_color(writer, ", \"stops\": [");
        for (unsigned stops = below(writer, 2) ? 2 : 15; stops--;) put_color(writer, ", ");
        buffer_printf(&writer->text, "]}");
    }
    buffer_printf(&writer->text, "]");
}

Buffer random_export_spec(uint64_t seed) {
    static const char *const edges[] = {"top", "bottom", "left", "right"};
    Writer writer = {.state = seed};
    const bool pal = below(&writer, 3) == 0;
    writer.width = below(&writer, 2) ? 320 : 256;
    writer.height = pal && below(&writer, 2) ? 240 : 224;
    writer.upright = below(&writer, UPRIGHT_KINDS);
    Buffer *text = &writer.text;
    buffer_printf(text, "{\"frames\": %u, ", 6 + below(&writer, 12));
    buffer_printf(text,
                  "\"screen\": {\"width\": %u, \"height\": %u, \"region\": \"%s\", "
                  "\"shadow_highlight\": %s",
                  writer.width, writer.height, pal ? "pal" : "ntsc",
                  below(&writer, 5) ? "false" : "true");
    put_color(&writer, ", \"backdrop\": ");
    put_number(&writer, "}, \"camera\": {\"y\": \"t * ", 3);
    buffer_printf(text, "\"}, \"planes\": {");
    put_plane(&writer, "a");
    buffer_printf(text, ", ");
    put_plane(&writer, "b");
    if (below(&writer, 4) == 0)
        buffer_printf(text, ", \"window\": {\"image\": \"noise-32x32\", \"edge\": \"%s\"}",
                      edges[below(&writer, COUNT_OF(edges))]);
    buffer_printf(text, "}");
    if (below(&writer, 2))
        buffer_printf(text,
                      ", \"sprites\": [{\"sheet\": \"noise-48x24\", \"size\": [24, 24], "
                      "\"hold\": 2, \"count\": %u, \"x\": \"i * 9 + t * 3\", "
                      "\"y\": \"i * 7 - t * 2\"}]",
                      1 + below(&writer, 30));
    put_palette(&writer);
    buffer_printf(text, "}");
    return writer.text;
}
