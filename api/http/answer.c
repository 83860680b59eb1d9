#include "api/http/answer.h"

#include "renderer/encode/deflate.h"

#include <inttypes.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

enum { HSCROLL_MODE, VSCROLL_MODE, ART_PIXELS, ART_PIXELS_CHANGED, WARNINGS };

const HeaderHelp RENDER_HEADERS[] = {
    [HSCROLL_MODE] = {"X-Hscroll-Mode", "plane, tile or line"},
    [VSCROLL_MODE] = {"X-Vscroll-Mode", "plane, column or line"},
    [ART_PIXELS] = {"X-Art-Pixels", "How many opaque pixels the spec's art has"},
    [ART_PIXELS_CHANGED] = {"X-Art-Pixels-Changed",
                            "How many of them got another colour to fit the hardware"},
    [WARNINGS] = {"X-Warnings", "The codes of the warnings, which .report.json spells out"},
    {0},
};

void answer_header(Answer *answer, const char *name, const char *value) {
    if (answer->header_count == ANSWER_MAX_HEADERS) abort();
    answer->headers[answer->header_count].name = name;
    answer->headers[answer->header_count++].value = value;
}

static const char *listed(const char *list, const char *item, Arena *arena) {
    return list ? arena_printf(arena, "%s, %s", list, item) : item;
}

static const char *warning_codes(const Job *job, Arena *arena) {
    const char *codes = NULL;
    for (size_t k = 0; k < job->warning_count; k++) {
        size_t first = 0;
        while (strcmp(job->warnings[first].code, job->warnings[k].code) != 0) first++;
        if (first == k) codes = listed(codes, job->warnings[k].code, arena);
    }
    return codes;
}

void answer_rendering(Answer *answer, const Output *output, Rendering *rendering, const Job *job) {
    Arena *arena = &answer->arena;
    answer->body = rendering->bytes;
    rendering->bytes = (Buffer){0};
    answer_header(answer, "Content-Type", output->media_type);
    /* A page made from a stranger's spec gets nothing that this site keeps in a browser. */
    if (span_starts_with(span_of_text(output->media_type), "text/html"))
        answer_header(answer, "Content-Security-Policy", "sandbox allow-scripts");
    const char *values[] = {
        [HSCROLL_MODE] = rendering->hscroll_mode,
        [VSCROLL_MODE] = rendering->vscroll_mode,
        [WARNINGS] = warning_codes(job, arena),
    };
    if (rendering->art_pixels) {
        values[ART_PIXELS] = arena_printf(arena, "%" PRIu64, rendering->art_pixels);
        values[ART_PIXELS_CHANGED] = arena_printf(arena, "%" PRIu64, rendering->changed_art_pixels);
    }
    const char *exposed = "ETag";
    for (size_t k = 0; k < COUNT_OF(values); k++) {
        if (!values[k]) continue;
        answer_header(answer, RENDER_HEADERS[k].name, values[k]);
        exposed = listed(exposed, RENDER_HEADERS[k].name, arena);
    }
    answer_header(answer, "Access-Control-Expose-Headers", exposed);
}

bool media_type_packs_well(const char *type) {
    return span_starts_with(span_of_text(type), "text/") || strstr(type, "json") ||
           strstr(type, "octet-stream");
}

static bool packs_well(const Answer *answer, const Route *route) {
    const char *type = route->media_type ? route->media_type : "";
    for (size_t k = 0; k < answer->header_count; k++)
        if (strcmp(answer->headers[k].name, "Content-Type") == 0) type = answer->headers[k].value;
    return media_type_packs_well(type);
}

void answer_compress(Answer *answer, const Route *route, bool takes_gzip, const Job *job) {
    /* Below the least, a packet is saved at best. The most takes a quarter of a second. */
    enum { LEAST_BYTES = 1024, MOST_BYTES = 32 << 20, QUICK_LEVEL = 1, USUAL_LEVEL = 6 };
    const size_t size = answer->body.size;
    if (size < LEAST_BYTES || size > MOST_BYTES || !packs_well(answer, route)) return;
    answer_header(answer, "Vary", "Accept-Encoding");
    if (!takes_gzip || job->memory.used + 2 * size > job->memory.limit) return;
    Buffer packed = {0};
    gzip_append(buffer_span(&answer->body), answer->short_lived ? QUICK_LEVEL : USUAL_LEVEL,
                &packed);
    buffer_free(&answer->body);
    answer->body = packed;
    answer_header(answer, "Content-Encoding", "gzip");
}

void answer_preflight(Answer *answer, const Route *route) {
    answer->status = STATUS_NO_CONTENT;
    answer_header(answer, "Allow", route_methods(route));
    if (!(route->traits & ROUTE_CROSS_ORIGIN)) return;
    answer_header(answer, "Access-Control-Allow-Methods", route_methods(route));
    answer_header(answer, "Access-Control-Allow-Headers", "*");
    answer_header(answer, "Access-Control-Max-Age", "86400");
}

/* Made from the bytes themselves, so that every daemon and release agrees where they do. Tags are
 * only ever compared within one URL, whose bytes no stranger can change, so checksums will do. */
static const char *etag_of(Span body, Arena *arena) {
    return arena_printf(arena, "\"%zx-%08" PRIx32 "%08" PRIx32 "\"", body.size,
                        libdeflate_crc32(0, body.data, body.size),
                        libdeflate_adler32(1, body.data, body.size));
}

void answer_finish(Answer *answer, const Route *route) {
    if (!answer->status) answer->status = STATUS_OK;
    answer_header(answer, "X-Content-Type-Options", "nosniff");
    if (!route || route->traits & ROUTE_CROSS_ORIGIN) {
        answer_header(answer, "Access-Control-Allow-Origin", "*");
        answer_header(answer, "Cross-Origin-Resource-Policy", "cross-origin");
    }
    if (!route || answer->status > STATUS_CREATED) {
        answer_header(answer, "Cache-Control", "no-store");
        return;
    }
    answer_header(answer, "Cache-Control", route->cache_control);
    if (route->media_type) answer_header(answer, "Content-Type", route->media_type);
    if (route->traits & ROUTE_CACHED && !(route->traits & ROUTE_TAKES_POST)) {
        answer->etag = etag_of(buffer_span(&answer->body), &answer->arena);
        answer_header(answer, "ETag", answer->etag);
    }
}

void answer_free(Answer *answer) {
    buffer_free(&answer->body);
    arena_free(&answer->arena);
}

bool etag_matches(const char *header, const char *etag) {
    return header && etag && *etag && (strcmp(header, "*") == 0 || strstr(header, etag));
}
