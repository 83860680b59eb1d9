/* Allocation, charged to the budget of the job that the thread works for.
 *
 * A block that takes a job over its budget is still given, so that callers need no way out, and
 * the job stops at its next job_continues. Ask job_affords first for a block whose size a user
 * decides. If the system itself has no memory left, the program ends. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct {
    uint64_t id; /* tells its blocks from those that earlier jobs left in a cache */
    size_t limit;
    atomic_size_t used;
    atomic_bool exceeded; /* stays set */
} MemoryBudget;

void memory_budget_start(MemoryBudget *budget, size_t limit);
/* Whether that many more bytes fit. If not, the budget counts as exceeded. */
bool memory_budget_admits(MemoryBudget *budget, size_t count, size_t size);

/* What this thread allocates from now on is charged to `budget`, or with NULL to nobody. It goes by
 * thread because jansson and expat give their allocators no context. */
void memory_charge_to(MemoryBudget *budget);

__attribute__((returns_nonnull, malloc)) void *memory_zeroed(size_t count, size_t size);
__attribute__((returns_nonnull)) void *memory_resized(void *old, size_t count, size_t size);
void memory_free(void *memory);

/* malloc and realloc for libraries. Past the budget they give NULL, which stops the library. */
void *memory_for_library(size_t size);
void *memory_resized_for_library(void *old, size_t size);

/* Owns many blocks that end together. A zeroed Arena is empty. */
typedef struct {
    struct ArenaBlock *last;
} Arena;

__attribute__((returns_nonnull)) void *arena_zeroed(Arena *arena, size_t count, size_t size);
__attribute__((returns_nonnull)) void *arena_copy(Arena *arena, const void *from, size_t size);
__attribute__((returns_nonnull, format(printf, 2, 3))) char *arena_printf(Arena *arena,
                                                                          const char *format, ...);
void arena_free(Arena *arena);
