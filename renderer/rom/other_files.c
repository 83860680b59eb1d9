#include "renderer/rom/dump.h"

#include "support/memory.h"

#include <string.h>

#define UNPACK "Unpack it and send the ROM or spec inside."
#define NAME_IT "To scroll a picture, name a PNG in a spec's \"image\"."
#define ONLY_CARTRIDGES "Only Mega Drive cartridge ROMs can be run."

static const struct {
    size_t offset;
    const char *magic, *what, *advice;
} KNOWN[] = {
    {0, "PK\3\4", "a zip archive", UNPACK},
    {0, "PK\5\6", "an empty zip archive", "Send the ROM or spec itself."},
    {0, "\x1F\x8B\x08", "gzip data", UNPACK},
    {0, "7z\xBC\xAF", "a 7-Zip archive", UNPACK},
    {0, "Rar!\x1A", "a RAR archive", UNPACK},
    {0, "\xFD\x37zXZ", "xz data", UNPACK},
    {257, "ustar", "a tar archive", UNPACK},
    {0, "\x89PNG", "a PNG image", NAME_IT},
    {0, "GIF8", "a GIF image", NAME_IT},
    {0, "\xFF\xD8\xFF", "a JPEG image", NAME_IT},
    {0, "\177ELF", "an ELF program",
     "SGDK's rom.out is one; send the rom.bin beside it. Give rom.out as its symbols."},
    {0, "version https://git-lfs", "a Git LFS pointer", "Fetch the real one with git lfs pull."},
    {0, "SEGADISCSYSTEM", "a Mega-CD image", ONLY_CARTRIDGES},
    {16, "SEGADISCSYSTEM", "a Mega-CD image", ONLY_CARTRIDGES},
    {0x7FF0, "TMR SEGA", "a Master System or Game Gear ROM", ONLY_CARTRIDGES},
    {0, "NES\x1A", "an NES ROM", ONLY_CARTRIDGES},
};

static bool holds_at(Span file, size_t offset, const char *text) {
    return file.size > offset &&
           span_starts_with((Span){file.data + offset, file.size - offset}, text);
}

/* Whether its first bytes, `step` apart, are free of the control codes that fill a vector table. */
static bool reads_as_text(Span file, size_t first, size_t step) {
    for (size_t at = first; at < file.size && at < 64; at += step)
        if (file.data[at] < ' ' && !(file.data[at] >= '\t' && file.data[at] <= '\r')) return false;
    return true;
}

static bool is_wide_text(Span file) {
    if (file.size < 4) return false;
    if (holds_at(file, 0, "\xFF\xFE") && file.data[2]) return reads_as_text(file, 2, 2);
    if (holds_at(file, 0, "\xFE\xFF") && !file.data[2]) return reads_as_text(file, 3, 2);
    const size_t low = file.data[0] ? 0 : 1;
    return !file.data[1 - low] && !file.data[3 - low] && reads_as_text(file, low, 2);
}

static bool refuse_as(const char *what, const char *advice, Job *job) {
    return job_fail(job, PROBLEM_UNREADABLE, NULL,
                    "The file is %s, not a JSON spec or a Mega Drive ROM. %s", what, advice);
}

bool refuse_other_files(Span file, Job *job) {
    if (file.size == 0) return refuse_as("empty", "Check that it was written and sent.", job);
    for (size_t k = 0; k < COUNT_OF(KNOWN); k++) {
        /* Some Mega Drive ROMs also hold a program for the Master System. */
        if (KNOWN[k].offset > 0x100 && holds_at(file, 0x100, "SEGA")) continue;
        if (holds_at(file, KNOWN[k].offset, KNOWN[k].magic))
            return refuse_as(KNOWN[k].what, KNOWN[k].advice, job);
    }
    if (is_wide_text(file))
        return refuse_as("UTF-16 text", "If it is a spec, save it as UTF-8.", job);
    if (!reads_as_text(file, 0, 1)) return true;
    return refuse_as("other text", "A spec is one JSON object, so it starts with \"{\".", job);
}
