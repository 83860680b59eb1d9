/* Shots as GIF images: cropped, made transparent where that pays, scaled and compressed. */
#pragma once

#include "renderer/encode/film.h"

typedef struct GifPacker GifPacker;

GifPacker *gif_packer_new(unsigned scale);
/* Takes NULL too. */
void gif_packer_free(GifPacker *packer);
/* A patch's data is one spare byte and then its LZW codes. */
void gif_pack(GifPacker *packer, const Shot *shots, Patch *patches, size_t count);
