#include "vdpmodel/console/monitor.h"

#include "vdpmodel/vdp/ports.h"
#include "vdpmodel/vdp/registers.h"

#include <string.h>

enum { ENTRY_BYTES = 4, TILE_STRIDE = CELL_SIDE * ENTRY_BYTES, TABLE_ROOM = 1024 };

void monitor_fault(Monitor *monitor, FaultKind kind, Fault where) {
    for (unsigned k = 0; k < monitor->fault_count; k++)
        if (monitor->faults[k].kind == kind) return;
    where.kind = kind;
    where.frame = monitor->frame;
    monitor->faults[monitor->fault_count++] = where;
}

void monitor_exception(Monitor *monitor, M68kVector vector, Fault where) {
    FaultKind kind;
    switch (vector) {
    case M68K_ADDRESS_ERROR: kind = FAULT_ADDRESS_ERROR; break;
    case M68K_ILLEGAL_INSTRUCTION:
    case M68K_LINE_A:
    case M68K_LINE_F: kind = FAULT_ILLEGAL_INSTRUCTION; break;
    case M68K_ZERO_DIVIDE: kind = FAULT_ZERO_DIVIDE; break;
    case M68K_PRIVILEGE_VIOLATION: kind = FAULT_PRIVILEGE_VIOLATION; break;
    case M68K_DOUBLE_FAULT: kind = FAULT_DOUBLE_FAULT; break;
    default: return; /* the traps that programs mean to take */
    }
    monitor_fault(monitor, kind, where);
}

void monitor_log_character(Monitor *monitor, const LogListener *log, char character) {
    const bool ends = character == '\0' || character == '\n';
    if (!ends) monitor->line[monitor->line_length++] = character;
    if (!monitor->line_length || (!ends && monitor->line_length < LOG_LINE_BYTES - 1)) return;
    monitor->line[monitor->line_length] = '\0';
    monitor->line_length = 0;
    if (log->on_line) log->on_line(log->context, monitor->frame, monitor->line);
}

/* In whole-plane mode a program may keep anything behind the table's first entry. So only stores
 * of a table's own shapes count: one plane's words, or all the lines at once. */
static bool stored_table(const Monitor *monitor, const Vdp *vdp) {
    const unsigned table = vdp_hscroll_table(vdp), step = vdp->registers[REG_STEP];
    const unsigned first = (uint16_t)(monitor->stores_start - table);
    const unsigned end = first + (uint16_t)(vdp->ports.address - monitor->stores_start);
    if (end == first || end > TABLE_ROOM + step) return false;
    if (!vdp_writes_vram(vdp)) return false;
    if (step == ENTRY_BYTES || step == TILE_STRIDE) return end - step >= ENTRY_BYTES;
    return table && first == 0 && end == vdp_height(vdp) * ENTRY_BYTES;
}

void monitor_end_stores(Monitor *monitor, const Vdp *vdp) {
    if (monitor->left_plane_mode) return;
    monitor->left_plane_mode = vdp->registers[REG_MODE_3] & 3;
    if (monitor->wrote_table || !stored_table(monitor, vdp)) return;
    monitor->wrote_table = true;
    monitor->table_frame = monitor->frame;
}

/* Whether a line is to scroll otherwise than the first. Zeros may be entries never written. */
static bool table_varies(const Vdp *vdp) {
    const uint8_t *table = vdp->vram + vdp_hscroll_table(vdp);
    for (unsigned at = ENTRY_BYTES; at < vdp_height(vdp) * ENTRY_BYTES; at += 2)
        if ((table[at] | table[at + 1]) && memcmp(table + at, table + at % ENTRY_BYTES, 2) != 0)
            return true;
    return false;
}

void monitor_end_frame(Monitor *monitor, const Vdp *vdp) {
    monitor_end_stores(monitor, vdp);
    if (monitor->left_plane_mode)
        monitor->frames_ignoring_table = 0;
    else if (monitor->wrote_table && vdp_display_on(vdp) && table_varies(vdp))
        monitor->frames_ignoring_table++;
    monitor->frame++;
}
