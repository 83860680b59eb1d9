/* A spec carried in a URL: zlib, then base64url. */
#pragma once

#include "renderer/support/bytes.h"
#include "renderer/support/job.h"

/* The caller frees `spec` whatever happens. */
bool inline_spec_decode(const char *encoded, Buffer *spec, Job *job);
