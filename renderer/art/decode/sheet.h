/* An image file as pixels, and the set of them that one import uses. */
#pragma once

#include "renderer/art/decode/indexed.h"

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
    void *pixels; /* NULL until decoded; then indices into `palette.pixels` where indexed, else
                     pixels */
    IndexMeanings palette;
} Sheet;

/* A zeroed SheetSet is empty. */
typedef struct {
    ImageFile *files;
    Memo file_at; /* by the place of its bytes */
    uint64_t area;
    Catalog banks;
} SheetSet;

/* The same sheet for the same bytes and options. Holds the total area to its limit, and decodes
 * nothing. */
Sheet *sheets_add(SheetSet *sheets, const Asset *file, SheetOptions options, ArtUse use, Job *job);
/* Does nothing the second time. */
bool sheets_decode(SheetSet *sheets, Sheet *sheet, Job *job);
/* Gives the sheet its final size, decoding only as much as that takes. */
bool sheets_measure(SheetSet *sheets, Sheet *sheet, Job *job);
/* Keeps the banks. */
void sheets_drop_pixels(SheetSet *sheets);
void sheets_free(SheetSet *sheets);

static inline uint32_t cells_across(uint64_t pixels) {
    return (uint32_t)((pixels + 7) / 8);
}

/* Past an edge, the last row or column repeats. */
static inline ArtPixel sheet_pixel(const Sheet *sheet, uint32_t x, uint32_t y) {
    const size_t at = (size_t)(y < sheet->height ? y : sheet->height - 1) * sheet->width +
                      (x < sheet->width ? x : sheet->width - 1);
    return sheet->indexed ? sheet->palette.pixels[((const uint8_t *)sheet->pixels)[at]]
                          : ((const ArtPixel *)sheet->pixels)[at];
}

/* Whether a pixel within a priority mask's image counts. In rescomp's art, all but index 0 do. */
static inline bool sheet_marks(const Sheet *sheet, uint32_t x, uint32_t y) {
    return sheet->palette.banked ? ((const uint8_t *)sheet->pixels)[(size_t)y * sheet->width + x]
                                 : sheet_pixel(sheet, x, y) & ART_PIXEL_MASK;
}

void sheet_cell(const Sheet *sheet, uint32_t column, uint32_t row, ArtPixel pixels[64]);

/* Where a side is no multiple of 8. `what` is "image" or "map". */
void warn_of_growth(const char *what, const char *pointer, uint64_t width, uint64_t height,
                    Job *job);
