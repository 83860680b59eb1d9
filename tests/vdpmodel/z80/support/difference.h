#pragma once

#include "vdpmodel/z80/z80.h"

/* The name of the first field of the chip's state that differs, or NULL. */
const char *z80_difference(const Z80 *a, const Z80 *b);
