/* Only merging gains from the wider vectors. */
#include "vdpmodel/vdp/composer.h"

#ifdef __x86_64__

#define MERGE_BYTES 64
#define MERGE_TARGET __attribute__((target("avx512bw")))
#include "vdpmodel/vdp/merge.h"

/* Processors without VBMI slow their clock for such vectors. */
const Composer *composer_avx512(void) {
    static const Composer composer = {avx2_decode_pairs, avx2_draw_sprites, merge};
    return __builtin_cpu_supports("avx512vbmi") ? &composer : NULL;
}

#else

const Composer *composer_avx512(void) {
    return NULL;
}

#endif
