/* The members of `.report.json` other than `warnings`, which the job gathers meanwhile. */
#pragma once

#include "renderer/scene/scene.h"

#include <jansson.h>

json_t *scene_report(const Scene *scene, Job *job);

/* Plays a reel that rom_open made. */
json_t *rom_report(Reel *reel, Job *job);
