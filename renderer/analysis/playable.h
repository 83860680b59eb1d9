/* Pictures and tables can be made of what no console can play. This says so beside them. */
#pragma once

#include "renderer/scene/scene.h"

/* Warns of the scene's frames, or for a single one of the animation that it stands for. `options`
 * are those that it was compiled with. False only where the job has expired. */
bool warn_if_unplayable(const Scene *scene, const SceneOptions *options, Job *job);

/* The same, while the caller writes the scene's output: from the frames that its reel tells the
 * listener of, or else on another thread. */
typedef struct PlayCheck PlayCheck;
PlayCheck *play_check_start(const Scene *scene, const SceneOptions *options, Job *job);
/* NULL where it has no use for the frames. */
WritesListener *play_check_listener(PlayCheck *check);
/* Frees it. Where the output failed, it is not `wanted`, and this is false. */
bool play_check_finish(PlayCheck *check, bool wanted, Job *job);
