/* An image file as inks, and the set of them that one import uses. */
#pragma once

#include "renderer/art/indexed.h"

/* How a file is to be read. All 0 suits a plain image. */
typedef struct {
    TileLayout layout;
    uint32_t key;   /* as a Tileset's */
    bool as_viewed; /* as in Tiled: a swatch header stays, and so does an opaque index 0 */
} SheetOptions;

typedef struct ImageFile ImageFile;

/* One reading of a file. */
typedef struct Sheet {
    struct Sheet *next; /* of the same file */
    ImageFile *file;
    const char *pointer; /* where the spec first asks for it */
    SheetOptions options;
    uint32_t width, height; /* once decoded, without a swatch header */
    bool indexed, measured;
    void
        *pixels; /* NULL until decoded; then indices into `palette.inks` where indexed, else inks */
    IndexedInks palette;
} Sheet;

/* A zeroed Shelf is empty. */
typedef struct {
    ImageFile *files;
    Memo file_at; /* by the place of its bytes */
    uint64_t area;
    Catalog banks;
} Shelf;

/* The same sheet for the same bytes and options. Holds the total area to its limit, and decodes
 * nothing. */
Sheet *shelf_add(Shelf *shelf, const Asset *file, SheetOptions options, ArtUse use, Job *job);
/* Does nothing the second time. */
bool shelf_decode(Shelf *shelf, Sheet *sheet, Job *job);
/* Gives the sheet its final size, decoding only as much as that takes. */
bool shelf_measure(Shelf *shelf, Sheet *sheet, Job *job);
/* Keeps the banks. */
void shelf_drop_sheets(Shelf *shelf);
void shelf_free(Shelf *shelf);

static inline uint32_t cells_across(uint64_t pixels) {
    return (uint32_t)((pixels + 7) / 8);
}

/* Past an edge, the last row or column repeats. */
static inline Ink sheet_ink(const Sheet *sheet, uint32_t x, uint32_t y) {
    const size_t at = (size_t)(y < sheet->height ? y : sheet->height - 1) * sheet->width +
                      (x < sheet->width ? x : sheet->width - 1);
    return sheet->indexed ? sheet->palette.inks[((const uint8_t *)sheet->pixels)[at]]
                          : ((const Ink *)sheet->pixels)[at];
}

/* Whether a pixel within a priority mask's image counts. In rescomp's art, all but index 0 do. */
static inline bool sheet_marks(const Sheet *sheet, uint32_t x, uint32_t y) {
    return sheet->palette.banked ? ((const uint8_t *)sheet->pixels)[(size_t)y * sheet->width + x]
                                 : sheet_ink(sheet, x, y) & INK_MASK;
}

void sheet_cell(const Sheet *sheet, uint32_t column, uint32_t row, Ink inks[64]);

/* Where a side is no multiple of 8. `what` is "image" or "map". */
void warn_of_growth(const char *what, const char *pointer, uint64_t width, uint64_t height,
                    Job *job);
