/* One request and its answer, as libmicrohttpd's callbacks. Each one's `context` is the Service. */
#pragma once

#include <microhttpd.h>

void exchange_on_connection(void *context, struct MHD_Connection *link, void **connection,
                            enum MHD_ConnectionNotificationCode event);

/* Returns the new exchange. */
void *exchange_on_target(void *context, const char *target, struct MHD_Connection *link);

enum MHD_Result exchange_on_request(void *context, struct MHD_Connection *link, const char *path,
                                    const char *method, const char *version, const char *upload,
                                    size_t *upload_size, void **state);

void exchange_on_end(void *context, struct MHD_Connection *link, void **state,
                     enum MHD_RequestTerminationCode cause);
