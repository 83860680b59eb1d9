/* Allocation. Limits bound what a job asks for, so running out of memory ends the program. */
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

__attribute__((returns_nonnull, malloc)) void *memory_zeroed(size_t count, size_t size);
__attribute__((returns_nonnull)) void *memory_resized(void *old, size_t count, size_t size);

/* Owns many blocks that end together. A zeroed Arena is empty. */
typedef struct {
    struct ArenaBlock *last;
} Arena;

__attribute__((returns_nonnull)) void *arena_zeroed(Arena *arena, size_t count, size_t size);
__attribute__((returns_nonnull)) void *arena_copy(Arena *arena, const void *from, size_t size);
__attribute__((returns_nonnull, format(printf, 2, 3))) char *arena_printf(Arena *arena,
                                                                          const char *format, ...);
void arena_free(Arena *arena);
