/* The SingleStepTests cases: one instruction each, from a random state. */
#include "tests/support/test.h"
#include "tests/vdpmodel/m68k/support/bench.h"

#include <jansson.h>
#include <libdeflate.h>
#include <stdio.h>
#include <string.h>

static const char *const REGISTERS[] = {"d0", "d1", "d2", "d3", "d4", "d5", "d6", "d7",
                                        "a0", "a1", "a2", "a3", "a4", "a5", "a6"};
enum { QUEUE_BYTES = 4 /* a case's pc is that far past its opcode */ };

static uint32_t member(const json_t *object, const char *key) {
    return (uint32_t)json_integer_value(json_object_get(object, key));
}

static uint32_t item(const json_t *array, size_t index) {
    return (uint32_t)json_integer_value(json_array_get(array, index));
}

static void set_up(Bench *bench, const json_t *initial) {
    M68kRegisters *state = &bench->cpu.state;
    *state = (M68kRegisters){.pc = member(initial, "pc") - QUEUE_BYTES};
    for (unsigned k = 0; k < 15; k++) state->r[k] = member(initial, REGISTERS[k]);
    state->r[15] = member(initial, "usp");
    state->other_sp = member(initial, "ssp");
    m68k_set_status(state, (uint16_t)member(initial, "sr"));
    bench->cpu.cycle = 0;
    bench->cpu.trace_due = false;
    const json_t *ram = json_object_get(initial, "ram");
    for (size_t k = 0; k < json_array_size(ram); k++)
        bench_set_word(bench, item(json_array_get(ram, k), 0),
                       (uint16_t)item(json_array_get(ram, k), 1));
}

static bool agrees(const json_t *test, const char *what, uint32_t got, uint32_t want) {
    if (got != want)
        printf("%s: %s is %X, not %X\n", json_string_value(json_object_get(test, "name")), what,
               got, want);
    return got == want;
}

static bool passes(Bench *bench, const json_t *test) {
    const json_t *final = json_object_get(test, "final"), *ram = json_object_get(final, "ram");
    const M68kRegisters *state = &bench->cpu.state;
    set_up(bench, json_object_get(test, "initial"));
    m68k_run(&bench->cpu, 1);

    bool ok = agrees(test, "cycles", (uint32_t)bench->cpu.cycle, member(test, "cycles"));
    for (unsigned k = 0; k < 15; k++)
        ok &= agrees(test, REGISTERS[k], state->r[k], member(final, REGISTERS[k]));
    const bool supervisor = m68k_status(state) & 0x2000;
    ok &= agrees(test, "sr", m68k_status(state), member(final, "sr"));
    ok &= agrees(test, "sp", state->r[15], member(final, supervisor ? "ssp" : "usp"));
    ok &= agrees(test, "other sp", state->other_sp, member(final, supervisor ? "usp" : "ssp"));
    /* STOP does not refill the queue. */
    const uint32_t queue = state->activity == M68K_STOPPED ? 0 : QUEUE_BYTES;
    ok &= agrees(test, "pc", state->pc + queue, member(final, "pc"));
    for (size_t k = 0; k < json_array_size(ram); k++) {
        const uint32_t address = item(json_array_get(ram, k), 0);
        ok &= agrees(test, "a word", bench_word(bench, address), item(json_array_get(ram, k), 1));
        bench_set_word(bench, address, 0);
    }
    return ok;
}

static bool is_blank(const Bench *bench) {
    return !bench->memory[0] && !memcmp(bench->memory, bench->memory + 1, sizeof bench->memory - 1);
}

TEST(every_case_passes_on_registers_memory_and_cycles) {
    const char *path = test_outside_data("cpu/m68000.jsonl.gz");
    if (!path) return;
    Buffer packed = test_read_file(path), text = {0};
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    enum { ROOM = 64 << 20 };
    REQUIRE(libdeflate_gzip_decompress(inflater, packed.data, packed.size,
                                       buffer_reserve(&text, ROOM), ROOM,
                                       &text.size) == LIBDEFLATE_SUCCESS);
    Bench *paged = bench_new(true), *unpaged = bench_new(false);
    unsigned cases = 0, failures = 0;
    for (const char *line = (const char *)text.data, *last = line + text.size, *end;
         (end = memchr(line, '\n', (size_t)(last - line))); line = end + 1, cases++) {
        json_t *test = json_loadb(line, (size_t)(end - line), 0, NULL);
        failures += !test || !passes(paged, test) || !passes(unpaged, test);
        json_decref(test);
    }
    CHECK_EQUAL(cases, 127 * 200);
    CHECK_EQUAL(failures, 0);
    /* Each case wiped the words that it lists, so anything left is a stray write. */
    CHECK(is_blank(paged) && is_blank(unpaged));
    memory_free(paged);
    memory_free(unpaged);
    libdeflate_free_decompressor(inflater);
    buffer_free(&text);
    buffer_free(&packed);
}
