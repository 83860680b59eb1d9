#include "renderer/art/picture.h"

#include "renderer/support/memory.h"

Picture picture_new(uint32_t width, uint32_t height) {
    return (Picture){width, height, memory_zeroed((size_t)width * height, sizeof(uint16_t))};
}

void picture_free(Picture *picture) {
    memory_free(picture->pixels);
    *picture = (Picture){0};
}
