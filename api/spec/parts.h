/* The readers of a spec's parts that a table of keys cannot describe. */
#pragma once

#include "api/spec/shape.h"

/* Numbers, expressions, keyframes and arrays. */
bool read_value(Reader *reader, const Field *field, json_t *json, const char *pointer,
                Value *value);

/* A spec's "vars", and the option "set" that replaces them. Fills reader->spec->variables. */
bool read_variables(Reader *reader, json_t *json, const char *pointer);

/* Refuses settings that are malformed, or that name no variable of the spec. */
bool check_settings(Reader *reader);

/* The lines and columns that effects cover. */
enum { ROWS_LAST = (1 << 20) - 1 };

/* A row for the tables. */
#define LINES_KEY(Type)                                                                            \
    KEY("lines", LINES, Type, lines,                                                               \
        "The first and last screen line; by default all. Each may be a value."),                   \
        .max = SCREEN_MAX_HEIGHT - 1

bool read_lines(Reader *reader, json_t *json, const char *pointer, Lines *lines);

/* Each makes a range that was left out cover the screen, and refuses plain numbers that leave it.
 */
bool finish_lines(Reader *reader, const char *owner, Lines *lines);
bool finish_columns(Reader *reader, const char *owner, Range *columns);
bool finish_rows(Reader *reader, const char *owner, const Range *rows);

/* A tilemap written in the spec as rows of tile numbers. Fills in `tilemap->map`, with each list of
 * variants settled by the seed. */
bool read_tile_rows(Reader *reader, json_t *rows, TileMapSpec *tilemap);

/* The effect that plays a recorded table. */
extern const Shape TABLE_SHAPE;

/* Works out how the file divides into frames. The effect's lines and columns are finished. */
bool finish_table(Reader *reader, json_t *json, EffectSpec *effect);

/* The JSON that Aseprite exports beside a sprite sheet, in its hash or its array form. Fills in the
 * sprite's atlas and size, its frames unless it has them, and their holds. */
bool aseprite_read(Reader *reader, SpriteSpec *sprite);
