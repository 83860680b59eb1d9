/* This follows the tables of keys but checks nothing, so that a spec which is refused for another
 * reason, or lacks its files, still has them all named. */
#include "api/json_text.h"
#include "api/report/report.h"
#include "api/spec/read.h"
#include "api/spec/scalars.h"

#include <string.h>

/* Takes a missing file's place, so that a map's reader goes on to the next. It passes as a tileset,
 * and that reader does not look into pictures. */
static const char STAND_IN[] =
    "{\"tilewidth\": 8, \"tileheight\": 8, \"image\": \"data:image/png;base64,\"}";

/* A FileSource that notes what it is asked for. */
typedef struct {
    FileSource source;
    Reader reader;
    json_t *files;       /* each one's entry, by its name */
    const char *pointer; /* of the key that is being followed */
} Census;

static bool note_file(const FileSource *source, const char *name, const char *pointer, Arena *arena,
                      Span *bytes, Job *job) {
    const Census *census = (const Census *)source;
    Asset asset;
    const bool found = files_fetch(census->reader.files, name, pointer, arena, &asset, job);
    *bytes = found ? asset.bytes : span_of_text(STAND_IN);
    if (!json_object_get(census->files, name))
        json_object_set_new(census->files, name,
                            json_pack("{so ss sb}", "name", json_text_string(name), "pointer",
                                      census->pointer, "found", found));
    return true;
}

/* Which tilesets count depends on the tiles that show, so the map is read as a render reads it. */
static void follow_map(Census *census, json_t *tilemap, Job *quiet) {
    Buffer text = {0};
    Arena arena = {0};
    json_text_append(&text, json_pack("{s{s{sO}}}", "planes", "a", "tilemap", tilemap));
    spec_read(buffer_span(&text), &census->source, &arena, quiet);
    arena_free(&arena);
    buffer_free(&text);
}

static void follow_file(Census *census, const Field *field, json_t *owner, const char *name) {
    Job quiet = job_trial(census->reader.job);
    Asset asset;
    files_fetch(&census->source, name, census->pointer, census->reader.arena, &asset, &quiet);
    if (field->name && strcmp(field->name, "tiled") == 0) follow_map(census, owner, &quiet);
}

/* The shape's kind that the object has, or else the shape itself. */
static const Shape *kind_of(const Shape *shape, const json_t *object) {
    if (!shape->kinds) return shape;
    const char *kind = json_string_value(json_object_get(object, shape->fields->name));
    for (size_t k = 0; kind && shape->fields->choices[k]; k++)
        if (strcmp(shape->fields->choices[k], kind) == 0) return shape->kinds[k];
    return shape;
}

static void follow(Census *census, const Field *field, json_t *owner, json_t *json,
                   const char *pointer) {
    Reader *reader = &census->reader;
    if (field->kind == FIELD_FILE && json_is_string(json)) {
        census->pointer = pointer;
        follow_file(census, field, owner, json_string_value(json));
    } else if (field->kind == FIELD_LIST) {
        for (size_t k = 0; k < json_array_size(json) && !job_expired(reader->job); k++)
            follow(census, field->item, json, json_array_get(json, k),
                   pointer_to_item(reader, pointer, k));
    } else if (field->kind == FIELD_OBJECT) {
        const Shape *shape = kind_of(field->shape, json);
        const Field *key = NULL;
        for (size_t k = 0; (key = shape_field(shape, k)); k++) {
            json_t *member = json_object_get(json, key->name);
            if (member)
                follow(census, key, json, member, pointer_to_key(reader, pointer, key->name));
        }
    }
}

json_t *files_report(Span spec, const FileSource *files, Job *job) {
    json_t *json = json_text_parse(spec, "The spec", NULL, job);
    if (!json) return NULL;
    Arena arena = {0};
    Census census = {{note_file}, {.files = files, .arena = &arena, .job = job}, json_object()};
    follow(&census, &(Field){.kind = FIELD_OBJECT, .shape = &SPEC_SHAPE}, NULL, json, "");
    json_t *list = json_array(), *entry = NULL;
    const char *name = NULL;
    json_object_foreach(census.files, name, entry) json_array_append(list, entry);
    json_decref(census.files);
    json_decref(json);
    arena_free(&arena);
    if (job_continues(job)) return json_pack("{so}", "files", list);
    json_decref(list);
    return NULL;
}
