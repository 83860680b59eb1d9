#pragma once

#include "vdpmodel/console/console.h"

/* Between frames: the name of the first part in which a program could tell two consoles apart, or
 * NULL. */
const char *console_difference(const Console *first, const Console *second);
