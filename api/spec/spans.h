/* The lines and columns that effects cover. */
#pragma once

#include "api/spec/shape.h"

/* Each makes a range that was left out cover the screen, and refuses one that leaves it. */
bool finish_lines(Reader *reader, const char *owner, Range *lines);
bool finish_columns(Reader *reader, const char *owner, Range *columns);
