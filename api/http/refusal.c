#include "api/http/refusal.h"

#include "api/http/request.h"
#include "api/json_text.h"

#include <stdarg.h>
#include <stdio.h>

void refusal_set(Refusal *refusal, Status status, const char *format, ...) {
    *refusal = (Refusal){.status = status};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(refusal->problem.detail, sizeof refusal->problem.detail, format, arguments);
    va_end(arguments);
}

bool refuse_job(Refusal *refusal, const Job *job) {
    static const Status STATUSES[] = {
        [PROBLEM_NONE] = STATUS_FAULT,
        [PROBLEM_UNREADABLE] = STATUS_UNREADABLE,
        [PROBLEM_NOT_FOUND] = STATUS_NOT_FOUND,
        [PROBLEM_TOO_LARGE] = STATUS_TOO_LARGE,
        [PROBLEM_IMPOSSIBLE] = STATUS_IMPOSSIBLE,
    };
    *refusal = (Refusal){STATUSES[job->problem.kind], job->problem};
    return false;
}

static const char *title_of(Status status) {
    switch (status) {
    case STATUS_UNREADABLE: return "Bad Request";
    case STATUS_NEEDS_TOKEN: return "Unauthorized";
    case STATUS_FORBIDDEN: return "Forbidden";
    case STATUS_NOT_FOUND: return "Not Found";
    case STATUS_WRONG_METHOD: return "Method Not Allowed";
    case STATUS_TOO_LARGE: return "Content Too Large";
    case STATUS_URL_TOO_LONG: return "URI Too Long";
    case STATUS_WRONG_ENCODING: return "Unsupported Media Type";
    case STATUS_IMPOSSIBLE: return "Unprocessable Content";
    case STATUS_BUSY: return "Service Unavailable";
    case STATUS_STORE_FULL: return "Insufficient Storage";
    default: return "Internal Server Error";
    }
}

static void write_picture(Answer *answer, const Refusal *refusal) {
    const Problem *problem = &refusal->problem;
    Arena *arena = &answer->arena;
    text_picture_append(&answer->body,
                        arena_printf(arena, "%d %s", refusal->status, title_of(refusal->status)),
                        arena_printf(arena, "%s%s%s", problem->pointer,
                                     *problem->pointer ? "\n\n" : "", problem->detail));
    answer_header(answer, "Content-Type", "image/png");
}

static void write_problem(Answer *answer, const Refusal *refusal) {
    const Problem *problem = &refusal->problem;
    json_text_append(&answer->body,
                     json_pack("{ss si so so*}", "title", title_of(refusal->status), "status",
                               refusal->status, "detail", json_text_string(problem->detail),
                               "pointer",
                               *problem->pointer ? json_text_string(problem->pointer) : NULL));
    answer_header(answer, "Content-Type", "application/problem+json");
}

void answer_refusal(Answer *answer, const Refusal *refusal, const Route *route,
                    const char *accept) {
    answer->status = refusal->status;
    if (accept && accept_prefers_picture(accept))
        write_picture(answer, refusal);
    else
        write_problem(answer, refusal);
    answer_header(answer, "Vary", "Accept");
    if (refusal->status == STATUS_WRONG_METHOD && route)
        answer_header(answer, "Allow", route_methods(route));
    if (refusal->status == STATUS_NEEDS_TOKEN) answer_header(answer, "WWW-Authenticate", "Bearer");
    if (refusal->status == STATUS_BUSY) {
        answer_header(answer, "Retry-After", "1");
        answer_header(answer, "Access-Control-Expose-Headers", "Retry-After");
    }
}
