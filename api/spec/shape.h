/* Tables that say which keys a spec's objects have. The reader fills the typed spec by them, and
 * the JSON Schema is written from them, so the two cannot drift apart. */
#pragma once

#include "api/tiled/tiled.h"
#include "renderer/spec/spec.h"
#include <jansson.h>

/* Beside each, the type that it fills. */
typedef enum {
    FIELD_NOTE,      /* nothing: text that is allowed and ignored */
    FIELD_TEXT,      /* const char * */
    FIELD_BOOLEAN,   /* bool */
    FIELD_INTEGER,   /* int32_t */
    FIELD_NUMBER,    /* double */
    FIELD_CHOICE,    /* an enum */
    FIELD_FRAMES,    /* int32_t, a count or FRAMES_LOOP */
    FIELD_COLOR,     /* Color */
    FIELD_ENTRY,     /* EntrySpec */
    FIELD_FILE,      /* Asset */
    FIELD_RANGE,     /* Range */
    FIELD_LINES,     /* Lines */
    FIELD_SIZE,      /* Size */
    FIELD_VALUE,     /* Value */
    FIELD_SWITCH,    /* Value, also from true or false */
    FIELD_ROWS,      /* nothing: its shape's `finish` reads it */
    FIELD_VARIABLES, /* the spec's variables */
    FIELD_OBJECT,    /* its shape's struct */
    FIELD_LIST,      /* LIST_OF its item's type */
} FieldKind;

typedef struct Field {
    const char *name; /* NULL ends a table */
    FieldKind kind;
    size_t offset;
    const char *description;
    double fallback; /* what it is when left out */
    double min, max; /* of numbers, or of a list's length; for a value, only a slider's ends */
    int32_t step;    /* whole numbers must be `min` plus a multiple of this */
    bool required;
    bool unset;                 /* left out, it means something that `fallback` cannot say */
    bool per_line;              /* a value may be an array */
    unsigned uses;              /* the variables that a value may use, besides t */
    const char *const *choices; /* ends with NULL */
    const struct Shape *shape;
    const struct Field *item;
    size_t item_size;
} Field;

typedef enum {
    RULE_RIVALS, /* at most one of the keys */
    RULE_ONE_OF, /* exactly one of the keys */
    RULE_NEEDS,  /* the first key is needed by each of the others */
    RULE_FIXES,  /* beside the first key, the second can only be the text that stands third */
    RULE_NEVER,  /* keys of the base that this shape does not take */
} RuleKind;

/* How a shape's keys depend on each other. */
typedef struct {
    RuleKind kind;
    const char *const *keys; /* ends with NULL; a rule with none ends a table */
    const char *advice;      /* the refusal's last words */
} Rule;

typedef struct {
    Spec *spec;
    const FileSource *files;
    Arena *arena;
    Job *job;
    const char *settings; /* the option "set", or NULL */
    TiledCache tiled;
} Reader;

typedef struct Shape {
    const char *name, *description;
    const struct Shape *base; /* whose keys it has too */
    const Field *fields;
    const Rule *rules;  /* optional; its base's hold too */
    bool keeps_pointer; /* its struct starts with its JSON Pointer */
    /* Where there are kinds of it, the first field chooses among these, whose base it is. */
    const struct Shape *const *kinds;
    /* Checks and fills in what depends on several values. Kinds use their base's. */
    bool (*finish)(Reader *reader, const struct Shape *shape, json_t *json, void *object);
} Shape;

extern const Shape SPEC_SHAPE, EFFECT_SHAPE, PLANES_SHAPE, SPRITE_SHAPE, PALETTE_EFFECT_SHAPE,
    INPUT_SHAPE;
extern const Shape ANIMATION_SHAPE, TEXT_SHAPE;
extern const char *const EASE_NAMES[];

/* For the tables. */
#define KEY(name_, kind_, Type, member, description_)                                              \
    .name = (name_), .kind = FIELD_##kind_, .offset = offsetof(Type, member),                      \
    .description = (description_)
#define FIELDS(...)                                                                                \
    .fields = (const Field[]) {                                                                    \
        __VA_ARGS__, {                                                                             \
            0                                                                                      \
        }                                                                                          \
    }
#define CHOICES(...)                                                                               \
    .choices = (const char *const[]) {                                                             \
        __VA_ARGS__, NULL                                                                          \
    }
#define RULES(...)                                                                                 \
    .rules = (const Rule[]) {                                                                      \
        __VA_ARGS__, {                                                                             \
            0                                                                                      \
        }                                                                                          \
    }
#define RULE(kind_, advice_, ...)                                                                  \
    { RULE_##kind_, (const char *const[]){__VA_ARGS__, NULL}, (advice_) }
/* Two rows, for an item of a list that a person must tell from its neighbours. */
#define COMMENT_KEY                                                                                \
    .name = "comment", .kind = FIELD_NOTE, .description = "A note for whoever reads the spec."
#define NAME_AND_COMMENT                                                                           \
    {.name = "name", .kind = FIELD_NOTE, .description = "What the editor calls it."}, {            \
        COMMENT_KEY                                                                                \
    }
#define ITEMS(Type, ...)                                                                           \
    .item_size = sizeof(Type), .item = &(const Field) {                                            \
        __VA_ARGS__                                                                                \
    }

/* The shape's field number `index`, its base's coming first, or NULL past the last. */
const Field *shape_field(const Shape *shape, size_t index);

/* Fills the shape's struct. */
bool read_object(Reader *reader, const Shape *shape, json_t *json, const char *pointer,
                 void *object);

/* A shape's rules, as checks on a spec and as keywords of the JSON Schema. Refuses the first rule
 * that the object at `pointer` breaks. */
bool rules_check(Reader *reader, const Shape *shape, json_t *json, const char *pointer);

/* Adds them to the shape's schema, which has its "properties" already. */
void rules_describe(const Shape *shape, json_t *schema);
