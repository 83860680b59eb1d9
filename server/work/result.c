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

/* A large body goes into a file in memory. The kernel then sends it without a copy, and the heap
 * is left to what comes and goes with each job. -1 where it had better stay in the heap. */
static int memory_file_of(Span body) {
    enum { LEAST_BYTES = 64 << 10 };
    const int file = body.size < LEAST_BYTES ? -1 : memfd_create("answer", MFD_CLOEXEC);
    if (file < 0) return -1;
    /* Half of the descriptors are kept for connections. */
    struct rlimit descriptors;
    getrlimit(RLIMIT_NOFILE, &descriptors);
    if ((rlim_t)file < descriptors.rlim_cur / 2 && io_write_all(file, body)) return file;
    close(file);
    return -1;
}

static struct MHD_Response *response_with_body(Answer *answer) {
    const Buffer body = answer->body;
    if (answer->short_lived) {
        answer->body = (Buffer){0};
        return MHD_create_response_from_buffer(body.size, body.data, MHD_RESPMEM_MUST_FREE);
    }
    const int file = memory_file_of(buffer_span(&body));
    return file >= 0 ? MHD_create_response_from_fd(body.size, file)
                     : MHD_create_response_from_buffer(body.size, body.data, MHD_RESPMEM_MUST_COPY);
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
    free(result);
}
