/* All that the requests of one daemon share. */
#pragma once

#include "server/http/clients.h"
#include "server/watch/log.h"
#include "server/watch/metrics.h"
#include "server/work/perform.h"
#include "server/work/workers.h"

typedef struct {
    const Settings *settings;
    const Networks *proxies;
    bool listens_on_loopback;
    Workshop workshop;
    Workers *workers;
    Clients *clients;
    Log *log;
    Metrics metrics;
} Service;

Service *service_new(const Settings *settings, const Networks *proxies, bool listens_on_loopback);
/* After workers_stop, and once no connection is left. */
void service_free(Service *service);

void service_append_metrics(Service *service, Buffer *out);
