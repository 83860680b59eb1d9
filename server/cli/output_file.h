/* Writes a command's output. */
#pragma once

#include "support/bytes.h"

/* A regular file is replaced whole or left as it was. Standard output ("-"), a device or a pipe is
 * written to as it is. On failure errno has the cause. */
bool output_file_write(const char *path, Span bytes);
