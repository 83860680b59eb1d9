#include "api/tiled/readers.h"

#include <endian.h>
#include <libdeflate.h>
#include <nettle/base64.h>
#include <string.h>

typedef struct {
    const Document *document;
    const json_t *layer;
    uint32_t *ids;
    size_t count;
} Target;

static bool refuse(const Target *target, const char *why) {
    return document_refuse(target->document, "has a layer, \"%.80s\", %s",
                           field_text(target->layer, "name"), why);
}

static bool check_count(const Target *target, size_t found) {
    return found == target->count ||
           refuse(target, arena_printf(target->document->arena,
                                       "with %zu tiles where its size calls for %zu.", found,
                                       target->count));
}

static bool refuse_id(const Target *target, size_t at) {
    return refuse(target, arena_printf(target->document->arena,
                                       "whose item %zu is no tile id: those are whole numbers "
                                       "from 0 to 4294967295.",
                                       at + 1));
}

static bool read_array(const Target *target, const json_t *data) {
    if (!check_count(target, json_array_size(data))) return false;
    for (size_t k = 0; k < target->count; k++) {
        const json_t *item = json_array_get(data, k);
        const double id = json_is_number(item) ? json_number_value(item) : -1;
        if (id < 0 || id > UINT32_MAX || id != (uint32_t)id) return refuse_id(target, k);
        target->ids[k] = (uint32_t)id;
    }
    return true;
}

static const char *past_spaces(const char *text) {
    while (*text == ' ' || *text == '\n' || *text == '\r' || *text == '\t') text++;
    return text;
}

static bool read_csv(const Target *target, const char *text) {
    size_t found = 0;
    for (text = past_spaces(text); *text; found++) {
        const char *start = text;
        uint64_t id = 0;
        for (; *text >= '0' && *text <= '9' && id <= UINT32_MAX; text++)
            id = id * 10 + (uint64_t)(*text - '0');
        if (text == start || id > UINT32_MAX) return refuse_id(target, found);
        if (found < target->count) target->ids[found] = (uint32_t)id;
        text = past_spaces(text);
        text = past_spaces(text + (*text == ','));
    }
    return check_count(target, found);
}

/* Straight into the ids, so it cannot grow past the layer's size. */
static bool inflate_ids(const Target *target, Span packed, bool gzip, size_t *size) {
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater) return refuse(target, "for which there is no memory.");
    const enum libdeflate_result result = (gzip ? libdeflate_gzip_decompress
                                                : libdeflate_zlib_decompress)(
        inflater, packed.data, packed.size, target->ids, target->count * sizeof(uint32_t), size);
    libdeflate_free_decompressor(inflater);
    if (result == LIBDEFLATE_SUCCESS) return true;
    return refuse(target, result == LIBDEFLATE_INSUFFICIENT_SPACE
                              ? "with more tiles than its size calls for."
                              : "whose compressed data is damaged. Save the map again.");
}

static bool unpack(const Target *target, Span packed) {
    const json_t *layer = target->layer;
    size_t size = packed.size;
    if (field_is(layer, "compression", "zlib") || field_is(layer, "compression", "gzip")) {
        if (!inflate_ids(target, packed, field_is(layer, "compression", "gzip"), &size))
            return false;
    } else if (!field_is(layer, "compression", "")) {
        return refuse(target, arena_printf(target->document->arena,
                                           "compressed with %.20s. In the map's properties, set "
                                           "Tile Layer Format to CSV, or to Base64 with zlib.",
                                           field_text(layer, "compression")));
    } else if (size == target->count * sizeof(uint32_t)) {
        memcpy(target->ids, packed.data, size);
    }
    if (size % sizeof(uint32_t)) return refuse(target, "whose data ends within a tile id.");
    for (size_t k = 0; k < target->count; k++) target->ids[k] = le32toh(target->ids[k]);
    return check_count(target, size / sizeof(uint32_t));
}

static bool read_base64(const Target *target, const json_t *data) {
    const size_t length = json_string_length(data);
    if (!job_affords(target->document->job, BASE64_DECODE_LENGTH(length), 1)) return false;
    uint8_t *bytes = memory_zeroed(BASE64_DECODE_LENGTH(length), 1);
    size_t size = 0;
    struct base64_decode_ctx decoder;
    base64_decode_init(&decoder);
    const bool read = base64_decode_update(&decoder, &size, bytes, length, json_string_value(data))
                          ? unpack(target, (Span){bytes, size})
                          : refuse(target, "whose data is not valid base64.");
    memory_free(bytes);
    return read;
}

bool layer_data_read(const Document *document, const json_t *layer, const json_t *data,
                     uint32_t *ids, size_t count) {
    Target target = {document, layer, NULL, count};
    target.ids = ids;
    if (json_is_array(data)) return read_array(&target, data);
    if (!json_is_string(data)) return refuse(&target, "with no data.");
    if (field_is(layer, "encoding", "base64")) return read_base64(&target, data);
    if (field_is(layer, "encoding", "csv") || field_is(layer, "encoding", ""))
        return read_csv(&target, json_string_value(data));
    return refuse(&target, "whose encoding is neither csv nor base64.");
}
