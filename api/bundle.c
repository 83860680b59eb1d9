#include "api/bundle.h"

#include "api/percent.h"
#include "support/nearest.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/param.h>

/* After it come `main`, then each part's name, file name and bytes: each a big-endian 32-bit size
 * and that many bytes. */
static const char MAGIC[] = "scrolld bundle 1\n";

static int compare_parts(const void *left, const void *right) {
    const Part *a = left, *b = right;
    const int by_name = strcmp(a->name, b->name);
    return by_name ? by_name : strcmp(a->file_name, b->file_name);
}

typedef enum { SYMBOLS, A_FILE, A_JSON_FILE, NAMED_SPEC } Claim;

static bool is_symbols(const Part *part) {
    return strcmp(part->name, "symbols") == 0;
}

static Claim claim_to_be_main(const Part *part) {
    if (strcmp(part->name, "spec") == 0) return NAMED_SPEC;
    const char *suffix = strrchr(part->file_name, '.');
    return suffix && strcasecmp(suffix, ".json") == 0 ? A_JSON_FILE
           : is_symbols(part)                         ? SYMBOLS
                                                      : A_FILE;
}

bool bundle_from_form(const Part *parts, size_t count, Arena *arena, Bundle *bundle, Job *job) {
    Claim best = SYMBOLS;
    for (size_t k = 0; k < count; k++) best = MAX(best, claim_to_be_main(&parts[k]));
    Part *files = arena_zeroed(arena, count, sizeof *files);
    *bundle = (Bundle){.parts = files};
    for (const Part *part = parts; part < parts + count; part++) {
        if (claim_to_be_main(part) == best)
            bundle->main = part->bytes;
        else
            files[bundle->part_count++] = *part;
    }
    if (count - bundle->part_count != 1)
        return job_fail(job, PROBLEM_UNREADABLE, NULL,
                        "The form has %zu parts named \"spec\" and needs one, as in: curl -F "
                        "spec=@effect.json -F sky.png=@sky.png",
                        best == NAMED_SPEC ? count - bundle->part_count : 0);
    /* So that the same files in another order are stored under the same id. */
    qsort(files, bundle->part_count, sizeof *files, compare_parts);
    return true;
}

Span bundle_symbols(const Bundle *bundle) {
    for (size_t k = 0; k < bundle->part_count; k++)
        if (is_symbols(&bundle->parts[k])) return bundle->parts[k].bytes;
    return (Span){0};
}

static const char *last_piece(const char *path) {
    const char *slash = strrchr(path, '/'), *after = slash ? slash + 1 : path;
    const char *backslash = strrchr(after, '\\');
    return backslash ? backslash + 1 : after;
}

static bool is_slash(char letter) {
    return letter == '/' || letter == '\\';
}

/* Two for each piece in which the paths end alike, and one more where that is all of `given`. */
static size_t likeness(const char *given, const char *name) {
    size_t a = strlen(given), b = strlen(name), pieces = 0;
    while (a && b &&
           (given[a - 1] == name[b - 1] || (is_slash(given[a - 1]) && is_slash(name[b - 1])))) {
        a--, b--;
        pieces += (!a || is_slash(given[a - 1])) && (!b || is_slash(name[b - 1]));
    }
    return pieces ? 2 * pieces + (!a && (!b || is_slash(name[b - 1]))) : 0;
}

/* aiohttp percent-encodes names, and nothing in a form says so. */
static size_t likeness_decoded(const char *given, const char *name) {
    if (!strchr(given, '%')) return 0;
    Arena arena = {0};
    char *decoded = arena_copy(&arena, given, strlen(given) + 1);
    percent_decode(decoded);
    const size_t alike = likeness(decoded, name);
    arena_free(&arena);
    return alike;
}

/* The higher the better, and 0 for none. A name as it stands wins a tie with a decoded one. */
static size_t match(const Part *part, const char *name) {
    if (!*last_piece(name)) return 0;
    if (strcmp(part->name, name) == 0) return SIZE_MAX;
    if (strcmp(part->file_name, name) == 0) return SIZE_MAX - 1;
    const size_t plain = MAX(likeness(part->name, name), likeness(part->file_name, name));
    const size_t decoded =
        MAX(likeness_decoded(part->name, name), likeness_decoded(part->file_name, name));
    return decoded > plain ? 2 * decoded - 1 : 2 * plain;
}

static bool refuse_missing(const Bundle *bundle, const char *name, const char *pointer, Job *job) {
    Nearest nearest = {.typed = last_piece(name)};
    for (size_t k = 0; k < bundle->part_count; k++) {
        if (*bundle->parts[k].file_name) nearest_consider(&nearest, bundle->parts[k].file_name);
        nearest_consider(&nearest, bundle->parts[k].name);
    }
    if (nearest.name)
        return job_refuse(job, pointer, "No file \"%.120s\" came with the spec.%s", name,
                          suggest(nearest, "\"", "\"").text);
    return job_refuse(job, pointer,
                      "No file \"%.120s\" came with the spec, and the server opens no path or URL. "
                      "Send it as a multipart part of that name, or use builtin:NAME, stored:ID "
                      "or a data: URI.",
                      name);
}

bool bundle_find(const Bundle *bundle, const char *name, const char *pointer, Span *bytes,
                 Job *job) {
    size_t best = 0;
    bool ambiguous = false;
    for (size_t k = 0; k < bundle->part_count; k++) {
        const Part *part = &bundle->parts[k];
        const size_t how = match(part, name);
        if (!how || how < best) continue;
        ambiguous = how == best && (ambiguous || !span_equal(*bytes, part->bytes));
        best = how;
        *bytes = part->bytes;
    }
    if (!best) return refuse_missing(bundle, name, pointer, job);
    if (ambiguous)
        return job_refuse(job, pointer,
                          "Several different parts could be \"%.120s\". Give exactly that name to "
                          "the one that is meant, and to no other.",
                          name);
    return true;
}

static void pack_field(Buffer *out, Span field) {
    buffer_append_be32(out, (uint32_t)field.size);
    buffer_append(out, field.data, field.size);
}

void bundle_pack(const Bundle *bundle, Buffer *out) {
    if (!bundle->part_count && !span_starts_with(bundle->main, MAGIC)) {
        buffer_append(out, bundle->main.data, bundle->main.size);
        return;
    }
    buffer_append(out, MAGIC, strlen(MAGIC));
    pack_field(out, bundle->main);
    for (size_t k = 0; k < bundle->part_count; k++) {
        pack_field(out, span_of_text(bundle->parts[k].name));
        pack_field(out, span_of_text(bundle->parts[k].file_name));
        pack_field(out, bundle->parts[k].bytes);
    }
}

static bool unpack_field(Span *rest, Span *field) {
    uint32_t size = 0;
    if (rest->size < sizeof size) return false;
    memcpy(&size, rest->data, sizeof size);
    *field = (Span){rest->data + sizeof size, be32toh(size)};
    if (field->size > rest->size - sizeof size) return false;
    *rest = (Span){field->data + field->size, rest->size - sizeof size - field->size};
    return true;
}

static bool unpack_text(Span *rest, Arena *arena, const char **text) {
    Span field;
    if (!unpack_field(rest, &field)) return false;
    *text = memcpy(arena_zeroed(arena, field.size + 1, 1), field.data, field.size);
    return true;
}

bool bundle_unpack(Span file, Arena *arena, Bundle *bundle, Job *job) {
    *bundle = (Bundle){.main = file};
    if (!span_starts_with(file, MAGIC)) return true;
    Span rest = {file.data + strlen(MAGIC), file.size - strlen(MAGIC)};
    Part *parts = arena_zeroed(arena, BUNDLE_MAX_PARTS, sizeof *parts);
    bundle->parts = parts;
    bool whole = unpack_field(&rest, &bundle->main);
    while (whole && rest.size) {
        Part *part = &parts[bundle->part_count];
        whole = ++bundle->part_count <= BUNDLE_MAX_PARTS &&
                unpack_text(&rest, arena, &part->name) &&
                unpack_text(&rest, arena, &part->file_name) && unpack_field(&rest, &part->bytes);
    }
    return whole || job_fail(job, PROBLEM_UNREADABLE, NULL, "The stored bundle is cut short.");
}
