#include "api/http/route.h"

#include <stddef.h>

enum {
    DOCUMENT = ROUTE_CROSS_ORIGIN | ROUTE_CACHED,
    WORK = DOCUMENT | ROUTE_NEEDS_WORKER,
};

#define JSON "application/json"
#define HTML "text/html; charset=utf-8"

/* Only stored bytes are immutable: another release may render the same input differently. */
#define FOREVER "public, max-age=31536000, immutable"
#define A_DAY "public, max-age=86400"
#define AN_HOUR "public, max-age=3600"
#define ASK_AGAIN "no-cache"
#define NEVER "no-store"

const Route ROUTES[ROUTE_COUNT] = {
    [ROUTE_RENDER] = {"render", "/v1/render.{suffix}", WORK | ROUTE_TAKES_POST, NULL, NEVER,
                      "Render the spec or ROM in the body"},
    [ROUTE_INLINE] = {"render_inline", "/v1/inline/{encoded}.{suffix}", WORK, NULL, A_DAY,
                      "Render the spec in the URL"},
    [ROUTE_STORE] = {"store", "/v1/stored", ROUTE_NEEDS_WORKER | ROUTE_TAKES_POST, JSON, NEVER,
                     "Keep a spec, image, chart, map or ROM under a hash of its content"},
    [ROUTE_STORED] = {"get_stored", "/v1/stored/{id}", WORK, NULL, FOREVER,
                      "The stored bytes; of a multipart upload, its spec"},
    [ROUTE_STORED_RENDER] = {"render_stored", "/v1/stored/{id}.{suffix}", WORK, NULL, A_DAY,
                             "Render a stored spec or ROM"},
    [ROUTE_STORED_FILE] = {"get_stored_file", "/v1/stored/{id}/files/{file}", WORK, NULL, FOREVER,
                           "A file that was stored together with a spec"},
    [ROUTE_PRESETS] = {"list_presets", "/v1/presets", DOCUMENT, JSON, ASK_AGAIN,
                       "The presets, each with its name, title and description"},
    [ROUTE_PRESET] = {"get_preset", "/v1/presets/{preset}", DOCUMENT, JSON, ASK_AGAIN,
                      "A preset's spec"},
    [ROUTE_PRESET_RENDER] = {"render_preset", "/v1/presets/{preset}.{suffix}", WORK, NULL, AN_HOUR,
                             "Render a preset"},
    [ROUTE_BUILTINS] = {"list_builtins", "/v1/builtins", DOCUMENT, JSON, ASK_AGAIN,
                        "The names of the built-in art"},
    [ROUTE_PLAYER] = {"get_player", "/v1/player.js", DOCUMENT, "text/javascript; charset=utf-8",
                      AN_HOUR, "The script that defines <scrolld-player>"},
    [ROUTE_OPENAPI] = {"get_openapi", "/v1/openapi.json", DOCUMENT, JSON, ASK_AGAIN,
                       "This description of the API"},
    [ROUTE_SCHEMA] = {"get_schema", "/v1/schema.json", DOCUMENT, JSON, ASK_AGAIN,
                      "The JSON Schema of a spec"},
    [ROUTE_HEALTH] = {"get_health", "/healthz", 0, "text/plain; charset=utf-8", NEVER,
                      "Whether the daemon is alive"},
    [ROUTE_METRICS] = {"get_metrics", "/metrics", 0, "text/plain; version=0.0.4; charset=utf-8",
                       NEVER, "Metrics for Prometheus"},
    [ROUTE_PAGE] = {"get_page", "/", ROUTE_CACHED, HTML, ASK_AGAIN, "The page"},
    [ROUTE_TUTORIAL] = {"get_tutorial", "/tutorial", ROUTE_CACHED, HTML, ASK_AGAIN, "The tutorial"},
    [ROUTE_WEB] = {"get_web_file", "/web/{file}", ROUTE_CACHED, NULL, ASK_AGAIN,
                   "A script, style sheet or picture of the page"},
};
