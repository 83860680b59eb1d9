#include "api/spec/parts.h"

#include "api/json_text.h"
#include "api/spec/scalars.h"
#include "support/nearest.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { MOST_PICTURES = 4096, MOST_PIXELS = 1 << 16, MOST_MILLISECONDS = 65535, TAGS_NAMED = 12 };

/* Leaves `number` as it is where the key is missing. */
static bool take(json_t *object, const char *key, int32_t least, int32_t most, int32_t *number) {
    json_t *member = json_object_get(object, key);
    if (member && !is_whole(member, least, most)) return false;
    if (member) *number = (int32_t)json_number_value(member);
    return *number >= least;
}

static bool take_corner(json_t *box, int32_t least, int32_t *x, int32_t *y) {
    return take(box, "x", least, MOST_PIXELS, x) && take(box, "y", least, MOST_PIXELS, y);
}

static bool take_size(json_t *box, int32_t least, int32_t *width, int32_t *height) {
    return take(box, "w", least, MOST_PIXELS, width) && take(box, "h", least, MOST_PIXELS, height);
}

static bool read_frame(Reader *reader, json_t *json, SpriteSpec *sprite, AtlasFrame *frame,
                       int32_t *hold) {
    Atlas *atlas = &sprite->atlas;
    json_t *box = json_object_get(json, "frame");
    *frame = (AtlasFrame){-1, -1, -1, -1};
    bool sound =
        take_corner(box, 0, &frame->left, &frame->top) &&
        take_size(box, 0, &frame->width, &frame->height) &&
        take_corner(json_object_get(json, "spriteSourceSize"), -MOST_PIXELS, &frame->x, &frame->y);
    int32_t width = frame->width, height = frame->height, milliseconds = 0;
    sound = sound && take_size(json_object_get(json, "sourceSize"), 1, &width, &height) &&
            take(json, "duration", 0, MOST_MILLISECONDS, &milliseconds);
    if (!sound)
        return job_refuse(reader->job, atlas->pointer,
                          "Picture %zu needs a \"frame\" with x, y, w and h, and whole numbers for "
                          "its sizes and its duration. Export the sheet again.",
                          atlas->count);
    if (json_is_true(json_object_get(json, "rotated")))
        return job_refuse(reader->job, atlas->pointer,
                          "Picture %zu is stored rotated. Pack the sheet without rotation.",
                          atlas->count);
    if (MAX(width, height) > SCREEN_MAX_WIDTH)
        return job_refuse(reader->job, atlas->pointer,
                          "Picture %zu is %dx%d, and a sprite is at most %d pixels a side. Make "
                          "the canvas smaller.",
                          atlas->count, width, height, SCREEN_MAX_WIDTH);
    atlas->width = MAX(atlas->width, width);
    atlas->height = MAX(atlas->height, height);
    const int32_t rate = reader->spec->screen.region == TV_PAL ? 50 : 60;
    *hold = milliseconds ? MAX((milliseconds * rate + 500) / 1000, 1) : sprite->hold;
    return true;
}

/* One of "frames". A name such as "hero 12.aseprite" is split round its last number. */
typedef struct {
    json_t *json;
    Span before, after;
    unsigned long number;
} Listed;

static Listed listed_under(const char *name, json_t *json) {
    size_t end = strlen(name);
    while (end && !isdigit((unsigned char)name[end - 1])) end--;
    size_t start = end;
    while (start && isdigit((unsigned char)name[start - 1])) start--;
    return (Listed){json,
                    {(const uint8_t *)name, start},
                    span_of_text(name + end),
                    strtoul(name + start, NULL, 10)};
}

static int by_number(const void *left, const void *right) {
    const Listed *a = left, *b = right;
    return (a->number > b->number) - (a->number < b->number);
}

/* A hash whose names differ only in a number goes by that, since a formatter may have sorted them
 * as text. Any other keeps the file's order. */
static const Listed *in_order(json_t *all, size_t count, Arena *arena) {
    Listed *list = arena_zeroed(arena, count, sizeof *list);
    bool numbered = json_is_object(all);
    void *member = json_object_iter(all);
    for (size_t k = 0; k < count; k++, member = json_object_iter_next(all, member)) {
        list[k] = member
                      ? listed_under(json_object_iter_key(member), json_object_iter_value(member))
                      : (Listed){json_array_get(all, k)};
        numbered = numbered && span_equal(list[k].before, list->before) &&
                   span_equal(list[k].after, list->after);
    }
    if (numbered) qsort(list, count, sizeof *list, by_number);
    return list;
}

/* Gives each picture's hold. */
static const int32_t *read_frames(Reader *reader, json_t *root, SpriteSpec *sprite) {
    Atlas *atlas = &sprite->atlas;
    json_t *all = json_object_get(root, "frames");
    const size_t count = json_array_size(all) + json_object_size(all);
    if (count < 1 || count > MOST_PICTURES) {
        job_record_problem(reader->job, PROBLEM_IMPOSSIBLE, atlas->pointer,
                           "This lists %zu pictures in \"frames\", and needs 1 to %d. In Aseprite, "
                           "use File > Export Sprite Sheet, with JSON Data.",
                           count, MOST_PICTURES);
        return NULL;
    }
    AtlasFrame *frames = arena_zeroed(reader->arena, count, sizeof *frames);
    int32_t *holds = arena_zeroed(reader->arena, count, sizeof *holds);
    atlas->frames = frames;
    const Listed *list = in_order(all, count, reader->arena);
    for (size_t k = 0; k < count; k++, atlas->count++)
        if (!read_frame(reader, list[k].json, sprite, &frames[k], &holds[k])) return NULL;
    return holds;
}

static json_t *find_tag(Reader *reader, json_t *tags, const SpriteSpec *sprite) {
    Nearest nearest = {.typed = sprite->tag};
    const char *names = "";
    for (size_t k = 0; k < json_array_size(tags) && !job_expired(reader->job); k++) {
        const char *name = json_string_value(json_object_get(json_array_get(tags, k), "name"));
        if (!name) continue;
        if (strcmp(name, sprite->tag) == 0) return json_array_get(tags, k);
        nearest_consider(&nearest, name);
        if (k <= TAGS_NAMED)
            names = arena_printf(reader->arena, "%s%s%.30s", names, *names ? ", " : "",
                                 k < TAGS_NAMED ? name : "..");
    }
    job_record_problem(
        reader->job, PROBLEM_IMPOSSIBLE, pointer_to_key(reader, sprite->pointer, "tag"),
        "The sheet has no tag \"%.40s\".%s %s%s.", sprite->tag, suggest(nearest, "\"", "\"").text,
        *names ? "Its tags are: " : "It lists none: export it with Tags ticked", names);
    return NULL;
}

/* A tag that turns back shows each of its ends once. */
static void list_frames(Reader *reader, SpriteSpec *sprite, int32_t from, int32_t to, bool backward,
                        bool turns) {
    const int32_t span = to - from, count = turns && span ? 2 * span : span + 1;
    sprite->frames.count = (size_t)count;
    sprite->frames.items = arena_zeroed(reader->arena, (size_t)count, sizeof(int32_t));
    for (int32_t k = 0; k < count; k++) {
        const int32_t along = k <= span ? k : 2 * span - k;
        sprite->frames.items[k] = backward ? to - along : from + along;
    }
}

static bool read_tag(Reader *reader, json_t *meta, SpriteSpec *sprite) {
    enum { BACKWARD = 1, TURNS = 2 };
    static const char *const DIRECTIONS[] = {"forward", "reverse", "pingpong", "pingpong_reverse",
                                             NULL};
    json_t *tag = find_tag(reader, json_object_get(meta, "frameTags"), sprite);
    if (!tag) return false;
    const int32_t last = (int32_t)sprite->atlas.count - 1;
    int32_t from = -1, to = -1, direction = 0;
    if (!take(tag, "from", 0, last, &from) || !take(tag, "to", from, last, &to))
        return job_refuse(reader->job, sprite->atlas.pointer,
                          "The tag \"%.40s\" does not lie within the sheet's pictures, 0 to %d. "
                          "Export all frames, without Ignore Empty.",
                          sprite->tag, last);
    const char *name = json_string_value(json_object_get(tag, "direction"));
    while (name && DIRECTIONS[direction] && strcmp(DIRECTIONS[direction], name) != 0) direction++;
    if (!DIRECTIONS[direction])
        return job_refuse(reader->job, sprite->atlas.pointer,
                          "The tag \"%.40s\" has the direction \"%.40s\", which is not forward, "
                          "reverse, pingpong or pingpong_reverse.",
                          sprite->tag, name);
    list_frames(reader, sprite, from, to, direction & BACKWARD, direction & TURNS);
    return true;
}

static bool read_sheet(Reader *reader, json_t *root, SpriteSpec *sprite) {
    Atlas *atlas = &sprite->atlas;
    json_t *meta = json_object_get(root, "meta");
    const int32_t *by_picture = read_frames(reader, root, sprite);
    if (!by_picture || (sprite->tag && !read_tag(reader, meta, sprite))) return false;
    if (!take_size(json_object_get(meta, "size"), 0, &atlas->sheet_width, &atlas->sheet_height))
        return job_refuse(reader->job, atlas->pointer,
                          "The sheet's \"size\" needs whole numbers for w and h.");
    if (!sprite->frames.count)
        list_frames(reader, sprite, 0, (int32_t)atlas->count - 1, false, false);
    int32_t *holds = arena_zeroed(reader->arena, sprite->frames.count, sizeof *holds);
    /* A number past the last picture is refused with the sheet's size, as a grid's is. */
    for (size_t k = 0; k < sprite->frames.count; k++)
        holds[k] = by_picture[MIN((size_t)sprite->frames.items[k], atlas->count - 1)];
    sprite->holds = holds;
    sprite->size = (Size){true, atlas->width, atlas->height};
    return true;
}

bool aseprite_read(Reader *reader, SpriteSpec *sprite) {
    const Asset *file = &sprite->aseprite;
    sprite->atlas.pointer = file->pointer;
    /* A .aseprite file has this mark after its length. */
    if (span_starts_with(file->bytes, "\x89PNG") ||
        (file->bytes.size > 6 && memcmp(file->bytes.data + 4, "\xE0\xA5", 2) == 0))
        return job_refuse(reader->job, file->pointer,
                          "This is a picture, not its JSON. In Aseprite, use File > Export Sprite "
                          "Sheet, with JSON Data. Name the JSON here and the PNG in \"sheet\".");
    json_t *root = json_text_parse(file->bytes, "Aseprite's file", file->pointer, reader->job);
    const bool read = root && read_sheet(reader, root, sprite);
    json_decref(root);
    return read;
}
