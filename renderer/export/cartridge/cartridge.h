/* Builds the ROM that plays a scene, and with it the budget. */
#pragma once

#include "renderer/analysis/budget.h"

/* What the ROM would take, whether or not that fits. `observer` may be NULL. */
bool cartridge_measure(const Scene *scene, VdpObserver *observer, Budget *budget, Job *job);
