/* The effect that plays a recorded table. */
#pragma once

#include "api/spec/shape.h"

extern const Shape TABLE_SHAPE;

/* Works out how the file divides into frames. The effect's lines and columns are finished. */
bool finish_table(Reader *reader, json_t *json, EffectSpec *effect);
