/* Results as JUnit XML, which CI services show. */
#pragma once

#include "support/bytes.h"

typedef struct {
    const char *name;
    double seconds;
    Buffer findings; /* lines of text; none where it passed */
    bool unplayed;   /* an error rather than a failure */
} CheckResult;

void junit_write(const char *suite, const CheckResult *results, size_t count, Buffer *out);
