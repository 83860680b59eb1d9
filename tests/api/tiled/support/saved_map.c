#include "tests/api/tiled/support/saved_map.h"

#include <libdeflate.h>
#include <nettle/base64.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void append_packed(Buffer *out, const uint32_t *ids, size_t count, LayerFormat format) {
    Buffer plain = {0}, packed = {0};
    for (size_t k = 0; k < count; k++) buffer_append_be32(&plain, __builtin_bswap32(ids[k]));
    struct libdeflate_compressor *packer = libdeflate_alloc_compressor(1);
    const size_t room = 2 * plain.size + 64;
    packed.size = (format == AS_GZIP ? libdeflate_gzip_compress : libdeflate_zlib_compress)(
        packer, plain.data, plain.size, buffer_reserve(&packed, room), room);
    const Buffer *bytes = format == AS_BASE64 ? &plain : &packed;
    base64_encode_raw((char *)buffer_extend(out, BASE64_ENCODE_RAW_LENGTH(bytes->size)),
                      bytes->size, bytes->data);
    libdeflate_free_compressor(packer);
    buffer_free(&plain);
    buffer_free(&packed);
}

void append_layer_data(Buffer *out, const uint32_t *ids, size_t count, LayerFormat format,
                       bool json) {
    if (format >= AS_BASE64) {
        const char *compression = format == AS_ZLIB ? "zlib" : format == AS_GZIP ? "gzip" : "";
        buffer_printf(out,
                      json ? "'encoding': 'base64', 'compression': '%s', 'data': '"
                           : "<data encoding='base64' compression='%s'>\r\n   ",
                      compression);
        append_packed(out, ids, count, format);
        buffer_printf(out, json ? "'" : "\r\n  </data>");
        return;
    }
    buffer_printf(out, json               ? "'data': ["
                       : format == AS_CSV ? "<data encoding='csv'>\r\n"
                                          : "<data>");
    for (size_t k = 0; k < count; k++)
        if (json || format == AS_CSV)
            buffer_printf(out, k + 1 < count ? "%u," : "%u\r\n", ids[k]);
        else
            buffer_printf(out, ids[k] ? "<tile gid='%u'/>" : "<tile/>", ids[k]);
    buffer_printf(out, json ? "]" : "</data>");
}

void save_text(Buffer *file, const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&text, format, arguments) < 0) abort();
    va_end(arguments);
    for (char *at = text; *at; at++)
        if (*at == '\'') *at = '"';
    file->size = 0;
    buffer_printf(file, "%s", text);
    free(text);
}
