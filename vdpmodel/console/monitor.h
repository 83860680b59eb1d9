/* What a developer wants to know of a running program. Nothing here affects it. */
#pragma once

#include "vdpmodel/m68k/m68k.h"
#include "vdpmodel/vdp/vdp.h"

enum { LOG_LINE_BYTES = 252 /* with the NUL; longer lines are split */ };

/* Hears each line of KDebug text. `on_line` may be NULL. */
typedef struct {
    void *context;
    void (*on_line)(void *context, uint32_t frame, const char *text);
} LogListener;

typedef enum {
    FAULT_ADDRESS_ERROR,
    FAULT_ILLEGAL_INSTRUCTION, /* lines A and F too */
    FAULT_ZERO_DIVIDE,
    FAULT_PRIVILEGE_VIOLATION,
    FAULT_DOUBLE_FAULT,
    FAULT_FROZEN_BUS,
    FAULT_VDP_READ, /* of the data port, while a write is set up */
    FAULT_KINDS,
} FaultKind;

typedef struct {
    FaultKind kind;
    uint32_t frame, pc, address;
    int32_t line; /* negative in the vertical blank */
} Fault;

typedef struct {
    uint32_t frame;                   /* the one being played, or next to be */
    uint32_t dma_bytes, vblank_bytes; /* in the last frame: sent, and what its blank had room for */

    Fault faults[FAULT_KINDS]; /* the first of each kind, in order */
    unsigned fault_count;

    /* A table for lines or tiles, written by a program that has never left whole-plane mode. */
    bool wrote_table, left_plane_mode;
    uint32_t table_frame;
    uint32_t frames_ignoring_table;
    uint16_t stores_start;

    unsigned line_length;
    char line[LOG_LINE_BYTES];
} Monitor;

/* These fill in the kind and the frame. */
void monitor_fault(Monitor *monitor, FaultKind kind, Fault where);
void monitor_exception(Monitor *monitor, M68kVector vector, Fault where);
void monitor_log_character(Monitor *monitor, const LogListener *log, char character);

/* These go round the stores of each VDP command. */
static inline void monitor_begin_stores(Monitor *monitor, const Vdp *vdp) {
    monitor->stores_start = vdp->ports.address;
}

void monitor_end_stores(Monitor *monitor, const Vdp *vdp);

void monitor_end_frame(Monitor *monitor, const Vdp *vdp);
