/* The parts of an SGDK project as they are put together. */
#pragma once

#include "renderer/encode/zip.h"
#include "renderer/export/sgdk/tracks.h"
#include "renderer/export/template.h"

typedef struct {
    Zip zip;
    Fields fields;
    size_t rom_bytes;
} Project;

/* Adds res/NAME.bin, and its line in resources.res. */
void project_add_binary(Project *project, const char *name, Span bytes, size_t alignment);

/* Adds the code that scrolls the track, and its tables. */
void project_add_track(Project *project, const ScrollTrack *track);
