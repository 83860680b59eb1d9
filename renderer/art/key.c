#include "renderer/art/import.h"

#include <string.h>

static void hash_numbers(struct sha256_ctx *hash, const int64_t *numbers, size_t size) {
    sha256_update(hash, size, (const uint8_t *)numbers);
}

#define HASH_NUMBERS(hash, ...)                                                                    \
    hash_numbers(hash, (const int64_t[]){__VA_ARGS__}, sizeof(const int64_t[]){__VA_ARGS__})

/* With its size, so that no two inputs run together into the same bytes. */
static void hash_bytes(struct sha256_ctx *hash, const void *bytes, size_t size) {
    HASH_NUMBERS(hash, (int64_t)size);
    if (size) sha256_update(hash, size, bytes);
}

static void hash_text(struct sha256_ctx *hash, const char *text) {
    hash_bytes(hash, text, text ? strlen(text) : 0);
}

static void hash_asset(struct sha256_ctx *hash, const Asset *asset) {
    hash_text(hash, asset->pointer);
    hash_bytes(hash, asset->bytes.data, asset->bytes.size);
}

static void hash_map(struct sha256_ctx *hash, const TileMap *map) {
    hash_text(hash, map->pointer);
    HASH_NUMBERS(hash, map->columns, map->rows, map->block_width, map->block_height, map->tiled,
                 map->leftward, map->upward, (int64_t)map->tileset_count,
                 (int64_t)map->layer_count);
    for (size_t k = 0; k < map->tileset_count; k++) {
        const Tileset *set = &map->tilesets[k];
        hash_asset(hash, &set->image);
        HASH_NUMBERS(hash, set->first_id, set->tile_width, set->tile_height, set->margin,
                     set->spacing, set->columns, set->single, set->left, set->top, set->offset_x,
                     set->offset_y, set->key);
    }
    for (size_t k = 0; k < map->layer_count; k++) {
        const TileLayer *layer = &map->layers[k];
        HASH_NUMBERS(hash, layer->offset_x, layer->offset_y, layer->role);
        hash_bytes(hash, layer->blocks, (size_t)map->columns * map->rows * sizeof *layer->blocks);
    }
}

static void hash_piece(struct sha256_ctx *hash, const ArtPiece *piece) {
    HASH_NUMBERS(hash, piece->kind, piece->sprite);
    if (piece->kind == ART_TILE_MAP) {
        hash_map(hash, piece->map);
    } else if (piece->kind == ART_DRAWN) {
        const Picture *drawn = piece->drawn;
        HASH_NUMBERS(hash, drawn->width);
        hash_bytes(hash, drawn->pixels, (size_t)drawn->width * drawn->height * sizeof(uint16_t));
    } else {
        HASH_NUMBERS(hash, piece->stacked, (int64_t)piece->image_count);
        hash_bytes(hash, piece->tints, piece->tint_count * sizeof *piece->tints);
        for (size_t k = 0; k < piece->image_count; k++) hash_asset(hash, &piece->images[k]);
    }
}

ImportKey import_key(const ArtPiece *pieces, size_t count, bool shadow_highlight,
                     const Limits *limits) {
    struct sha256_ctx hash;
    sha256_init(&hash);
    HASH_NUMBERS(&hash, shadow_highlight, limits->image_side, limits->image_pixels);
    for (size_t k = 0; k < count; k++) hash_piece(&hash, &pieces[k]);
    ImportKey key;
    sha256_digest(&hash, sizeof key.digest, key.digest);
    return key;
}
