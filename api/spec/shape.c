#include "api/spec/shape.h"

static const Field *count_down(const Shape *shape, size_t *index) {
    const Field *inherited = shape->base ? count_down(shape->base, index) : NULL;
    if (inherited) return inherited;
    for (const Field *field = shape->fields; field->name; field++)
        if ((*index)-- == 0) return field;
    return NULL;
}

const Field *shape_field(const Shape *shape, size_t index) {
    return count_down(shape, &index);
}
