/* A finished import, shared by count between the cache and its users. */
#pragma once

#include "renderer/art/import/import.h"

#include <nettle/sha2.h>

typedef struct {
    uint8_t digest[SHA256_DIGEST_SIZE];
} ImportKey;

typedef struct {
    Art art; /* first, so that an Art leads back here */
    atomic_uint holders;
    Warning *warnings;
    size_t warning_count;
} Import;

/* Covers all that an import's result and warnings depend on. */
bool import_key(const ArtPiece *pieces, size_t count, bool shadow_highlight, ImportKey *key,
                Job *job);

/* The caller becomes a holder of what it finds. */
Import *art_cache_find(ArtCache *cache, const ImportKey *key);
void art_cache_keep(ArtCache *cache, const ImportKey *key, Import *import);
