/* A Tiled file as a JSON value, whichever way it was saved. */
#pragma once

#include "api/json_text.h"
#include "api/tiled/tiled.h"

/* One file being read. */
typedef struct {
    const char *name;    /* by which it was fetched */
    const char *what;    /* for messages, such as "The map" */
    const char *pointer; /* the map's place in the spec */
    const FileSource *files;
    TiledCache *cache;
    Arena *arena;
    Job *job;
    const TiledChoice *choice;
} Document;

/* Pixels, either way. It keeps every sum of sizes and offsets within 32 bits. */
enum { TILED_MAX_PIXELS = 1 << 20 };

enum { TILED_MAX_OBJECTS = 4096 }; /* tile objects that can be shown */

/* XML gets the shape of Tiled's JSON, but its numbers stay strings, which the readers below take
 * too. `type` is "map" or "tileset". The cache owns the value. */
const json_t *document_parse(const Document *document, Span bytes, const char *type);

/* Fetches a file that the document names, relative to its own folder. `name` may be NULL. */
bool document_fetch(const Document *document, const char *source, Asset *asset, const char **name);

/* Records a problem, whose text goes on from the document's `what`. */
__attribute__((format(printf, 2, 3))) void document_record_problem(const Document *document,
                                                                   const char *format, ...);
#define document_refuse(...) (document_record_problem(__VA_ARGS__), job_failed())

#define document_warn(document, ...) tiled_warn((document)->job, (document)->pointer, __VA_ARGS__)

/* "" where the key is left out. */
const char *field_text(const json_t *object, const char *key);
bool field_is(const json_t *object, const char *key, const char *text);
/* True and false are 1 and 0, and what is no number is NaN. */
double field_number(const json_t *object, const char *key, double fallback);
/* "#rrggbb" or "#aarrggbb" as 0xaarrggbb, and 0 where the key is left out. */
bool field_color(const Document *document, const json_t *object, const char *key, uint32_t *color);
/* Rounded, and 0 where the key is left out. */
bool field_whole(const Document *document, const json_t *object, const char *key, int32_t least,
                 int32_t most, int32_t *value);
bool field_count(const Document *document, const json_t *object, const char *key, int32_t least,
                 int32_t most, uint32_t *value);

/* Reads a .tmx or .tsx into the shape of a .tmj or .tsj, so that one reader serves both. */
json_t *xml_parse(const Document *document, Span bytes);
