/* A ROM in each form that people keep one in, and the files that get sent in its place. */
#include "renderer/rom/dump.h"
#include "support/memory.h"
#include "tests/vdpmodel/console/support/machine.h"

#include <string.h>

enum { COPIER_HEADER = 512, SMD_BLOCK = 0x4000, ROM_BYTES = 3 * SMD_BLOCK };

static Buffer padded_rom(void) {
    Buffer rom = test_rom("demo");
    for (size_t at = rom.size; at < ROM_BYTES; at++)
        *buffer_extend(&rom, 1) = (uint8_t)(at * 7 + at / 251);
    return rom;
}

/* After a header, each block's odd bytes and then its even ones. */
static Buffer saved_as(Span rom, size_t header, size_t block) {
    Buffer file = {0};
    memset(buffer_extend(&file, header + rom.size), 0, header);
    for (size_t at = 0; at < rom.size; at++) {
        const size_t within = at % block;
        file.data[header + at - within + within / 2 + (at % 2 ? 0 : block / 2)] = rom.data[at];
    }
    return file;
}

static void check_reads_as(Span file, Span rom) {
    Job job = test_job();
    Dump dump;
    REQUIRE(dump_read(file, &dump, &job));
    CHECK(span_equal(dump.rom, rom));
    buffer_free(&dump.reordered);
}

static void check_refused_as(Span file, const char *cause) {
    Job job = test_job();
    Dump dump;
    CHECK(!dump_read(file, &dump, &job));
    CHECK_EQUAL(job.problem.kind, PROBLEM_UNREADABLE);
    CHECK_CONTAINS(job.problem.detail, cause);
}

TEST(plain_swapped_and_interleaved_files_give_the_same_rom_marked_or_not) {
    static const size_t FORMS[][2] = {
        {0, 1},        {0, 2}, {COPIER_HEADER, SMD_BLOCK}, {0, SMD_BLOCK}, {COPIER_HEADER, 1},
        {0, ROM_BYTES}};
    Buffer rom = padded_rom();
    for (int marked = 1; marked >= 0; marked--) {
        if (!marked) memset(rom.data + 0x100, ' ', 16);
        for (size_t k = 0; k < COUNT_OF(FORMS); k++) {
            Buffer file = saved_as(buffer_span(&rom), FORMS[k][0], FORMS[k][1]);
            check_reads_as(buffer_span(&file), buffer_span(&rom));
            buffer_free(&file);
        }
    }
    buffer_free(&rom);
}

TEST(a_rom_may_have_any_length) {
    Buffer rom = padded_rom();
    for (size_t size = 1000; size < 1004; size++)
        check_reads_as((Span){rom.data, size}, (Span){rom.data, size});
    buffer_free(&rom);
}

TEST(a_rom_that_is_cut_short_or_for_another_console_says_so) {
    Buffer rom = padded_rom();
    check_refused_as((Span){rom.data, 0x200}, "cut short");
    memcpy(rom.data + 0x100, "SEGA 32X ", 9);
    check_refused_as(buffer_span(&rom), "for the Sega 32X");
    memcpy(rom.data + 0x100, "SEGA PICO", 9);
    check_refused_as(buffer_span(&rom), "for the Sega Pico");
    buffer_free(&rom);
}

TEST(other_files_are_named) {
    static const struct {
        size_t offset;
        const char *magic, *cause;
    } FILES[] = {
        {0, "PK\3\4", "a zip archive"},   {0, "\x1F\x8B\x08", "gzip data"},
        {0, "7z\xBC\xAF", "7-Zip"},       {257, "ustar", "a tar archive"},
        {0, "\177ELF", "rom.out"},        {0, "\x89PNG", "a PNG image"},
        {0, "SEGADISCSYSTEM", "Mega-CD"}, {0x7FF0, "TMR SEGA", "Master System"},
        {0, "NES\x1A", "an NES ROM"},     {0, "\1\2\3", "neither a JSON spec nor a Mega Drive ROM"},
    };
    for (size_t k = 0; k < COUNT_OF(FILES); k++) {
        uint8_t file[0x8000] = {0};
        memcpy(file + FILES[k].offset, FILES[k].magic, strlen(FILES[k].magic));
        check_refused_as((Span){file, sizeof file}, FILES[k].cause);
    }
}

TEST(the_header_names_regions_by_letters_or_by_a_digit) {
    static const struct {
        char field[4];
        bool japan, america, europe;
    } FIELDS[] = {{"JUE", 1, 1, 1}, {"E  ", 0, 0, 1}, {" u ", 0, 1, 0}, {"EUR", 0, 0, 1},
                  {"8  ", 0, 0, 1}, {"5  ", 1, 1, 0}, {"F  ", 1, 1, 1}, {"   ", 0, 0, 0}};
    Buffer rom = test_rom("demo");
    for (size_t k = 0; k < COUNT_OF(FIELDS); k++) {
        memcpy(rom.data + 0x1F0, FIELDS[k].field, 3);
        Job job = test_job();
        Dump dump;
        REQUIRE(dump_read(buffer_span(&rom), &dump, &job));
        CHECK(dump.japan == FIELDS[k].japan && dump.america == FIELDS[k].america &&
              dump.europe == FIELDS[k].europe);
    }
    buffer_free(&rom);
}
