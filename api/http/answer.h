/* What is sent back: a status, headers and a body. */
#pragma once

#include "api/http/route.h"
#include "api/http/status.h"
#include "api/render/render.h"

enum { ANSWER_MAX_HEADERS = 20 };

/* A zeroed Answer is empty. */
typedef struct {
    Status status;
    struct {
        const char *name, *value;
    } headers[ANSWER_MAX_HEADERS];
    size_t header_count;
    const char *etag; /* NULL where it has none */
    Buffer body;
    bool short_lived; /* sent from the heap as it is, and not cached */
    Arena arena;
} Answer;

/* `name` and `value` must be static or in the answer's arena. */
void answer_header(Answer *answer, const char *name, const char *value);

/* Takes the rendering's bytes. */
void answer_rendering(Answer *answer, const Output *output, Rendering *rendering, const Job *job);

bool media_type_packs_well(const char *type);

/* Where the body is of a kind that packs well, says that it varies with Accept-Encoding, and
 * compresses it for a client that `takes_gzip`. */
void answer_compress(Answer *answer, const Route *route, bool takes_gzip, const Job *job);

/* The answer to OPTIONS. */
void answer_preflight(Answer *answer, const Route *route);

/* Adds what the route itself settles, once the body is there. `route` may be NULL in an error. */
void answer_finish(Answer *answer, const Route *route);

void answer_free(Answer *answer);

/* Whether an If-None-Match header names the tag. Either may be NULL. */
bool etag_matches(const char *header, const char *etag);

typedef struct {
    const char *name, *help;
} HeaderHelp;

/* Those that answer_rendering may add. Ends with a NULL name. */
extern const HeaderHelp RENDER_HEADERS[];
