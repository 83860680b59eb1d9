/* SGDK 2.11's names for planes, modes and scroll calls. */
#pragma once

#include "renderer/spec/spec.h"

extern const char *const SGDK_PLANES[ALL_PLANES];

/* By axis, then by HscrollMode or VscrollMode. Mode 0's call takes a value and the others an array.
 * Line-by-line vscroll is whole-plane vscroll that an interrupt changes. */
extern const char *const SGDK_MODES[AXES][3];
extern const char *const SGDK_SCROLL_CALLS[AXES][3];
