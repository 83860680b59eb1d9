#pragma once

#include "renderer/export/sgdk/tracks.h"

/* Each row's position on the first frame and its move to the second, before they are made whole,
 * as far as the camera and the plane's effects decide them. */
bool estimate_steady_rows(const SceneFacts *facts, const ScrollTrack *track, Steady *estimates,
                          Job *job);
