#include "renderer/art/import/cache.h"

#include "renderer/spec/overlay.h"

#include <string.h>
#include <sys/param.h>

enum { BYTES_BETWEEN_CHECKS = 1 << 20 };

typedef struct {
    struct sha256_ctx state;
    Catalog spans; /* the places of the files and layers that are hashed already */
    const Job *job;
} Hash;

static void hash_numbers(Hash *hash, const int64_t *numbers, size_t size) {
    sha256_update(&hash->state, size, (const uint8_t *)numbers);
}

#define HASH_NUMBERS(hash, ...)                                                                    \
    hash_numbers(hash, (const int64_t[]){__VA_ARGS__}, sizeof(const int64_t[]){__VA_ARGS__})

/* With its size, so that no two inputs run together into the same bytes. */
static void hash_bytes(Hash *hash, const void *bytes, size_t size) {
    HASH_NUMBERS(hash, (int64_t)size);
    for (size_t done = 0; done < size && !job_expired(hash->job); done += BYTES_BETWEEN_CHECKS)
        sha256_update(&hash->state, MIN(size - done, (size_t)BYTES_BETWEEN_CHECKS),
                      (const uint8_t *)bytes + done);
}

/* Bytes that are named again count by their number alone. */
static void hash_once(Hash *hash, const void *bytes, size_t size) {
    const Span span = {bytes, size};
    const uint32_t known = hash->spans.count,
                   number = catalog_add(&hash->spans, &span, sizeof span);
    HASH_NUMBERS(hash, number);
    if (number == known) hash_bytes(hash, bytes, size);
}

static void hash_text(Hash *hash, const char *text) {
    hash_bytes(hash, text, text ? strlen(text) : 0);
}

static void hash_asset(Hash *hash, const Asset *asset) {
    hash_text(hash, asset->pointer);
    hash_once(hash, asset->bytes.data, asset->bytes.size);
}

static void hash_map(Hash *hash, const TileMap *map) {
    hash_text(hash, map->pointer);
    HASH_NUMBERS(hash, map->columns, map->rows, map->block_width, map->block_height, map->tiled,
                 map->leftward, map->upward, map->infinite, map->cropped, map->size[0],
                 map->size[1], (int64_t)map->tileset_count, (int64_t)map->layer_count);
    for (size_t k = 0; k < map->tileset_count; k++) {
        const Tileset *set = &map->tilesets[k];
        hash_asset(hash, &set->image);
        HASH_NUMBERS(hash, set->first_id, set->tile_width, set->tile_height, set->margin,
                     set->spacing, set->columns, set->single, set->fills_block, set->left, set->top,
                     set->offset_x, set->offset_y, set->key, set->anchor[0], set->anchor[1]);
    }
    for (size_t k = 0; k < map->layer_count; k++) {
        const TileLayer *layer = &map->layers[k];
        hash_text(hash, layer->name);
        HASH_NUMBERS(hash, layer->offset_x, layer->offset_y, layer->role, layer->image,
                     layer->repeats[0], layer->repeats[1]);
        hash_bytes(hash, layer->objects, layer->object_count * sizeof *layer->objects);
        if (layer->blocks)
            hash_once(hash, layer->blocks,
                      (size_t)map->columns * map->rows * sizeof *layer->blocks);
    }
    HASH_NUMBERS(hash, (int64_t)map->animation_count);
    for (size_t k = 0; k < map->animation_count; k++) {
        const BlockAnimation *animation = &map->animations[k];
        HASH_NUMBERS(hash, animation->id);
        hash_bytes(hash, animation->ids, animation->count * sizeof(uint32_t));
        hash_bytes(hash, animation->durations, animation->count * sizeof(uint32_t));
    }
}

static void hash_overlays(Hash *hash, const PlaneSpec *plane) {
    HASH_NUMBERS(hash, (int64_t)plane->animations.count, (int64_t)plane->texts.count);
    for (size_t k = 0; k < plane->animations.count; k++) {
        const AnimationSpec *one = &plane->animations.items[k];
        hash_asset(hash, &one->image);
        hash_bytes(hash, one->frames.items, one->frames.count * sizeof *one->frames.items);
        HASH_NUMBERS(hash, one->at[AXIS_X], one->at[AXIS_Y], one->fill.width, one->fill.height,
                     one->behind, one->size.width, one->size.height, one->shift.pointer != NULL,
                     one->axis, one->cylinder);
    }
    for (size_t k = 0; k < plane->texts.count; k++) {
        const TextSpec *one = &plane->texts.items[k];
        hash_text(hash, one->text);
        hash_text(hash, one->characters);
        hash_asset(hash, &one->font);
        HASH_NUMBERS(hash, one->at[AXIS_X], one->at[AXIS_Y], one->align, one->scale, one->color,
                     one->shadow, one->has_shadow, one->size.width, one->size.height,
                     one->characters != NULL);
    }
}

static void hash_atlas(Hash *hash, const Atlas *atlas) {
    HASH_NUMBERS(hash, atlas->width, atlas->height, atlas->sheet_width, atlas->sheet_height);
    hash_bytes(hash, atlas->frames, atlas->count * sizeof *atlas->frames);
}

static void hash_piece(Hash *hash, const ArtPiece *piece) {
    HASH_NUMBERS(hash, piece->kind, piece->use, piece->overlays != NULL);
    if (piece->overlays) hash_overlays(hash, piece->overlays);
    if (piece->kind == ART_ATLAS) hash_atlas(hash, piece->atlas);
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

bool import_key(const ArtPiece *pieces, size_t count, bool shadow_highlight, ImportKey *key,
                Job *job) {
    Hash hash = {.job = job};
    sha256_init(&hash.state);
    HASH_NUMBERS(&hash, shadow_highlight, job->limits->image_side, job->limits->image_pixels);
    for (size_t k = 0; k < count; k++) hash_piece(&hash, &pieces[k]);
    sha256_digest(&hash.state, sizeof key->digest, key->digest);
    catalog_free(&hash.spans);
    return job_continues(job);
}
