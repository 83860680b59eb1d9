/* Rows of bytes through 256-entry tables, with vector code where the processor has it.
 *
 * `values` is a bound on the bytes of `from`; the lower it is, the faster. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Returns the highest byte written. */
uint8_t lookup_bytes(uint8_t *to, const uint8_t *from, size_t count, const uint8_t map[256],
                     unsigned values);

typedef struct {
    uint8_t low[256], high[256];
} WordMap;

/* Writes little-endian words. */
void lookup_words(uint8_t *to, const uint8_t *from, size_t count, const WordMap *map,
                  unsigned values);
