#include "renderer/support/memory.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct ArenaBlock {
    struct ArenaBlock *previous;
    alignas(max_align_t) uint8_t bytes[];
};

static void *checked(void *memory) {
    if (memory) return memory;
    fputs("scrolld: out of memory\n", stderr);
    abort();
}

void *memory_zeroed(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size));
}

void *memory_resized(void *old, size_t count, size_t size) {
    return checked(reallocarray(old, count ? count : 1, size));
}

void *arena_zeroed(Arena *arena, size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX) return checked(NULL);
    struct ArenaBlock *block = memory_zeroed(1, sizeof *block + bytes);
    block->previous = arena->last;
    arena->last = block;
    return block->bytes;
}

void *arena_copy(Arena *arena, const void *from, size_t size) {
    void *copy = arena_zeroed(arena, 1, size);
    return size ? memcpy(copy, from, size) : copy;
}

char *arena_printf(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = arena_zeroed(arena, 1, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void arena_free(Arena *arena) {
    while (arena->last) {
        struct ArenaBlock *block = arena->last;
        arena->last = block->previous;
        free(block);
    }
}
