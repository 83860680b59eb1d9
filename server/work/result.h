/* A finished answer, ready to send and shared by all who asked for it. */
#pragma once

#include "api/http/answer.h"

#include <nettle/sha2.h>

/* Equal keys ask for the same result. */
typedef struct {
    uint8_t digest[SHA256_DIGEST_SIZE];
} Key;

/* For tsearch, on anything that begins with a Key. */
int key_compare(const void *left, const void *right);

typedef struct {
    atomic_size_t references;
    Status status;
    size_t size; /* of the body */
    char etag[48];
    Buffer stored_ids; /* a StoreId for each item that it was made from */
    atomic_bool cached;
    struct MHD_Response *response;
} Result;

/* Finishes the answer for `route`, and frees it. The caller has the one reference. */
Result *result_new(Answer *answer, const Route *route);
Result *result_share(Result *result);
/* Takes NULL too. */
void result_release(Result *result);
