/* The pages that hold <scrolld-player>: one file alone, a folder for a static site, and the page
 * for an iframe. */
#pragma once

#include "api/render/render.h"
#include "renderer/scene/scene.h"

/* For .html, .site.zip, and an .embed that has no link to play. `scene` is the order's, or NULL for
 * a ROM. */
bool write_standalone_player(const RenderOrder *order, const Scene *scene, Buffer *out, Job *job);

/* For .embed, which only names the order's link. */
bool write_iframe_page(const RenderOrder *order, Buffer *out, Job *job);

/* /v1/player.js */
Span player_script(void);
