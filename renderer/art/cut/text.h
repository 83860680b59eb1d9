/* Sets a text in the built-in font or the user's. */
#pragma once

#include "renderer/art/cut/cutting.h"
#include "renderer/spec/overlay.h"

/* Its top left corner in the art, and its size. That needs no font. */
void text_place(const TextSpec *text, int32_t at[AXES], int32_t size[AXES]);

/* The caller frees the picture's pixels, also after a failure. */
bool text_draw(Cutting *cutting, const TextSpec *text, Sheet *picture);
