/* Pictures and tables can be made of what no console can play. This says so beside them. */
#pragma once

#include "renderer/scene/scene.h"
#include "support/side_job.h"

/* Warns of the scene's frames, or for a single one of the animation that it stands for. `options`
 * are those that it was compiled with. False only where the job has expired. */
bool warn_if_unplayable(const Scene *scene, const SceneOptions *options, Job *job);

typedef struct {
    const Scene *scene;
    const SceneOptions *options;
} PlayCheck;

/* The same, while the caller writes the scene's output. */
SideJob *play_check_start(PlayCheck *check, Job *job);
