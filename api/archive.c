/* Sizes come from the directory at the end, since tools that write as they go, such as the Finder,
 * leave them out of each file's own header. The offsets are those of PKWARE's APPNOTE, 4.3. */
#include "api/bundle.h"

#include <libdeflate.h>
#include <string.h>
#include <strings.h>

enum { END_BYTES = 22, END_COUNT = 10, END_DIRECTORY = 16, LONGEST_COMMENT = 0xFFFF };
enum { HEADER_BYTES = 30, HEADER_NAME_SIZE = 26, HEADER_EXTRA_SIZE = 28 };
enum {
    ENTRY_FLAGS = 8,
    ENTRY_METHOD = 10,
    ENTRY_CRC = 16,
    ENTRY_PACKED_SIZE = 20,
    ENTRY_SIZE = 24,
    ENTRY_NAME_SIZE = 28,
    ENTRY_EXTRA_SIZE = 30,
    ENTRY_COMMENT_SIZE = 32,
    ENTRY_HEADER = 42,
    ENTRY_BYTES = 46,
};
enum { STORED = 0, DEFLATED = 8, ENCRYPTED = 1 };

typedef struct {
    Span zip;
    Part *parts;
    size_t count, unpacked_bytes;
    struct libdeflate_decompressor *inflater;
    Arena *arena;
    Job *job;
} Unpacking;

bool is_archive(Span file) {
    return span_starts_with(file, "PK\3\4");
}

static size_t word_at(const uint8_t *at) {
    return at[0] | (size_t)at[1] << 8;
}

static size_t long_at(const uint8_t *at) {
    return word_at(at) | word_at(at + 2) << 16;
}

/* NULL where no such record lies whole at that offset. */
static const uint8_t *record_at(Span zip, size_t offset, const char *signature, size_t size) {
    const bool fits = offset <= zip.size && size <= zip.size - offset;
    return fits && memcmp(zip.data + offset, signature, 4) == 0 ? zip.data + offset : NULL;
}

static bool refuse_archive(Job *job, const char *fault) {
    return job_fail(job, PROBLEM_UNREADABLE, NULL,
                    "The zip archive %s. Unpack it and send the ROM or spec inside.", fault);
}

static bool refuse_damaged(Job *job) {
    return refuse_archive(job, "is cut short, damaged or in the 64-bit format");
}

/* Folders, and what macOS, Git and the like keep beside a person's files. */
static bool is_clutter(const char *path) {
    return !*basename(path) || *path == '.' || strstr(path, "/.") || strstr(path, "__MACOSX/");
}

static bool unpack(Unpacking *unpacking, const uint8_t *entry, Span *bytes) {
    const Span zip = unpacking->zip;
    Job *job = unpacking->job;
    const size_t method = word_at(entry + ENTRY_METHOD), size = long_at(entry + ENTRY_SIZE);
    const size_t packed = long_at(entry + ENTRY_PACKED_SIZE), at = long_at(entry + ENTRY_HEADER);
    if (word_at(entry + ENTRY_FLAGS) & ENCRYPTED) return refuse_archive(job, "has a password");
    if (method != STORED && method != DEFLATED)
        return refuse_archive(job, "is packed by another method than deflate");
    const uint8_t *header = record_at(zip, at, "PK\3\4", HEADER_BYTES);
    if (!header || size == UINT32_MAX) return refuse_damaged(job);
    const size_t start = at + HEADER_BYTES + word_at(header + HEADER_NAME_SIZE) +
                         word_at(header + HEADER_EXTRA_SIZE);
    if (start > zip.size || packed > zip.size - start) return refuse_damaged(job);

    *bytes = (Span){zip.data + start, packed};
    unpacking->unpacked_bytes += size;
    if (unpacking->unpacked_bytes > job->limits->body_bytes)
        return job_fail(job, PROBLEM_TOO_LARGE, NULL,
                        "Unpacked, the zip archive is over the limit of %zu bytes, which "
                        "--max-body raises.",
                        job->limits->body_bytes);
    if (method == DEFLATED) {
        if (!job_affords(job, size, 1)) return false;
        uint8_t *room = arena_zeroed(unpacking->arena, size + 1, 1);
        if (libdeflate_deflate_decompress(unpacking->inflater, bytes->data, packed, room, size,
                                          NULL) != LIBDEFLATE_SUCCESS)
            return refuse_damaged(job);
        *bytes = (Span){room, size};
    }
    return (bytes->size == size &&
            libdeflate_crc32(0, bytes->data, size) == long_at(entry + ENTRY_CRC)) ||
           refuse_damaged(job);
}

static bool add_entry(Unpacking *unpacking, const uint8_t *entry) {
    char *path = arena_printf(unpacking->arena, "%.*s", (int)word_at(entry + ENTRY_NAME_SIZE),
                              (const char *)entry + ENTRY_BYTES);
    /* Windows PowerShell writes backslashes, and tar starts names with "./". */
    for (char *slash = path; (slash = strchr(slash, '\\'));) *slash = '/';
    if (span_starts_with(span_of_text(path), "./")) path += strlen("./");
    if (is_clutter(path)) return true;
    if (unpacking->count == BUNDLE_MAX_PARTS)
        return job_refuse(unpacking->job, NULL, "A zip archive may hold at most %d files.",
                          BUNDLE_MAX_PARTS);
    Part *part = &unpacking->parts[unpacking->count++];
    *part = (Part){path, ""};
    return unpack(unpacking, entry, &part->bytes);
}

static bool add_entries(Unpacking *unpacking) {
    const Span zip = unpacking->zip;
    const uint8_t *end = NULL;
    for (size_t back = END_BYTES; !end && back <= END_BYTES + LONGEST_COMMENT; back++)
        end = record_at(zip, zip.size - back, "PK\5\6", END_BYTES);
    if (!end) return refuse_damaged(unpacking->job);
    size_t at = long_at(end + END_DIRECTORY);
    for (size_t left = word_at(end + END_COUNT); left; left--) {
        const uint8_t *entry = record_at(zip, at, "PK\1\2", ENTRY_BYTES);
        if (entry)
            at += ENTRY_BYTES + word_at(entry + ENTRY_NAME_SIZE) +
                  word_at(entry + ENTRY_EXTRA_SIZE) + word_at(entry + ENTRY_COMMENT_SIZE);
        if (!entry || at > zip.size) return refuse_damaged(unpacking->job);
        if (!job_continues(unpacking->job) || !add_entry(unpacking, entry)) return false;
    }
    return true;
}

/* The outermost spec.json, or else the only .json. */
static Part *find_spec(const Unpacking *unpacking) {
    Part *named = NULL, *json = NULL;
    size_t json_count = 0;
    for (Part *part = unpacking->parts; part < unpacking->parts + unpacking->count; part++) {
        const char *suffix = strrchr(part->name, '.');
        if (!suffix || strcasecmp(suffix, ".json") != 0) continue;
        json = part;
        json_count++;
        if (strcasecmp(basename(part->name), "spec.json") == 0 &&
            (!named || strlen(part->name) < strlen(named->name)))
            named = part;
    }
    return named || json_count != 1 ? named : json;
}

bool archive_open(Bundle *bundle, Arena *arena, Job *job) {
    if (!is_archive(bundle->main)) return true;
    Part *parts = arena_zeroed(arena, BUNDLE_MAX_PARTS, sizeof *parts);
    Unpacking unpacking = {bundle->main, parts, .inflater = libdeflate_alloc_decompressor(),
                           .arena = arena, .job = job};
    const bool read = unpacking.inflater
                          ? add_entries(&unpacking)
                          : job_refuse(job, NULL, "There is no memory to unpack it.");
    libdeflate_free_decompressor(unpacking.inflater);
    if (!read) return false;
    Part *spec = find_spec(&unpacking);
    if (!spec) return refuse_archive(job, "has no spec.json");
    if (unpacking.count + bundle->part_count > BUNDLE_MAX_PARTS)
        return job_refuse(job, NULL, "A form and its zip archive may hold at most %d files.",
                          BUNDLE_MAX_PARTS);

    const char *path = spec->name;
    const size_t folder = (size_t)(basename(path) - path);
    for (Part *part = parts; part < parts + unpacking.count; part++)
        if (strncmp(part->name, path, folder) == 0) part->name += folder;
    spec->name = "spec";
    for (size_t k = 0; k < bundle->part_count; k++) parts[unpacking.count++] = bundle->parts[k];
    return bundle_from_form(parts, unpacking.count, arena, bundle, job);
}
