/* No hash depends on where in VRAM a tile or a table lies, since each build may move them. */
#include "renderer/inspect/hashes.h"

#include "renderer/encode/crc.h"
#include "renderer/encode/encode.h"
#include "vdpmodel/vdp/memory.h"
#include "vdpmodel/vdp/observer.h"
#include "vdpmodel/vdp/planes.h"

#include <endian.h>
#include <inttypes.h>
#include <libdeflate.h>

const char *const HASH_NAMES[HASH_KINDS] = {"picture", "scroll",  "colors",
                                            "tiles",   "sprites", "modes"};

enum { TILES = VRAM_BYTES / TILE_BYTES, SCROLL_BITS = 0x3FF };

typedef struct {
    VdpObserver observer;
    uint32_t lines[HASH_KINDS][SCREEN_MAX_HEIGHT];
} LineHashes;

static uint32_t hash_words(uint32_t crc, uint32_t *words, size_t count) {
    for (size_t k = 0; k < count; k++) words[k] = htole32(words[k]);
    return libdeflate_crc32(crc, words, count * sizeof *words);
}

static uint32_t hash_scroll(const Vdp *vdp, unsigned line) {
    uint32_t words[SCROLL_PLANES + VSRAM_ENTRIES];
    const unsigned columns = vdp_scrolls_columns(vdp) ? vdp->scan.width / PAIR_WIDTH : 1;
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++)
        words[plane] = vdp->scan.frame->scroll.hscroll[line][plane] & SCROLL_BITS;
    for (unsigned k = 0; k < SCROLL_PLANES * columns; k++)
        words[SCROLL_PLANES + k] = vdp->vsram[k] & SCROLL_BITS;
    return hash_words(0, words, SCROLL_PLANES * (1 + columns));
}

/* Each cell's attributes and its tile's pixels. `tiles` keeps the tiles' hashes as they are met. */
static uint32_t hash_cells(uint32_t crc, const Vdp *vdp, NameTable table, uint32_t tiles[TILES]) {
    uint32_t cells[NAME_TABLE_BYTES / 2];
    const unsigned count = name_table_bytes(&table) / 2;
    for (unsigned k = 0; k < count; k++) {
        const unsigned name = word_at(vdp->vram + table.address + 2 * k);
        const unsigned tile = (name << table.doubled) % TILES;
        if (!tiles[tile])
            tiles[tile] = libdeflate_crc32(0, vdp->vram + tile * TILE_BYTES,
                                           (size_t)TILE_BYTES << table.doubled);
        cells[k] = tiles[tile] ^ (name & ~(unsigned)NAME_TILE);
    }
    return hash_words(crc, cells, count);
}

static uint32_t hash_tiles(const Vdp *vdp) {
    uint32_t tiles[TILES] = {0}, crc = 0;
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++)
        crc = hash_cells(crc, vdp, vdp_plane_names(vdp, plane), tiles);
    return vdp_has_window(vdp) ? hash_cells(crc, vdp, vdp_window_names(vdp), tiles) : crc;
}

static uint32_t hash_sprites(const Vdp *vdp, const Layers *layers) {
    const uint8_t *pixels = layers ? layers->sprites : NULL;
    uint8_t opaque[SCREEN_MAX_WIDTH] = {0};
    for (unsigned x = 0, width = pixels ? vdp->scan.width : 0; x < width; x++)
        opaque[x] = pixels[x] & LAYER_COLOR ? pixels[x] : 0;
    return libdeflate_crc32(0, opaque, sizeof opaque);
}

static uint32_t hash_modes(const Vdp *vdp, const DrawnLine *drawn) {
    const WindowSpan window = vdp_window_span(vdp, drawn->line);
    uint32_t words[] = {drawn->layers != NULL,
                        vdp_blanks_left_column(vdp),
                        vdp->registers[REG_MODE_4],
                        vdp->registers[REG_PLANE_SIZE],
                        window.left,
                        window.right};
    return hash_words(0, words, COUNT_OF(words));
}

static void see_line(VdpObserver *observer, const Vdp *vdp, const DrawnLine *drawn) {
    LineHashes *hashes = (LineHashes *)observer;
    const unsigned line = drawn->line;
    const bool at_an_end = line == 0 || line == vdp->scan.height - 1U;
    hashes->lines[HASH_SCROLL][line] = hash_scroll(vdp, line);
    hashes->lines[HASH_COLORS][line] = vdp_backdrop(vdp);
    hashes->lines[HASH_TILES][line] = at_an_end ? hash_tiles(vdp) : 0;
    hashes->lines[HASH_SPRITES][line] = hash_sprites(vdp, drawn->layers);
    hashes->lines[HASH_MODES][line] = hash_modes(vdp, drawn);
}

static void add_palettes(uint32_t lines[SCREEN_MAX_HEIGHT], const Frame *frame) {
    uint32_t palettes[SCREEN_MAX_HEIGHT];
    for (unsigned k = 0; k < frame->palette_count; k++) {
        uint32_t words[CRAM_ENTRIES];
        for (unsigned entry = 0; entry < CRAM_ENTRIES; entry++)
            words[entry] = frame->palettes[k][entry];
        palettes[k] = hash_words(0, words, CRAM_ENTRIES);
    }
    for (unsigned y = 0; y < frame->height; y++) lines[y] ^= palettes[frame->palette_of_line[y]];
}

bool encode_hashes(Reel *reel, Buffer *out, Job *job) {
    LineHashes hashes = {{.line = see_line}};
    FrameHasher *pictures = frame_hasher_new();
    reel->observer = &hashes.observer;
    buffer_printf(out, "frame");
    for (HashKind kind = 0; kind < HASH_KINDS; kind++) buffer_printf(out, ",%s", HASH_NAMES[kind]);
    buffer_printf(out, "\n");
    bool good = true;
    for (uint32_t k = 0; good && k < reel->count; k++) {
        uint32_t picture = 0;
        const Frame *frame = frame_hasher_next(pictures, reel, &picture, job);
        good = frame != NULL;
        if (!good) break;
        add_palettes(hashes.lines[HASH_COLORS], frame);
        buffer_printf(out, "%" PRIu32 ",%08" PRIx32, reel->first + k, picture);
        for (HashKind kind = HASH_SCROLL; kind < HASH_KINDS; kind++)
            buffer_printf(out, ",%08" PRIx32, hash_words(0, hashes.lines[kind], frame->height));
        buffer_printf(out, "\n");
        good = answer_fits(out->size, job);
    }
    reel->observer = NULL;
    memory_free(pictures);
    return good;
}
