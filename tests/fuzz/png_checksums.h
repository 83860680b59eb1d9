/* Mends a PNG's checksums, so that mutations reach its pixels. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Returns the file's size: up to the end of its IEND, or all that is left. */
size_t png_mend_checksums(uint8_t *file, size_t size);
