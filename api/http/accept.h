/* The Accept header. */
#pragma once

#include <stdbool.h>

/* Whether the client wants an image more than it wants JSON or a page, as an <img> does. */
bool accept_prefers_picture(const char *accept);

/* Whether an Accept-Encoding header, which may be NULL, allows gzip. */
bool accept_takes_gzip(const char *encodings);
