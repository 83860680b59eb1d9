/* Stands in for SGDK, so that a project which only scrolls can run on this machine. For two laps,
 * each frame prints the words last given for the hscroll of A and B, then for their vscroll. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef uint16_t u16;
typedef int16_t s16;
typedef uint32_t u32;
typedef int32_t s32;

enum { FALSE, TRUE };
enum { BG_A, BG_B };

static s16 hscroll[2][240], vscroll[2][240];

#define VDP_setEnable(...)
#define VDP_setScrollingMode(...)
#define VDP_setPlaneSize(...)
#define VDP_setBGAAddress(...)
#define VDP_setBGBAddress(...)
#define VDP_setHScrollTableAddress(...)
#define VDP_setSpriteListAddress(...)
#define DMA_doVRamFill(...)
#define VDP_waitDMACompletion(...)
#define VDP_loadTileSet(...)
#define VDP_setTileMap(...)
#define PAL_setColors(...)

#define VDP_setHorizontalScrollVSync(plane, value) (hscroll[plane][0] = (value))
#define VDP_setVerticalScrollVSync(plane, value) (vscroll[plane][0] = (value))
#define VDP_setHorizontalScrollLine(plane, first, values, count, method)                           \
    memcpy(&hscroll[plane][first], values, (count) * sizeof(s16))
#define VDP_setHorizontalScrollTile VDP_setHorizontalScrollLine
#define VDP_setVerticalScrollTile(plane, first, values, count, method)                             \
    memcpy(&vscroll[plane][first], values, (count) * sizeof(s16))

static inline void memsetU16(u16 *to, u16 value, u16 count) {
    while (count--) *to++ = value;
}

static inline void end_frame(unsigned frames) {
    static unsigned shown;
    fwrite(hscroll, sizeof hscroll, 1, stdout);
    fwrite(vscroll, sizeof vscroll, 1, stdout);
    if (++shown == 2 * frames) exit(0);
}

#define SYS_doVBlankProcess() end_frame(FRAMES)
