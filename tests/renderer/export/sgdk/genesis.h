/* Stands in for SGDK: it declares what a project uses, in its own words. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint8_t u8;
typedef uint16_t u16;
typedef int16_t s16;
typedef uint32_t u32;
typedef int32_t s32;

#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#define clamp(value, least, most) min(max(value, least), most)
#define mods(a, b) ((a) % (b))
#define TILE_ATTR(line, priority, down, across)                                                    \
    ((priority) << 15 | (line) << 13 | (down) << 12 | (across) << 11)
#define GET_VCOUNTER (*(volatile u8 *)0xC00008)
#define GET_VDP_STATUS(flag) (*(volatile u16 *)0xC00004 & (flag))

enum { FALSE, TRUE };
enum { PAL0, PAL1, PAL2, PAL3 };
enum { CPU, DMA, DMA_VRAM = 0, JOY_1 = 0, VDP_VBLANK_FLAG = 8 };
enum { HSCROLL_PLANE, HSCROLL_TILE = 2, HSCROLL_LINE, VSCROLL_PLANE = 0, VSCROLL_COLUMN };
enum { BUTTON_UP = 1, BUTTON_DOWN = 2, BUTTON_LEFT = 4, BUTTON_RIGHT = 8 };
enum { BUTTON_B = 16, BUTTON_C = 32, BUTTON_A = 64 };
enum { VDP_BG_B = 0xC000, VDP_BG_A = 0xE000 };
enum { TILE_USER_INDEX = 16, TILE_USER_MAX_INDEX = 1439, TILE_FONT_INDEX };
enum { TILE_ATTR_HFLIP_MASK = 0x800, TILE_ATTR_VFLIP_MASK = 0x1000 };
enum { TILE_INDEX_MASK = 0x7FF, TILE_ATTR_PRIORITY_MASK = 0x8000, SPR_MAX_DEPTH = 0x7FFF };
enum { SPR_FLAG_AUTO_VRAM_ALLOC = 1, SPR_FLAG_AUTO_TILE_UPLOAD = 2 };
enum { SPR_FLAG_DISABLE_DELAYED_FRAME_UPDATE = 4 };

typedef enum { BG_A, BG_B, WINDOW } VDPPlane;
typedef enum { VISIBLE, HIDDEN, AUTO_SLOW } SpriteVisibility;

typedef struct {
    const u16 *data;
} Palette;

typedef struct {
    u16 numTile;
} TileSet;

typedef struct {
    u16 w, h;
} TileMap, MapDefinition;

typedef struct Map {
    void (*prepareMapDataColumnCB)(struct Map *, u16 *, u16 *, u16 x, u16 y, u16 count);
    void (*prepareMapDataRowCB)(struct Map *, u16 *, u16 *, u16 x, u16 y, u16 count);
} Map;

typedef struct {
    u16 w, h, maxNumTile;
} SpriteDefinition;

typedef struct {
    s16 frameInd, x, y;
    u16 attribut, visibility;
} Sprite;

extern u16 screenHeight, planeWidth, planeHeight;
extern volatile u32 vtimer;

void *memset(void *to, int value, size_t bytes);
void *memcpy(void *to, const void *from, size_t bytes);
void memsetU16(u16 *to, u16 value, u16 count);
void *MEM_alloc(u16 bytes);

void SYS_die(char *reason, ...);
void SYS_disableInts(void);
bool SYS_doVBlankProcess(void);
void SYS_setHIntCallback(void (*handler)(void));
void SYS_setVIntCallback(void (*handler)(void));
u16 JOY_readJoypad(u16 pad);
bool Z80_getAndRequestBus(bool waits);
void Z80_releaseBus(void);

void VDP_setEnable(bool on);
void VDP_setHInterrupt(bool on);
void VDP_setHilightShadow(bool on);
void VDP_setScreenWidth256(void);
void VDP_setScreenHeight240(void);
void VDP_setScrollingMode(u16 across, u16 down);
void VDP_setPlaneSize(u16 columns, u16 rows, bool moves_tables);
void VDP_setWindowHPos(u16 far, u16 place);
void VDP_setWindowVPos(u16 far, u16 place);
void VDP_setWindowAddress(u16 address);
void VDP_setSpriteListAddress(u16 address);
void VDP_setHScrollTableAddress(u16 address);
u16 VDP_getHScrollTableAddress(void);
void VDP_waitDMACompletion(void);
void VDP_loadTileSet(const TileSet *tiles, u16 first, int how);
void VDP_setTileMap(VDPPlane plane, const TileMap *map, u16 x, u16 y, u16 w, u16 h, int how);
void VDP_setTileMapEx(VDPPlane plane, const TileMap *map, u16 base, u16 to_x, u16 to_y, u16 x,
                      u16 y, u16 w, u16 h, int how);
void PAL_setColors(u16 first, const u16 *colors, u16 count, int how);
Map *MAP_create(const MapDefinition *definition, VDPPlane plane, u16 base);

void DMA_setMaxQueueSize(u16 transfers);
void DMA_setBufferSize(u16 bytes);
void *DMA_allocateTemp(u16 words);
bool DMA_queueDmaFast(u8 memory, void *from, u16 to, u16 words, u16 step);
void DMA_doVRamFill(u16 to, u16 bytes, u8 value, s16 step);

void SPR_initEx(u16 tiles);
u16 **SPR_loadAllFrames(const SpriteDefinition *definition, u16 first, u16 *tiles);
Sprite *SPR_addSpriteEx(const SpriteDefinition *definition, s16 x, s16 y, u16 word, u16 flags);
void SPR_setPosition(Sprite *sprite, s16 x, s16 y);
void SPR_setDepth(Sprite *sprite, s16 depth);
void SPR_setFrame(Sprite *sprite, s16 frame);
void SPR_setHFlip(Sprite *sprite, bool flipped);
void SPR_setVFlip(Sprite *sprite, bool flipped);
void SPR_setVisibility(Sprite *sprite, SpriteVisibility visibility);
void SPR_update(void);
