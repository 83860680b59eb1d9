#include "renderer/art/decode/indexed.h"

#include <string.h>

enum { INDEX_ENTRY = 0x0F, INDEX_COLOR = 0x3F, INDEX_UNUSED = 0x40, INDEX_PRIORITY = 0x80 };

/* With no more than one cell in this many against the rules, they were probably meant. */
enum { SLIP_RATIO = 50 };

typedef struct {
    size_t cells, broken;
    uint32_t x, y; /* of the first broken cell */
} Survey;

static bool breaks_rules(const uint8_t *cell, size_t stride, uint32_t width, uint32_t height) {
    const uint64_t each_byte = 0x0101010101010101U;
    if (width == 8 && !(*cell & INDEX_UNUSED)) {
        /* Most cells have the same top bits throughout. */
        uint64_t differing = 0, row = 0;
        for (uint32_t y = 0; y < height; y++) {
            memcpy(&row, cell + y * stride, sizeof row);
            differing |= row ^ *cell * each_byte;
        }
        if (!(differing & 0xF0 * each_byte)) return false;
    }
    unsigned seen[2] = {0}; /* the top bits of transparent pixels, and of opaque ones */
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x++) {
            const uint8_t index = cell[y * stride + x];
            if (index & INDEX_UNUSED) return true;
            seen[(index & INDEX_ENTRY) != 0] |= 1U << (index >> 4);
        }
    return (seen[0] & (seen[0] - 1)) || (seen[1] & (seen[1] - 1));
}

/* How many pixels from `at` on lie in the same cell; 0 outside the tiles. */
static uint32_t cell_extent(uint32_t at, uint32_t size, uint32_t tile, TileLayout layout) {
    if (at < layout.margin) return 0;
    uint32_t left = size - at;
    if (tile) {
        const uint32_t within = (at - layout.margin) % (tile + layout.spacing);
        if (within >= tile) return 0;
        if (tile - within < left) left = tile - within;
    }
    return left < 8 ? left : 8;
}

static Survey survey_cells(const Raster *raster, TileLayout layout, const Job *job) {
    Survey survey = {0};
    for (uint32_t y = 0, height = 0; y < raster->height && !job_expired(job);
         y += height ? height : 1) {
        height = cell_extent(y, raster->height, layout.tile_height, layout);
        for (uint32_t x = 0, width = 0; height && x < raster->width; x += width ? width : 1) {
            width = cell_extent(x, raster->width, layout.tile_width, layout);
            if (!width) continue;
            const uint8_t *cell = (const uint8_t *)raster->pixels + (size_t)y * raster->width + x;
            survey.cells++;
            if (breaks_rules(cell, raster->width, width, height) && survey.broken++ == 0) {
                survey.x = x;
                survey.y = y;
            }
        }
    }
    return survey;
}

static void find_used(const Raster *raster, bool used[256]) {
    const uint8_t *pixel = raster->pixels, *end = pixel + (size_t)raster->width * raster->height;
#pragma GCC unroll 8
    for (; pixel < end; pixel++) used[*pixel] = true;
}

/* Such a file says for itself what is transparent, and it is not what rescomp would say. */
static bool has_own_transparency(const Raster *raster, const bool used[256]) {
    for (unsigned index = 0; index < raster->palette_size; index++)
        if (index & INDEX_ENTRY && !rgba_is_opaque(raster->palette[index]) && used[index])
            return true;
    return false;
}

static void warn_of_missing_colors(const Raster *raster, const bool used[256], bool banked,
                                   const char *pointer, Job *job) {
    for (unsigned index = raster->palette_size; index < 256; index++) {
        if (banked && (!(index & INDEX_ENTRY) || index & INDEX_UNUSED ||
                       (index & INDEX_COLOR) < raster->palette_size))
            continue;
        if (!used[index]) continue;
        job_warn(job, "index-beyond-palette",
                 "The image at %s uses index %u, but its palette has only %u colours. Such pixels "
                 "are black.",
                 pointer, index, raster->palette_size);
        return;
    }
}

static bool uses_entry(const bool used[256], unsigned entry) {
    return used[entry] || used[entry | INDEX_PRIORITY];
}

/* Entry 0 cannot be shown, so its colour takes one that has it too, or else the last that no pixel
 * uses. 0 where the line is full. */
static unsigned find_room(Bank *bank, const bool used[256], Rgb9 color) {
    unsigned spare = 0;
    for (unsigned entry = 1; entry < LINE_ENTRIES; entry++) {
        if (bank->colors[entry] == color) return entry;
        if (!uses_entry(used, bank->line * LINE_ENTRIES + entry)) spare = entry;
    }
    if (spare) bank->colors[spare] = color;
    return spare;
}

static void banked_pixels(const Raster *raster, const bool used[256], bool as_viewed,
                          Catalog *banks, ArtPixel pixels[256]) {
    for (unsigned first = 0; first < PALETTE_ENTRIES; first += LINE_ENTRIES) {
        const Rgba *colors = &raster->palette[first];
        Bank bank = {.line = (uint16_t)(first / LINE_ENTRIES)};
        for (unsigned entry = 1; entry < LINE_ENTRIES; entry++)
            bank.colors[entry] = rgb9_from_rgba(colors[entry]);
        const bool shows_first = as_viewed && rgba_is_opaque(*colors) && uses_entry(used, first);
        const unsigned room = shows_first ? find_room(&bank, used, rgb9_from_rgba(*colors)) : 0;
        pixels_of_bank(banks, &bank, pixels + first);
        if (shows_first) pixels[first] = room ? pixels[first + room] : pixel_from_rgba(*colors);
    }
    for (unsigned index = PALETTE_ENTRIES; index < 256; index++)
        pixels[index] = (ArtPixel)(pixels[index & INDEX_COLOR] |
                                   (index & INDEX_PRIORITY ? ART_PIXEL_PRIORITY : 0));
}

IndexMeanings index_meanings(const Raster *raster, TileLayout layout, bool as_viewed,
                             Catalog *banks, const char *pointer, Job *job) {
    bool used[256] = {0};
    find_used(raster, used);
    const bool by_alpha = has_own_transparency(raster, used),
               shows_0 = used[0] && rgba_is_opaque(raster->palette[0]);
    const Survey survey = by_alpha ? (Survey){0} : survey_cells(raster, layout, job);
    IndexMeanings result = {.banked = !by_alpha && !survey.broken};
    warn_of_missing_colors(raster, used, result.banked, pointer, job);
    if (result.banked) {
        banked_pixels(raster, used, as_viewed, banks, result.pixels);
        if (shows_0 && !as_viewed)
            result.backdrop = rgb9_to_color(rgb9_from_rgba(raster->palette[0]));
        return result;
    }
    for (unsigned index = 0; index < 256; index++)
        result.pixels[index] = pixel_from_rgba(raster->palette[index]);
    if (survey.broken && survey.broken * SLIP_RATIO <= survey.cells && shows_0 && !as_viewed)
        job_warn(job, "mixed-palette-lines",
                 "The image at %s keeps rescomp's rules but for %zu of its %zu tiles, the first at "
                 "pixel %u, %u. So it is read as an ordinary PNG, and index 0 is opaque. For "
                 "rescomp's meaning, keep each tile to one line of 16 colours.",
                 pointer, survey.broken, survey.cells, survey.x, survey.y);
    return result;
}
