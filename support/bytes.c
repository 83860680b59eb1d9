#include "support/bytes.h"

#include "support/memory.h"

#include <endian.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

Span span_of_text(const char *text) {
    return (Span){(const uint8_t *)text, strlen(text)};
}

bool span_equal(Span a, Span b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

bool span_starts_with(Span span, const char *prefix) {
    const Span start = span_of_text(prefix);
    return span.size >= start.size && span_equal((Span){span.data, start.size}, start);
}

Span span_without_byte_order_mark(Span text) {
    return span_starts_with(text, "\xEF\xBB\xBF") ? (Span){text.data + 3, text.size - 3} : text;
}

uint8_t *buffer_reserve(Buffer *buffer, size_t count) {
    if (!buffer->data || count > buffer->capacity - buffer->size) {
        const size_t needed = buffer->size + count, doubled = 2 * buffer->capacity + 64;
        buffer->capacity = needed > doubled ? needed : doubled;
        buffer->data = memory_resized(buffer->data, buffer->capacity, 1);
    }
    return buffer->data + buffer->size;
}

uint8_t *buffer_extend(Buffer *buffer, size_t count) {
    uint8_t *room = buffer_reserve(buffer, count);
    buffer->size += count;
    return room;
}

void buffer_append(Buffer *buffer, const void *data, size_t size) {
    if (size) memcpy(buffer_extend(buffer, size), data, size);
}

void buffer_append_be16(Buffer *buffer, uint16_t value) {
    const uint16_t big = htobe16(value);
    buffer_append(buffer, &big, sizeof big);
}

void buffer_append_be32(Buffer *buffer, uint32_t value) {
    const uint32_t big = htobe32(value);
    buffer_append(buffer, &big, sizeof big);
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    va_start(arguments, format);
    vsnprintf((char *)buffer_reserve(buffer, length + 1), length + 1, format, arguments);
    va_end(arguments);
    buffer->size += length;
}

void buffer_free(Buffer *buffer) {
    memory_free(buffer->data);
    *buffer = (Buffer){0};
}
