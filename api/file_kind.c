#include "api/file_kind.h"

#include "api/spec/read.h"
#include "renderer/art/import/import.h"
#include "renderer/rom/dump.h"
#include "renderer/rom/rom.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

const char *const FILE_KIND_NAMES[] = {
    [FILE_SPEC] = "spec", [FILE_IMAGE] = "image",       [FILE_CHART] = "chart",
    [FILE_MAP] = "map",   [FILE_ASEPRITE] = "aseprite", [FILE_TABLE] = "table",
    [FILE_ROM] = "rom"};

/* A ROM's vectors and header always hold a zero word, and no text does, not even in UTF-16. Other
 * binary files go the ROM's way too, since its reader can say what they are. */
bool file_is_text(Span input) {
    enum { HEADER_BYTES = 1024 };
    const size_t size = MIN(input.size, HEADER_BYTES);
    if (size && memmem(input.data, size, "\0\0", 2)) return false;
    if (span_starts_with(span_without_byte_order_mark(input), "{")) return true;
    for (size_t at = 0; at < size; at++)
        if (input.data[at] > 0 && input.data[at] < '\t') return false;
    return true;
}

static bool holds(Span text, const char *part) {
    return memmem(text.data, text.size, part, strlen(part)) != NULL;
}

/* A line such as `#00111:0101`: a bar, a channel and its notes. `curl -d` drops line ends, and
 * what it leaves of a chart has no such line. */
static bool has_chart_line(Span text) {
    enum { COLON = 6 };
    for (const uint8_t *at = text.data; at + COLON < text.data + text.size; at++)
        if (*at == '#' && (at == text.data || isspace(at[-1])) && isdigit(at[1]) &&
            isdigit(at[2]) && isdigit(at[3]) && at[COLON] == ':')
            return true;
    return false;
}

/* `key` is none of a spec's. */
static bool has_key(Span text, const char *key) {
    if (!holds(text, key)) return false;
    json_t *value = json_loadb((const char *)text.data, text.size, 0, NULL);
    const bool has = json_object_get(value, key) != NULL;
    json_decref(value);
    return has;
}

/* A scroll table has no header. But nearly each of its words is close to the same plane's word
 * before it, and it is no text: small words have a high byte that text lacks. */
static bool is_scroll_table(Span file) {
    enum { PAIR_BYTES = 4, NEAR = 8 };
    if (file.size % 2) return false;
    size_t jumps = 0;
    bool has_small = false;
    for (size_t at = 0; at < file.size; at += 2) {
        has_small |= abs((int8_t)file.data[at]) < NEAR;
        jumps +=
            at >= PAIR_BYTES && abs((int8_t)(file.data[at] - file.data[at - PAIR_BYTES])) > NEAR;
    }
    return (has_small || !file_is_text(file)) && jumps <= file.size / 2 / 10 && !dump_is_rom(file);
}

FileKind file_kind(Span file) {
    if (span_starts_with(file, "\x89PNG")) return FILE_IMAGE;
    if (is_scroll_table(file)) return FILE_TABLE;
    if (!file_is_text(file)) return FILE_ROM;
    Span text = span_without_byte_order_mark(file);
    while (text.size && isspace(*text.data)) text = (Span){text.data + 1, text.size - 1};
    if (!text.size) return FILE_SPEC;
    if (*text.data == '{' && holds(text, "\"frame\"") && has_key(text, "meta"))
        return FILE_ASEPRITE;
    if (*text.data == '{') return has_key(text, "tilewidth") ? FILE_MAP : FILE_SPEC;
    if (*text.data == '<' && holds(text, "tilewidth=")) return FILE_MAP;
    return has_chart_line(text) ? FILE_CHART : FILE_SPEC;
}

static bool check_spec(Span file, const FileSource *files, Job *job) {
    Arena arena = {0};
    const bool read = spec_read(file, files, &arena, job) != NULL;
    arena_free(&arena);
    return read;
}

static bool check_image(Span file, Job *job) {
    const Asset image = {file, ""};
    const ArtPiece piece = {.kind = ART_IMAGES, .pointer = "", .images = &image, .image_count = 1};
    uint32_t columns = 0, rows = 0;
    return art_measure(&piece, &columns, &rows, job);
}

bool file_check(Span file, FileKind kind, const FileSource *files, Job *job) {
    if (!file.size) return job_fail(job, PROBLEM_UNREADABLE, NULL, "The file is empty.");
    switch (kind) {
    case FILE_SPEC: return check_spec(file, files, job);
    case FILE_IMAGE: return check_image(file, job);
    case FILE_ROM: return rom_check(file, job);
    default: return true; /* the rest are read in full by the spec that names them */
    }
}
