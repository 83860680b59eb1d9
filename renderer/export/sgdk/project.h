/* The files of an SGDK project as they are put together. */
#pragma once

#include "renderer/encode/zip.h"
#include "renderer/export/sgdk/game.h"
#include "renderer/export/template.h"

typedef struct {
    Zip zip;
    Fields fields;
    size_t rom_bytes;
} Project;

#define project_write(project, key, ...) buffer_printf(field(&(project)->fields, key), __VA_ARGS__)

/* Fills in this folder's NAME.in. */
void project_add_text(Project *project, const char *path, const char *name);
/* Adds res/NAME.png, and empties `png`. */
void project_add_png(Project *project, const char *name, Buffer *png);
/* Adds the calls that set the scroll modes and put the VDP's tables there. */
void project_set_up_planes(Project *project, const VramMap *vram, Mode across, Mode down);
/* Adds the resources `changes` and `change_index`, and src/beam.s to play them. */
void project_add_recording(Project *project, const Recording *recording);

/* Each adds the art and the code: of a game, or of a player for the whole scene. */
bool project_add_game(Project *project, const Game *game, Job *job);
bool project_add_player(Project *project, const Scene *scene, Job *job);

/* Adds main.c's lines that let the pad drive, and the README's that say how. */
void project_add_controls(Project *project, const Game *game);
