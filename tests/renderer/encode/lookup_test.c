#include "renderer/encode/lookup.h"
#include "tests/support/test.h"

/* The length of a row decides which code runs. */
TEST(rows_of_every_length_are_looked_up_alike) {
    enum { LONGEST = 130 };
    WordMap map;
    for (unsigned k = 0; k < 256; k++) {
        map.low[k] = (uint8_t)(k * 37 + 5);
        map.high[k] = (uint8_t)(k * 101 + 1);
    }
    for (unsigned values = 64; values <= 256; values *= 4)
        for (size_t count = 1; count <= LONGEST; count++) {
            uint8_t from[LONGEST], words[2 * LONGEST];
            for (size_t k = 0; k < count; k++) from[k] = (uint8_t)((k * 59 + count) % values);
            lookup_words(words, from, count, &map, values);
            size_t right = 0;
            for (size_t k = 0; k < count; k++)
                right += words[2 * k] == map.low[from[k]] && words[2 * k + 1] == map.high[from[k]];
            CHECK_EQUAL(right, count);
        }
}
