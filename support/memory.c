#include "support/memory.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

struct ArenaBlock {
    struct ArenaBlock *previous;
    alignas(max_align_t) uint8_t bytes[];
};

/* Stands before every block. */
typedef struct {
    alignas(max_align_t) size_t charged;
    uint64_t budget_id; /* 0: none */
} Header;

/* What malloc keeps beside a block and rounds it up by, which matters for millions of tiny ones. */
enum { MALLOC_OVERHEAD = 24 };

static _Thread_local MemoryBudget *thread_budget;

void memory_budget_start(MemoryBudget *budget, size_t limit) {
    static atomic_uint_fast64_t budgets_started;
    *budget = (MemoryBudget){.id = ++budgets_started, .limit = limit};
}

/* An overflow gives a size that no system has, with room left for headers. */
static size_t total_bytes(size_t count, size_t size) {
    const size_t absurd = PTRDIFF_MAX / 2;
    size_t bytes = 0;
    return __builtin_mul_overflow(count, size, &bytes) || bytes > absurd ? absurd : bytes;
}

/* An empty block gets a byte: a leak checker takes a pointer past its end for none at all. */
static size_t block_cost(size_t count, size_t size) {
    return MAX(total_bytes(count, size), 1) + sizeof(Header) + MALLOC_OVERHEAD;
}

bool memory_budget_admits(MemoryBudget *budget, size_t count, size_t size) {
    if (budget->used + block_cost(count, size) > budget->limit) budget->exceeded = true;
    return !budget->exceeded;
}

void memory_charge_to(MemoryBudget *budget) {
    thread_budget = budget;
}

static void *charge(Header *header, size_t cost) {
    if (!header) {
        fputs("scrolld: out of memory\n", stderr);
        abort();
    }
    MemoryBudget *budget = thread_budget;
    *header = (Header){cost, budget ? budget->id : 0};
    if (budget && atomic_fetch_add(&budget->used, cost) + cost > budget->limit)
        budget->exceeded = true;
    return header + 1;
}

static Header *refund(void *memory) {
    if (!memory) return NULL;
    Header *header = (Header *)memory - 1;
    if (thread_budget && header->budget_id == thread_budget->id)
        thread_budget->used -= header->charged;
    return header;
}

void *memory_zeroed(size_t count, size_t size) {
    const size_t cost = block_cost(count, size);
    return charge(calloc(1, cost - MALLOC_OVERHEAD), cost);
}

void *memory_resized(void *old, size_t count, size_t size) {
    const size_t cost = block_cost(count, size);
    return charge(realloc(refund(old), cost - MALLOC_OVERHEAD), cost);
}

void memory_free(void *memory) {
    free(refund(memory));
}

void *memory_resized_for_library(void *old, size_t size) {
    const bool fits = !thread_budget || memory_budget_admits(thread_budget, 1, size);
    return fits ? memory_resized(old, 1, size) : NULL;
}

void *memory_for_library(size_t size) {
    return memory_resized_for_library(NULL, size);
}

void *arena_zeroed(Arena *arena, size_t count, size_t size) {
    struct ArenaBlock *block = memory_zeroed(1, sizeof *block + total_bytes(count, size));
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
        memory_free(block);
    }
}
