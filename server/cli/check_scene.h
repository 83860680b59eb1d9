/* Runs one scene of `scrolld check`, and keeps its files. */
#pragma once

#include "api/check/junit.h"
#include "api/check/plan.h"
#include "server/settings.h"

/* Each with its slash, or empty. */
typedef struct {
    const char *plan, *expected, *failed;
} CheckFolders;

/* Returns whether --accept changed a file. */
bool check_scene(const CheckScene *scene, const CheckFolders *folders, const Settings *settings,
                 CheckResult *result);
