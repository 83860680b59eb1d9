/* Takes a form, with the boundary "cut", through a worker's whole job. Its first line, which is the
 * form's preamble, is the request's target. */
#include "api/http/body.h"
#include "server/work/perform.h"
#include "tests/fuzz/bounded_job.h"
#include "tests/fuzz/png_checksums.h"

#include <assert.h>
#include <string.h>

static Span with_mended_pngs(Span body, Arena *arena) {
    uint8_t *bytes = arena_copy(arena, body.data, body.size), *end = bytes + body.size;
    for (uint8_t *at = bytes; (at = memmem(at, (size_t)(end - at), "\x89PNG", 4)); at++)
        png_mend_checksums(at, (size_t)(end - at));
    return (Span){bytes, body.size};
}

static void check_outcome(const Order *order, const Limits *limits) {
    if (order->result)
        assert(order->result->status == STATUS_OK && order->result->size <= limits->answer_bytes);
    else
        assert(order->refusal.status && order->refusal.status < STATUS_FAULT &&
               *order->refusal.problem.detail);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Limits limits = fuzz_limits();
    limits.frames = 8;
    limits.last_frame = 200;
    Arena arena = {0};
    const Span body = with_mended_pngs((Span){data, size}, &arena);
    char *target = memcpy(arena_zeroed(&arena, size + 1, 1), body.data, size);
    target[strcspn(target, "\r\n")] = '\0';
    Order order = {.content_type = "multipart/form-data; boundary=cut"};
    Job job;
    fuzz_job_start(&job, &limits);
    if (request_read(target, &arena, &order.request, &job) &&
        route_id(order.request.route) == ROUTE_RENDER &&
        body_read(body, order.content_type, &arena, &order.body, &job)) {
        perform(&(Workshop){0}, &order, &job);
        check_outcome(&order, &limits);
        result_release(order.result);
    }
    fuzz_job_end(&job);
    arena_free(&arena);
    return 0;
}
