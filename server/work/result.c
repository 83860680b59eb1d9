#include "server/work/result.h"

#include "server/io.h"

#include <microhttpd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

int key_compare(const void *left, const void *right) {
    return memcmp(left, right, sizeof(Key));
}

typedef struct {
    size_t size; /* of the mapping */
    uint8_t body[];
} Mapping;

static void unmap(void *mapping) {
    munmap(mapping, ((const Mapping *)mapping)->size);
}

/* From a file in memory the kernel sends the pages themselves, where it would copy a buffer for
 * each client. A new descriptor is the lowest that is free, so these never take over an eighth of
 * all. NULL where there is no room for one. */
static struct MHD_Response *response_from_file(Span body) {
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    const int file = memfd_create("scrolld-answer", MFD_CLOEXEC);
    if (file < 0) return NULL;
    if ((rlim_t)file < limit.rlim_cur / 8 && io_write_all(file, body))
        return MHD_create_response_from_fd64(body.size, file);
    close(file);
    return NULL;
}

/* A large body that may be cached gets pages of its own, which go back to the system with it. The
 * heap is then left to what comes and goes with each job. A huge one is not copied, since no budget
 * counts the copy. */
static struct MHD_Response *response_with_body(Answer *answer) {
    enum { LARGE_BYTES = 64 << 10, HUGE_BYTES = 8 << 20 };
    const Buffer body = answer->body;
    if (answer->short_lived || body.size >= HUGE_BYTES) {
        answer->body = (Buffer){0};
        return MHD_create_response_from_buffer_with_free_callback(
            body.size, memory_resized(body.data, body.size, 1), memory_free);
    }
    if (body.size < LARGE_BYTES)
        return MHD_create_response_from_buffer(body.size, body.data, MHD_RESPMEM_MUST_COPY);
    struct MHD_Response *response = response_from_file(buffer_span(&body));
    if (response) return response;
    const size_t size = sizeof(Mapping) + body.size;
    Mapping *mapping =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    if (mapping == MAP_FAILED) return NULL;
    mapping->size = size;
    memcpy(mapping->body, body.data, body.size);
    return MHD_create_response_from_buffer_with_free_callback_cls(body.size, mapping->body, unmap,
                                                                  mapping);
}

static struct MHD_Response *response_of(Answer *answer) {
    struct MHD_Response *response = response_with_body(answer);
    if (!response) abort();
    for (size_t k = 0; k < answer->header_count; k++)
        MHD_add_response_header(response, answer->headers[k].name, answer->headers[k].value);
    return response;
}

Result *result_new(Answer *answer, const Route *route) {
    answer_finish(answer, route);
    Result *result = memory_zeroed(1, sizeof *result);
    atomic_init(&result->references, 1);
    result->status = answer->status;
    result->size = answer->body.size;
    snprintf(result->etag, sizeof result->etag, "%s", answer->etag ? answer->etag : "");
    result->response = response_of(answer);
    answer_free(answer);
    return result;
}

Result *result_share(Result *result) {
    atomic_fetch_add(&result->references, 1);
    return result;
}

void result_release(Result *result) {
    if (!result || atomic_fetch_sub(&result->references, 1) > 1) return;
    MHD_destroy_response(result->response);
    buffer_free(&result->stored_ids);
    memory_free(result);
}
