/* A request's body: one file, or multipart/form-data. */
#pragma once

#include "api/bundle.h"
#include "support/bytes.h"
#include "support/job.h"

/* `content_type` may be NULL. The bundle borrows from `body` and the arena. */
bool body_read(Span body, const char *content_type, Arena *arena, Bundle *bundle, Job *job);

/* What to add to the news that a body is unreadable, where the way it was sent may be why. */
const char *body_advice(Span body, const char *content_type);

/* A spec carried in a URL: zlib, then base64url. The caller frees `spec` whatever happens. */
bool inline_spec_decode(const char *encoded, Buffer *spec, Job *job);
