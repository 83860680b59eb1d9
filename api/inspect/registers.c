#include "api/inspect/inspect.h"

#include "renderer/encode/table.h"
#include "vdpmodel/vdp/cells.h"

static const char *const NAMES[VDP_REGISTERS] = {
    "Mode 1",
    "Mode 2",
    "Plane A",
    "Window",
    "Plane B",
    "Sprite table",
    "Unused",
    "Backdrop",
    "Unused",
    "Unused",
    "H interrupt",
    "Mode 3",
    "Mode 4",
    "Hscroll table",
    "Unused",
    "Auto-increment",
    "Plane size",
    "Window x",
    "Window y",
    "DMA length, low",
    "DMA length, high",
    "DMA source, low",
    "DMA source, middle",
    "DMA source, high",
};

static json_t *address_field(unsigned address) {
    return json_pack("{so}", "address", word_text(address));
}

static json_t *window_fields(uint8_t value, const char *near, const char *far, int step) {
    return json_pack("{ss si}", "side", value & WINDOW_FAR_SIDE ? far : near, "edge",
                     (value & WINDOW_EDGE) * step);
}

static json_t *dma_fields(const uint8_t *registers) {
    static const char *const KINDS[] = {"transfer", "transfer", "fill", "copy"};
    const unsigned high = registers[REG_DMA_KIND];
    const unsigned low = (unsigned)registers[REG_DMA_SOURCE + 1] << 8 | registers[REG_DMA_SOURCE];
    return json_pack("{ss so}", "kind", KINDS[high >> 6], "source",
                     high & 0x80 ? word_text(low) : json_sprintf("0x%06X", 2 * (high << 16 | low)));
}

static json_t *fields_of(const Vdp *vdp, unsigned number) {
    static const char *const HSCROLL[] = {"plane", "first 8 lines", "tile", "line"};
    const uint8_t value = vdp->registers[number];
    const NameTable plane = vdp_plane_names(vdp, PLANE_A);
    switch (number) {
    case REG_MODE_1:
        return json_pack("{sb sb sb sb}", "h_interrupt", vdp_hint_on(vdp), "blank_left_column",
                         vdp_blanks_left_column(vdp), "full_color", vdp_has_full_color(vdp),
                         "freeze_hv_counter", vdp_freezes_counter(vdp));
    case REG_MODE_2:
        return json_pack("{sb sb sb si si}", "display", vdp_display_on(vdp), "v_interrupt",
                         vdp_vint_on(vdp), "dma", vdp_allows_dma(vdp), "height",
                         (int)vdp_height(vdp), "mode", vdp_in_mode_5(vdp) ? 5 : 4);
    case REG_PLANE_A: return address_field(vdp_plane_table(vdp, PLANE_A));
    case REG_WINDOW: return address_field(vdp_window_table(vdp));
    case REG_PLANE_B: return address_field(vdp_plane_table(vdp, PLANE_B));
    case REG_SPRITES: return address_field(vdp_sprite_table(vdp));
    case REG_HSCROLL: return address_field(vdp_hscroll_table(vdp));
    case REG_BACKDROP:
        return json_pack("{si si}", "palette", vdp_backdrop(vdp) / 16, "index",
                         vdp_backdrop(vdp) % 16);
    case REG_HINT_RELOAD: return json_pack("{si}", "every_lines", value + 1);
    case REG_MODE_3:
        return json_pack("{ss ss}", "hscroll", HSCROLL[value & 3], "vscroll",
                         VSCROLL_MODE_NAMES[vdp_scrolls_columns(vdp)]);
    case REG_MODE_4:
        return json_pack("{si sb ss}", "width", (int)vdp_width(vdp), "shadow_highlight",
                         vdp_shades(vdp), "interlace",
                         vdp_doubles_rows(vdp)    ? "double"
                         : vdp_is_interlaced(vdp) ? "normal"
                                                  : "off");
    case REG_STEP: return json_pack("{si}", "bytes", value);
    case REG_PLANE_SIZE:
        return json_pack("{si si}", "columns", (int)(2 * (plane.pair_mask + 1)), "rows",
                         (int)name_table_rows(&plane));
    case REG_WINDOW_X: return window_fields(value, "left", "right", PAIR_WIDTH);
    case REG_WINDOW_Y: return window_fields(value, "top", "bottom", CELL_SIDE);
    case REG_DMA_LENGTH + 1:
        return json_pack("{si}", "length", value << 8 | vdp->registers[REG_DMA_LENGTH]);
    case REG_DMA_KIND: return dma_fields(vdp->registers);
    default: return json_object();
    }
}

json_t *decoded_registers(const Vdp *vdp) {
    json_t *list = json_array();
    for (unsigned number = 0; number < VDP_REGISTERS; number++)
        json_array_append_new(list, json_pack("{si ss so so}", "number", (int)number, "name",
                                              NAMES[number], "value",
                                              json_sprintf("0x%02X", vdp->registers[number]),
                                              "fields", fields_of(vdp, number)));
    return list;
}
