/* Whole files through descriptors. On failure errno has the cause. */
#pragma once

#include "support/bytes.h"

/* Appends to `out`. More than `limit` bytes is EFBIG. */
bool io_read_all(int descriptor, size_t limit, Buffer *out);
bool io_read_path(const char *path, size_t limit, Buffer *out);

bool io_write_all(int descriptor, Span bytes);

/* Closes the descriptor, and is true where that and what went before both worked. */
bool io_close(int descriptor, bool worked);

/* Prints a line to standard error, with control characters made harmless, and returns `status`. */
__attribute__((format(printf, 2, 3))) int complain(int status, const char *format, ...);
