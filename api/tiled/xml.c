#include "api/tiled/document.h"

#include <expat.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each kept element or attribute costs up to 40 times its text. The largest map has 330,000. */
enum { MOST_DEPTH = 64, MOST_VALUES = 1 << 19 };

typedef enum {
    IGNORED,
    ROOT,
    LISTED,
    MEMBER,
    WRAPPER,
    IMAGE,
    EMBEDDED,
    DATA,
    CHUNK,
    GID,
    OBJECT,
    TEXT
} Shape;

/* What an element becomes in its parent's object. */
typedef struct {
    const char *parents, *element; /* the parents' names, each between spaces */
    Shape shape;
    const char *key, *type;
} Rule;

static const Rule RULES[] = {
    {" data chunk ", "tile", GID, NULL, NULL},
    {" map ", "tileset", LISTED, "tilesets", NULL},
    {" map group ", "layer", LISTED, "layers", "tilelayer"},
    {" map group ", "group", LISTED, "layers", "group"},
    {" map group ", "objectgroup", LISTED, "layers", "objectgroup"},
    {" map group ", "imagelayer", LISTED, "layers", "imagelayer"},
    {" objectgroup ", "object", OBJECT, NULL, NULL},
    {" object ", "text", TEXT, NULL, NULL},
    {" tileset ", "tile", LISTED, "tiles", NULL},
    {" tileset ", "tileoffset", MEMBER, "tileoffset", NULL},
    {" tile ", "animation", WRAPPER, NULL, NULL},
    {" animation ", "frame", LISTED, "animation", NULL},
    {" tileset tile imagelayer ", "image", IMAGE, NULL, NULL},
    {" image ", "data", EMBEDDED, NULL, NULL},
    {" layer ", "data", DATA, NULL, NULL},
    {" data ", "chunk", CHUNK, "chunks", NULL},
};

typedef struct {
    Shape shape;
    char name[16]; /* between spaces; empty where ignored */
    json_t *object;
} Element;

typedef struct {
    const Document *document;
    XML_Parser parser;
    json_t *root;
    Element open[MOST_DEPTH];
    size_t depth, values, elements, tile_objects;
    Buffer text; /* of the innermost data or chunk */
} Reading;

static void stop(Reading *reading, const char *why) {
    document_record_problem(reading->document, "%s", why);
    XML_StopParser(reading->parser, XML_FALSE);
}

static const char *attribute(const char **attributes, const char *name) {
    for (; *attributes; attributes += 2)
        if (strcmp(*attributes, name) == 0) return attributes[1];
    return NULL;
}

static void copy_attribute(json_t *object, const char *key, const char **attributes,
                           const char *name) {
    const char *value = attribute(attributes, name);
    if (value) json_object_set_new(object, key, json_string(value));
}

static json_t *object_from(Reading *reading, const char **attributes, const char *type) {
    json_t *object = json_object();
    for (; ++reading->values <= MOST_VALUES && *attributes; attributes += 2)
        json_object_set_new(object, attributes[0], json_string(attributes[1]));
    if (reading->values > MOST_VALUES)
        stop(reading, "has more than the limit of 524,288 elements and attributes. Remove unused "
                      "layers or tiles.");
    if (type) json_object_set_new(object, "type", json_string(type));
    return object;
}

static json_t *append_to(json_t *parent, const char *key, json_t *item) {
    if (!json_is_array(json_object_get(parent, key)))
        json_object_set_new(parent, key, json_array());
    return json_array_append_new(json_object_get(parent, key), item) == 0 ? item : NULL;
}

static bool has_text(Shape shape) {
    return shape == DATA || shape == CHUNK || shape == EMBEDDED;
}

static bool is_zero(const char *number) {
    return number && strtod(number, NULL) == 0;
}

/* Most objects are only warned of, so a layer's first stands for all, with true for each kind. */
static void note_object(json_t *layer, const char *kind) {
    json_t *object = json_array_get(json_object_get(layer, "objects"), 0);
    if (!object) object = append_to(layer, "objects", json_object());
    json_object_set_new(object, kind, json_true());
}

static void add_tile_object(Reading *reading, json_t *layer, const char **attributes) {
    static const char *const KEYS[] = {"gid", "x", "y", "width", "height", "rotation"};
    note_object(layer, "gid");
    if (++reading->tile_objects > TILED_MAX_OBJECTS) {
        note_object(layer, "too many");
        return;
    }
    json_t *object = append_to(layer, "objects", json_object());
    for (size_t k = 0; k < COUNT_OF(KEYS); k++)
        copy_attribute(object, KEYS[k], attributes, KEYS[k]);
}

/* Returns the object that the element's children go into. */
static json_t *apply(Reading *reading, const Rule *rule, json_t *parent, const char **attributes) {
    if (has_text(rule->shape)) reading->text.size = 0;
    switch (rule->shape) {
    case CHUNK:
    case LISTED: return append_to(parent, rule->key, object_from(reading, attributes, rule->type));
    case MEMBER:
        json_object_set_new(parent, rule->key, object_from(reading, attributes, NULL));
        break;
    case WRAPPER: return parent;
    case OBJECT:
        if (is_zero(attribute(attributes, "visible")) || is_zero(attribute(attributes, "opacity")))
            break;
        if (attribute(attributes, "gid")) add_tile_object(reading, parent, attributes);
        if (attribute(attributes, "template")) note_object(parent, "template");
        return parent;
    case TEXT: note_object(parent, "text"); break;
    case EMBEDDED: buffer_printf(&reading->text, "data:;base64,"); return parent;
    case IMAGE:
        copy_attribute(parent, "image", attributes, "source");
        copy_attribute(parent, "transparentcolor", attributes, "trans");
        return parent;
    case DATA:
        copy_attribute(parent, "encoding", attributes, "encoding");
        copy_attribute(parent, "compression", attributes, "compression");
        return parent;
    default: {
        /* A list of <tile> becomes CSV. */
        const char *gid = attribute(attributes, "gid");
        buffer_printf(&reading->text, "%s,", gid ? gid : "0");
    }
    }
    return NULL;
}

static void XMLCALL on_start(void *data, const char *name, const char **attributes) {
    Reading *reading = data;
    if (reading->depth++ >= MOST_DEPTH) {
        stop(reading, "nests its elements more than 64 deep. Use fewer groups.");
        return;
    }
    Element *element = &reading->open[reading->depth - 1];
    *element = (Element){0};
    if (++reading->elements % 256 == 0 && !job_continues(reading->document->job))
        XML_StopParser(reading->parser, XML_FALSE);
    if (reading->depth == 1) {
        element->shape = ROOT;
        element->object = reading->root = object_from(reading, attributes, name);
    }
    for (const Rule *rule = RULES; !element->shape && rule < RULES + COUNT_OF(RULES); rule++) {
        const Element *parent = element - 1;
        if (!parent->object || strcmp(rule->element, name) != 0 ||
            !strstr(rule->parents, parent->name))
            continue;
        element->shape = rule->shape;
        element->object = apply(reading, rule, parent->object, attributes);
    }
    if (element->object) snprintf(element->name, sizeof element->name, " %s ", name);
}

static bool holds_text(const Reading *reading) {
    return reading->depth > 0 && reading->depth <= MOST_DEPTH &&
           has_text(reading->open[reading->depth - 1].shape);
}

static void XMLCALL on_text(void *data, const char *text, int size) {
    Reading *reading = data;
    if (!holds_text(reading)) return;
    if ((size_t)size > reading->text.capacity - reading->text.size &&
        !job_affords(reading->document->job, 1, reading->text.capacity + (size_t)size))
        XML_StopParser(reading->parser, XML_FALSE);
    else
        buffer_append(&reading->text, text, (size_t)size);
}

static void XMLCALL on_end(void *data, const char *name) {
    (void)name;
    Reading *reading = data;
    if (holds_text(reading)) {
        const Element *element = &reading->open[reading->depth - 1];
        const char *text = (const char *)buffer_reserve(&reading->text, 0) - reading->text.size;
        json_object_set_new(element->object, element->shape == EMBEDDED ? "image" : "data",
                            json_stringn_nocheck(text, reading->text.size));
        reading->text.size = 0;
    }
    reading->depth--;
}

/* Declarations are how a small file grows huge or reads another. Old maps name a DTD, which expat
 * never opens. */
static void XMLCALL on_doctype(void *data, const char *name, const char *system_id,
                               const char *public_id, int has_declarations) {
    (void)name;
    (void)system_id;
    (void)public_id;
    if (has_declarations)
        stop(data,
             "declares XML entities or defaults, which Tiled never does. Remove its DOCTYPE.");
}

/* expat reads a whole tag before it calls back, so a huge one could not be stopped. */
static bool has_crowded_tag(Span bytes) {
    enum { MOST_ATTRIBUTES = 1 << 16 };
    const uint8_t *const end = bytes.data + bytes.size;
    for (const uint8_t *tag = bytes.data, *next = NULL; tag < end; tag = next) {
        next = memchr(tag + 1, '<', (size_t)(end - tag - 1));
        if (!next) next = end;
        size_t signs = 0;
        for (const uint8_t *at = tag; (at = memchr(at, '=', (size_t)(next - at))); at++)
            if (++signs > MOST_ATTRIBUTES) return true;
    }
    return false;
}

json_t *xml_parse(const Document *document, Span bytes) {
    static const XML_Memory_Handling_Suite CHARGED = {memory_for_library,
                                                      memory_resized_for_library, memory_free};
    if (has_crowded_tag(bytes)) {
        document_record_problem(document, "has an element with more than 65,536 attributes.");
        return NULL;
    }
    Reading reading = {.document = document, .parser = XML_ParserCreate_MM(NULL, &CHARGED, NULL)};
    if (!reading.parser || bytes.size > INT_MAX) {
        document_record_problem(document, "is too large to read.");
        XML_ParserFree(reading.parser);
        return NULL;
    }
    XML_SetUserData(reading.parser, &reading);
    XML_SetElementHandler(reading.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reading.parser, on_text);
    XML_SetStartDoctypeDeclHandler(reading.parser, on_doctype);
    if (XML_Parse(reading.parser, (const char *)bytes.data, (int)bytes.size, XML_TRUE) !=
        XML_STATUS_OK) {
        const enum XML_Error error = XML_GetErrorCode(reading.parser);
        const bool cut = error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN;
        document_record_problem(document, "is not valid XML at line %lu, column %lu: %s.",
                                XML_GetCurrentLineNumber(reading.parser),
                                XML_GetCurrentColumnNumber(reading.parser) + 1,
                                cut ? "it ends too soon" : XML_ErrorString(error));
        json_decref(reading.root);
        reading.root = NULL;
    }
    XML_ParserFree(reading.parser);
    buffer_free(&reading.text);
    return reading.root;
}
