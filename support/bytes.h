/* Borrowed and growing runs of bytes. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *data;
    size_t size;
} Span;

/* A zeroed Buffer is empty. */
typedef struct {
    uint8_t *data;
    size_t size, capacity;
} Buffer;

Span span_of_text(const char *text);
bool span_starts_with(Span span, const char *prefix);
bool span_equal(Span a, Span b);
Span span_without_byte_order_mark(Span text);

static inline Span buffer_span(const Buffer *buffer) {
    return (Span){buffer->data, buffer->size};
}

/* Makes room for `count` more bytes and returns where they go; the size stays. */
__attribute__((returns_nonnull)) uint8_t *buffer_reserve(Buffer *buffer, size_t count);
/* The same, and adds them, unset, to the size. */
__attribute__((returns_nonnull)) uint8_t *buffer_extend(Buffer *buffer, size_t count);
void buffer_append(Buffer *buffer, const void *data, size_t size);
void buffer_append_be16(Buffer *buffer, uint16_t value);
void buffer_append_be32(Buffer *buffer, uint32_t value);
/* Leaves a NUL after the text, outside the size. */
__attribute__((format(printf, 2, 3))) void buffer_printf(Buffer *buffer, const char *format, ...);
void buffer_free(Buffer *buffer);
