#include "renderer/export/sgdk_names.h"

const char *const SGDK_PLANES[ALL_PLANES] = {"BG_A", "BG_B", "WINDOW"};

const char *const SGDK_MODES[AXES][3] = {
    {"HSCROLL_PLANE", "HSCROLL_TILE", "HSCROLL_LINE"},
    {"VSCROLL_PLANE", "VSCROLL_COLUMN", "VSCROLL_PLANE"},
};

const char *const SGDK_SCROLL_CALLS[AXES][3] = {
    {"VDP_setHorizontalScrollVSync", "VDP_setHorizontalScrollTile", "VDP_setHorizontalScrollLine"},
    {"VDP_setVerticalScrollVSync", "VDP_setVerticalScrollTile", "VDP_setVerticalScrollVSync"},
};
