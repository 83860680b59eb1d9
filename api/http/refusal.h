/* Errors, as RFC 9457 problems or as pictures. */
#pragma once

#include "api/http/answer.h"
#include "support/bytes.h"

typedef struct {
    Status status; /* STATUS_NONE: nothing is refused */
    Problem problem;
} Refusal;

__attribute__((format(printf, 3, 4))) void refusal_set(Refusal *refusal, Status status,
                                                       const char *format, ...);

/* Sets the refusal and is false, for `return refuse(...)`. */
#define refuse(...) (refusal_set(__VA_ARGS__), job_failed())

/* Takes over the job's problem, and is false. */
bool refuse_job(Refusal *refusal, const Job *job);

/* `accept` is the request's Accept header. It and `route` may be NULL. */
void answer_refusal(Answer *answer, const Refusal *refusal, const Route *route, const char *accept);

/* A message as a PNG, for an <img> that can show nothing else. As large as a frame, and taller
 * where the text needs it. */
void text_picture_append(Buffer *out, const char *heading, const char *text);
