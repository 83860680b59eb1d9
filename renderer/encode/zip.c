#include "renderer/encode/zip.h"

#include "renderer/encode/deflate.h"

#include <endian.h>
#include <libdeflate.h>
#include <string.h>

enum {
    VERSION = 20,
    MADE_ON_UNIX = 3 << 8,
    UTF8_NAMES = 1 << 11,
    STORED = 0,
    DEFLATED = 8,
    JANUARY_1_1980 = 1 << 5 | 1,
    PLAIN_FILE_MODE = 0100644,
    LEVEL = 6,
};

/* Every field of the format is one little-endian word or two. */
#define LONG(value) (uint16_t)(value), (uint16_t)((value) >> 16)
#define APPEND_WORDS(out, ...)                                                                     \
    append_words(out, (const uint16_t[]){__VA_ARGS__}, sizeof((const uint16_t[]){__VA_ARGS__}) / 2)

static void append_words(Buffer *out, const uint16_t *words, size_t count) {
    for (size_t k = 0; k < count; k++) buffer_append(out, &(uint16_t){htole16(words[k])}, 2);
}

void zip_add(Zip *zip, const char *name, Span content, bool deflate) {
    Buffer compressed = {0};
    if (deflate && content.size) {
        Deflater deflater = {.level = LEVEL};
        deflater_append(&deflater, DEFLATE_RAW, content, &compressed);
        deflater_free(&deflater);
    }
    const bool smaller = compressed.size && compressed.size < content.size;
    const Span data = smaller ? buffer_span(&compressed) : content;
    const uint32_t crc = libdeflate_crc32(0, content.data, content.size);
    const size_t name_size = strlen(name), offset = zip->out->size;
    /* The file's own header and its directory entry both hold these. */
    const uint16_t facts[] = {VERSION,
                              UTF8_NAMES,
                              smaller ? DEFLATED : STORED,
                              0,
                              JANUARY_1_1980,
                              LONG(crc),
                              LONG(data.size),
                              LONG(content.size),
                              (uint16_t)name_size,
                              0};

    buffer_append(zip->out, "PK\3\4", 4);
    append_words(zip->out, facts, sizeof facts / 2);
    buffer_append(zip->out, name, name_size);
    buffer_append(zip->out, data.data, data.size);

    buffer_append(&zip->directory, "PK\1\2", 4);
    APPEND_WORDS(&zip->directory, MADE_ON_UNIX | VERSION);
    append_words(&zip->directory, facts, sizeof facts / 2);
    APPEND_WORDS(&zip->directory, 0, 0, 0, 0, PLAIN_FILE_MODE, LONG(offset));
    buffer_append(&zip->directory, name, name_size);
    zip->count++;
    buffer_free(&compressed);
}

void zip_finish(Zip *zip) {
    const size_t offset = zip->out->size;
    buffer_append(zip->out, zip->directory.data, zip->directory.size);
    buffer_append(zip->out, "PK\5\6", 4);
    APPEND_WORDS(zip->out, 0, 0, (uint16_t)zip->count, (uint16_t)zip->count,
                 LONG(zip->directory.size), LONG(offset), 0);
    buffer_free(&zip->directory);
}
