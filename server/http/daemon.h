/* Serves until SIGTERM or SIGINT, then finishes the requests that have begun. */
#pragma once

#include "server/http/listener.h"
#include "server/settings.h"

/* Calls `announce` once it is ready, and closes the listener. */
bool daemon_run(const Settings *settings, const Networks *proxies, const Listener *listener,
                void (*announce)(const Settings *, const Listener *), Job *job);
