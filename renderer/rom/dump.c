#include "renderer/rom/dump.h"

#include "support/memory.h"

#include <ctype.h>
#include <string.h>

enum {
    HEADER_END = 0x200,
    SYSTEM_NAME = 0x100,
    DEVICES = 0x190,
    REGIONS = 0x1F0,
    FIELD_BYTES = 16,
    COPIER_HEADER = 512,
    SMD_BLOCK = 0x4000,
};

/* After `skip` bytes, each block holds its odd bytes and then its even ones. So blocks of 2 are a
 * byte-swapped file, and blocks of 1 a plain one. */
typedef struct {
    size_t skip, block;
} Layout;

/* Puts the ROM's first `size` bytes in order. What is left after the whole blocks stays as it is.
 */
static void reorder(Span file, Layout layout, uint8_t *out, size_t size) {
    const uint8_t *in = file.data + layout.skip;
    const size_t block = layout.block,
                 whole = block > 1 ? (file.size - layout.skip) / block * block : 0;
    size_t at = 0;
    for (size_t start = 0; start < whole && at < size; start += block)
        for (; at < start + block && at < size; at++)
            out[at] = in[start + (at - start) / 2 + (at % 2 ? 0 : block / 2)];
    memcpy(out + at, in + at, size - at);
}

typedef struct {
    Layout layout;
    size_t size;
    uint8_t header[HEADER_END];
} Reading;

static uint32_t vector(const Reading *reading, size_t number) {
    const uint8_t *bytes = reading->header + 4 * number;
    return (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static bool system_is(const Reading *reading, const char *name) {
    const uint8_t *field = reading->header + SYSTEM_NAME;
    return memcmp(field + (field[0] == ' '), name, strlen(name)) == 0;
}

static bool is_marked(const Reading *reading) {
    return system_is(reading, "SEGA");
}

static bool starts_inside(const Reading *reading) {
    const uint32_t start = vector(reading, 1);
    return start % 2 == 0 && start >= 8 && start < reading->size;
}

/* Early consoles run a ROM without the mark, so a small test may lack it. */
static bool has_sane_vectors(const Reading *reading) {
    const uint32_t stack = vector(reading, 0);
    return starts_inside(reading) && reading->header[4] == 0 && stack % 2 == 0 &&
           (stack == 0 || stack >= 0xE00000);
}

static bool find_reading(Span file, bool (*fits)(const Reading *), Reading *reading) {
    const Layout layouts[] = {{0, 1},
                              {0, 2},
                              {COPIER_HEADER, SMD_BLOCK},
                              {0, SMD_BLOCK},
                              {COPIER_HEADER, 1},
                              {0, file.size / 2 * 2}};
    for (const Layout *layout = layouts; layout < layouts + COUNT_OF(layouts); layout++) {
        if (file.size <= layout->skip) continue;
        *reading = (Reading){.layout = *layout, .size = file.size - layout->skip};
        reorder(file, *layout, reading->header,
                reading->size < HEADER_END ? reading->size : HEADER_END);
        if (fits(reading)) return true;
    }
    return false;
}

/* Either the letters J, U and E, or one hexadecimal digit with a bit for each region. */
static void read_regions(const uint8_t *field, Dump *dump) {
    char text[4] = {0};
    for (size_t k = 0; k < 3; k++) text[k] = (char)toupper(field[k] ? field[k] : ' ');
    unsigned bits = 0;
    if (strcmp(text, "EUR") == 0) {
        bits = 8;
    } else if (strpbrk(text, "JUE")) {
        bits =
            (strchr(text, 'J') ? 1 : 0) | (strchr(text, 'U') ? 4 : 0) | (strchr(text, 'E') ? 8 : 0);
    } else if (isxdigit(text[0] & 0x7F) && text[1] == ' ') {
        bits = (unsigned)(text[0] <= '9' ? text[0] - '0' : text[0] - 'A' + 10);
    }
    dump->japan = bits & 1;
    dump->america = bits & 4;
    dump->europe = bits & 10;
}

static bool check_marked(const Reading *reading, Job *job) {
    const char *other = system_is(reading, "SEGA 32X")    ? "32X"
                        : system_is(reading, "SEGA PICO") ? "Pico"
                                                          : NULL;
    if (other)
        return job_fail(job, PROBLEM_UNREADABLE, NULL,
                        "The ROM's header says that it is for the Sega %s. Only Mega Drive ROMs "
                        "can be run.",
                        other);
    if (starts_inside(reading)) return true;
    return job_fail(job, PROBLEM_UNREADABLE, NULL,
                    "The ROM is cut short or damaged: it is to start at $%06X, which is not an "
                    "even address within its %zu bytes.",
                    vector(reading, 1), reading->size);
}

bool dump_is_rom(Span file) {
    Reading reading;
    return find_reading(file, is_marked, &reading) ||
           find_reading(file, has_sane_vectors, &reading);
}

bool dump_read(Span file, Dump *dump, Job *job) {
    Reading reading;
    if (!refuse_other_files(file, job)) return false;
    if (find_reading(file, is_marked, &reading)) {
        if (!check_marked(&reading, job)) return false;
    } else if (!find_reading(file, has_sane_vectors, &reading)) {
        return job_fail(job, PROBLEM_UNREADABLE, NULL,
                        "The file (%zu bytes) is neither a JSON spec nor a Mega Drive ROM: it has "
                        "no \"SEGA\" at offset $100 and no 68000 vectors at its start. SGDK leaves "
                        "its ROM in out/rom.bin.",
                        file.size);
    }
    *dump = (Dump){.rom = {file.data + reading.layout.skip, reading.size}};
    if (reading.layout.block > 1) {
        if (!job_affords(job, 1, reading.size)) return false;
        reorder(file, reading.layout, buffer_extend(&dump->reordered, reading.size), reading.size);
        dump->rom = buffer_span(&dump->reordered);
    }
    if (!is_marked(&reading)) return true;
    read_regions(reading.header + REGIONS, dump);
    dump->six_buttons = memchr(reading.header + DEVICES, '6', FIELD_BYTES);
    return true;
}
