/* Percent-encoding, as in URLs and in some clients' file names. */
#pragma once

#include "support/bytes.h"

#include <stdint.h>

/* The byte that `text` begins with as %XX. 0 where it does not, and for %00. */
uint8_t percent_escaped_byte(const char *text);

/* In place. A percent sign that begins no such byte stays as it is. */
void percent_decode(char *text);

/* For a value in a query. */
void percent_append_encoded(Buffer *out, const char *text);
