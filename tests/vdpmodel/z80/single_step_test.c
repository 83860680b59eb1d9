/* SingleStepTests/z80: a state, one instruction, and the state that follows. */
#include "tests/support/test.h"
#include "tests/vdpmodel/z80/support/difference.h"

#include <endian.h>
#include <jansson.h>
#include <libdeflate.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    uint8_t ram[0x10000];
    const json_t *ports; /* [port, value, "r" or "w"], at most one */
    size_t ports_matched;
} Board;

static unsigned item(const json_t *array, size_t index) {
    return (unsigned)json_integer_value(json_array_get(array, index));
}

static uint16_t word(const json_t *state, const char *key) {
    return (uint16_t)json_integer_value(json_object_get(state, key));
}

static uint16_t pair(const json_t *state, const char *high, const char *low) {
    return (uint16_t)(word(state, high) << 8 | word(state, low));
}

static Z80 z80_of(const json_t *state) {
    return (Z80){.af = pair(state, "a", "f"),
                 .bc = pair(state, "b", "c"),
                 .de = pair(state, "d", "e"),
                 .hl = pair(state, "h", "l"),
                 .ix = word(state, "ix"),
                 .iy = word(state, "iy"),
                 .sp = word(state, "sp"),
                 .pc = word(state, "pc"),
                 .other_af = word(state, "af_"),
                 .other_bc = word(state, "bc_"),
                 .other_de = word(state, "de_"),
                 .other_hl = word(state, "hl_"),
                 .wz = word(state, "wz"),
                 .i = (uint8_t)word(state, "i"),
                 .r = (uint8_t)word(state, "r"),
                 .interrupt_mode = (uint8_t)word(state, "im"),
                 .iff1 = word(state, "iff1"),
                 .iff2 = word(state, "iff2"),
                 .q = (uint8_t)word(state, "q"),
                 .after_ei = word(state, "ei"),
                 .after_ld_a_ir = word(state, "p")};
}

static uint8_t port_in(void *context, uint16_t port) {
    Board *board = context;
    const json_t *access = json_array_get(board->ports, 0);
    board->ports_matched += item(access, 0) == port;
    return (uint8_t)item(access, 1);
}

static void port_out(void *context, uint16_t port, uint8_t value) {
    Board *board = context;
    const json_t *access = json_array_get(board->ports, 0);
    board->ports_matched += item(access, 0) == port && item(access, 1) == value;
}

/* The name of what differs, or NULL. */
static const char *run_case(const json_t *test, Board *board) {
    const json_t *initial = json_object_get(test, "initial"),
                 *final = json_object_get(test, "final");
    const Z80Bus bus = {board->ram, sizeof board->ram, board, .in = port_in, .out = port_out};
    const json_t *entry;
    size_t i;
    board->ports = json_object_get(test, "ports");
    board->ports_matched = 0;
    json_array_foreach(json_object_get(initial, "ram"), i, entry) {
        board->ram[item(entry, 0)] = (uint8_t)item(entry, 1);
    }
    Z80 got = z80_of(initial), want = z80_of(final);
    z80_run(&got, &bus, 1);
    want.cycle = word(test, "cycles");
    want.halted = got.halted; /* the cases do not say */
    json_array_foreach(json_object_get(final, "ram"), i, entry) {
        if (board->ram[item(entry, 0)] != item(entry, 1)) return "memory";
    }
    if (board->ports_matched != json_array_size(board->ports)) return "ports";
    return z80_difference(&got, &want);
}

static Buffer read_gzip(const char *path) {
    Buffer packed = test_read_file(path), text = {0};
    const uint8_t *tail = packed.data + packed.size - 4;
    uint32_t size = 0;
    memcpy(&size, tail, sizeof size);
    size = le32toh(size);
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    CHECK_EQUAL(libdeflate_gzip_decompress(inflater, packed.data, packed.size,
                                           buffer_extend(&text, size), size, NULL),
                LIBDEFLATE_SUCCESS);
    libdeflate_free_decompressor(inflater);
    buffer_free(&packed);
    return text;
}

TEST(every_case_passes_on_registers_memory_and_cycles) {
    static Board board;
    const char *path = test_outside_data("cpu/z80.jsonl.gz");
    if (!path) return;
    Buffer text = read_gzip(path);
    unsigned cases = 0, failures = 0;
    for (const uint8_t *line = text.data, *end;
         (end = memchr(line, '\n', text.size - (size_t)(line - text.data))); line = end + 1) {
        json_t *test = json_loadb((const char *)line, (size_t)(end - line), 0, NULL);
        const char *difference = run_case(test, &board);
        if (difference && failures++ < 20)
            printf("%s: %s\n", json_string_value(json_object_get(test, "name")), difference);
        cases++;
        json_decref(test);
    }
    buffer_free(&text);
    CHECK_EQUAL(cases, 1604 * 12);
    CHECK_EQUAL(failures, 0);
}
