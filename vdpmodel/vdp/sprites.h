/* Which sprites each line shows, and the two flags that they raise. */
#pragma once

#include "vdpmodel/vdp/vdp.h"

/* Call it for each shown line, in order. The result is good until the next call. */
const SpriteLine *vdp_scan_sprites(Vdp *vdp, unsigned line);
