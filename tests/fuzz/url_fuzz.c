/* What the server parses of a request itself. The input is the target, X-Forwarded-For and
 * Content-Type, a line each, and then the body. The last line is read as an Accept too. */
#include "api/file_kind.h"
#include "api/http/body.h"
#include "api/http/compression.h"
#include "api/http/documents.h"
#include "api/http/refusal.h"
#include "api/http/request.h"
#include "server/address.h"
#include "tests/fuzz/bounded_job.h"

#include <assert.h>
#include <string.h>

static const char *take_line(Span *rest, Arena *arena) {
    const uint8_t *end = rest->size ? memchr(rest->data, '\n', rest->size) : NULL;
    const size_t length = end ? (size_t)(end - rest->data) : rest->size, taken = length + !!end;
    const char *line = memcpy(arena_zeroed(arena, length + 1, 1), rest->data, length);
    *rest = (Span){rest->data + taken, rest->size - taken};
    return line;
}

/* Whatever bytes a problem quotes, it must come out as JSON or as a picture. */
static void check_refusal(const Job *job, bool as_picture) {
    Refusal refusal;
    Answer answer = {0};
    refuse_job(&refusal, job);
    assert(refusal.status < STATUS_FAULT && *refusal.problem.detail);
    answer_refusal(&answer, &refusal, NULL, as_picture ? "image/*" : NULL);
    assert(span_starts_with(buffer_span(&answer.body), as_picture ? "\x89PNG" : "{"));
    answer_free(&answer);
}

static bool read_target(const char *target, Arena *arena, Job *job) {
    Request request;
    if (!request_read(target, arena, &request, job)) return false;
    Span preset;
    if (route_id(request.route) == ROUTE_PRESET) return preset_find(request.subject, &preset, job);
    Buffer spec = {0};
    const bool read =
        route_id(request.route) != ROUTE_INLINE || inline_spec_decode(request.subject, &spec, job);
    assert(spec.size <= job->limits->body_bytes);
    buffer_free(&spec);
    return read;
}

/* The store must give back what it was given. */
static void check_compression(const Bundle *bundle, Arena *arena, Job *job) {
    Buffer packed = {0};
    Bundle back;
    bundle_pack(bundle, &packed);
    const bool unpacked = bundle_unpack(buffer_span(&packed), arena, &back, job);
    assert(unpacked && span_equal(back.main, bundle->main) &&
           back.part_count == bundle->part_count);
    for (size_t k = 0; k < back.part_count; k++) {
        assert(strcmp(back.parts[k].name, bundle->parts[k].name) == 0);
        assert(span_equal(back.parts[k].bytes, bundle->parts[k].bytes));
    }
    buffer_free(&packed);
}

static bool read_body(Span body, const char *type, const char *name, Arena *arena, Job *job) {
    Bundle bundle;
    Span part;
    if (!body_read(body, type, arena, &bundle, job)) return false;
    check_compression(&bundle, arena, job);
    file_kind(bundle.main);
    body_advice(bundle.main, type);
    return bundle_unpack(bundle.main, arena, &(Bundle){0}, job) &&
           bundle_find(&bundle, name, NULL, &part, job);
}

static bool read_addresses(const char *list, Arena *arena, Job *job) {
    Networks proxies;
    if (!networks_read("::/1, 10.0.0.0/8", arena, &proxies, job)) return false;
    const AddressText client = address_text(address_behind(&proxies, in6addr_loopback, list));
    assert(strspn(client.text, "0123456789abcdef.:") == strlen(client.text));
    return networks_read(list, arena, &proxies, job);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Limits limits = fuzz_limits();
    limits.body_bytes = 100000;
    Arena arena = {0};
    Span body = {data, size};
    const char *target = take_line(&body, &arena), *forwarded_for = take_line(&body, &arena),
               *type = take_line(&body, &arena);
    const bool as_picture = size % 64 == 0;
    accept_prefers_picture(type);
    Job job;
    fuzz_job_start(&job, &limits);
    if (!read_target(target, &arena, &job)) check_refusal(&job, as_picture);
    fuzz_job_end(&job);
    fuzz_job_start(&job, &limits);
    if (!read_addresses(forwarded_for, &arena, &job)) check_refusal(&job, false);
    fuzz_job_end(&job);
    fuzz_job_start(&job, &limits);
    Buffer inflated = {0};
    const bool gzip = span_starts_with(body, "\x1F\x8B");
    if ((gzip && !decompress(COMPRESSION_GZIP, body, "The body", "", &inflated, &job)) ||
        !read_body(gzip ? buffer_span(&inflated) : body, type, basename(target), &arena, &job))
        check_refusal(&job, false);
    buffer_free(&inflated);
    arena_free(&arena);
    fuzz_job_end(&job);
    return 0;
}
