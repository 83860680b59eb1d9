#include "api/files.h"

#include "support/embedded.h"
#include "support/nearest.h"

#include <nettle/base64.h>
#include <string.h>
#include <strings.h>

static const char ART_FOLDER[] = "examples/art/";

static bool fetch_builtin(const char *name, Arena *arena, Asset *asset, Job *job) {
    const char *file = strchr(name, '.') ? name : arena_printf(arena, "%s.png", name);
    asset->bytes = embedded_file(arena_printf(arena, "%s%s", ART_FOLDER, file));
    if (asset->bytes.data) return true;

    Nearest nearest = {.typed = file};
    for (const EmbeddedFile *known = EMBEDDED_FILES; known->path; known++)
        if (span_starts_with(span_of_text(known->path), ART_FOLDER))
            nearest_consider(&nearest, known->path + strlen(ART_FOLDER));
    const char *suffix = nearest.name ? strstr(nearest.name, ".png") : NULL;
    if (suffix)
        nearest.name = arena_printf(arena, "%.*s", (int)(suffix - nearest.name), nearest.name);
    return job_refuse(job, asset->pointer,
                      "There is no built-in file \"%.80s\".%s /v1/builtins lists them.", name,
                      suggest(nearest, "\"builtin:", "\"").text);
}

static bool fetch_data_uri(const char *uri, Arena *arena, Asset *asset, Job *job) {
    static const char MARK[] = ";base64,";
    const char *comma = strchr(uri, ',');
    const size_t head = comma ? (size_t)(comma - uri) + 1 : 0;
    if (head < strlen(MARK) || strncasecmp(uri + head - strlen(MARK), MARK, strlen(MARK)) != 0)
        return job_refuse(
            job, asset->pointer,
            "A data: URI must hold base64, as in \"data:image/png;base64,iVBOR...\".");
    const size_t length = strlen(uri + head);
    uint8_t *bytes = arena_zeroed(arena, BASE64_DECODE_LENGTH(length) + 1, 1);
    struct base64_decode_ctx decoder;
    base64_decode_init(&decoder);
    if (!base64_decode_update(&decoder, &asset->bytes.size, bytes, length, uri + head))
        return job_refuse(job, asset->pointer,
                          "This data: URI is not valid base64, which has only A-Z, a-z, 0-9, + and "
                          "/, and = at its end.");
    asset->bytes.data = bytes;
    return true;
}

bool files_fetch(const FileSource *source, const char *name, const char *pointer, Arena *arena,
                 Asset *asset, Job *job) {
    static const char BUILTIN[] = "builtin:", DATA[] = "data:";
    *asset = (Asset){.pointer = pointer};
    if (strncmp(name, BUILTIN, strlen(BUILTIN)) == 0)
        return fetch_builtin(name + strlen(BUILTIN), arena, asset, job);
    if (strncmp(name, DATA, strlen(DATA)) == 0) return fetch_data_uri(name, arena, asset, job);
    if (!source)
        return job_refuse(job, pointer,
                          "There is no file \"%.80s\" here. Use builtin:NAME or a data: URI.",
                          name);
    if (!source->fetch(source, name, pointer, arena, &asset->bytes, job)) return false;
    /* An empty file must not look like a key that was left out. */
    if (!asset->bytes.data) asset->bytes = span_of_text("");
    return true;
}
