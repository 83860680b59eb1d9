/* Scroll tables: big-endian words, frame after frame. */
#pragma once

#include "renderer/reel.h"
#include "support/bytes.h"

typedef enum { LAYOUT_LINES, LAYOUT_A, LAYOUT_B } TableLayout;

/* "plane", "tile", "line" and "plane", "column", "line"; each list ends with NULL. */
extern const char *const HSCROLL_MODE_NAMES[];
extern const char *const VSCROLL_MODE_NAMES[];

/* A NULL buffer asks for no such table. The modes are the finest that any frame used. */
typedef struct {
    Buffer *hscroll, *vscroll;
    HscrollMode hscroll_mode;
    VscrollMode vscroll_mode;
} ScrollTables;

/* LAYOUT_A and LAYOUT_B keep that plane's words only, in both tables. */
bool encode_tables(Reel *reel, TableLayout layout, ScrollTables *tables, Job *job);
/* The same with one of the buffers, which gets a header and a row of signed numbers for each entry.
 */
bool encode_table_csv(Reel *reel, TableLayout layout, ScrollTables *tables, Job *job);
