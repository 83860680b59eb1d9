#include "tests/vdpmodel/vdp/support/reference.h"

typedef struct {
    int index; /* into CRAM */
    bool high;
} Dot;

static bool opaque(Dot dot) {
    return dot.index % 16 != 0;
}

static int word(const Vdp *vdp, int address) {
    return vdp->vram[address & 0xFFFF] << 8 | vdp->vram[(address + 1) & 0xFFFF];
}

static int width_of(const Vdp *vdp) {
    return vdp->registers[12] & 1 ? 320 : 256;
}

static int cell_height(const Vdp *vdp) {
    return (vdp->registers[12] & 6) == 6 ? 16 : 8;
}

static int row_of_line(const Vdp *vdp, int line) {
    return cell_height(vdp) == 16 ? 2 * line + vdp->odd_field : line;
}

/* A pixel of a block of cells whose tiles run down each column. */
static Dot block_dot(const Vdp *vdp, int name, int columns, int rows, int x, int y) {
    const int height = cell_height(vdp);
    if (name & 0x0800) x = 8 * columns - 1 - x;
    if (name & 0x1000) y = height * rows - 1 - y;
    const int tile = (name & 0x7FF) + x / 8 * rows + y / height;
    const int byte = vdp->vram[(tile * 4 * height + y % height * 4 + x % 8 / 2) & 0xFFFF];
    return (Dot){(name >> 13 & 3) * 16 + (x % 2 ? byte & 15 : byte >> 4), name >> 15};
}

static Dot cell_dot(const Vdp *vdp, int table, int stride, int x, int y) {
    const int height = cell_height(vdp);
    const int name = word(vdp, table + ((y / height * stride + x / 8 * 2) & 0x1FFF));
    return block_dot(vdp, name, 1, 1, x % 8, y % height);
}

/* `left` is where the plane starts on the line: 0, or the edge of a window on the left. */
static Dot plane_dot(const Vdp *vdp, int plane, int x, int line, int left) {
    static const int line_masks[] = {0, 7, 0xF8, 0xFF}, widths[] = {256, 512, 256, 1024};
    static const int strides[] = {64, 128, 0, 256}, y_masks[] = {0xFF, 0x1FF, 0x2FF, 0x3FF};
    const uint8_t *reg = vdp->registers;
    const int hscroll =
        word(vdp, (reg[13] & 63) * 1024 + 4 * (line & line_masks[reg[11] & 3]) + 2 * plane);
    const bool partial = x - left < hscroll % 16;
    int vscroll = vdp->vsram[plane];
    if (reg[11] & 4 && partial) vscroll = reg[12] & 1 ? vdp->vsram[38] & vdp->vsram[39] : 0;
    if (reg[11] & 4 && !partial) vscroll = vdp->vsram[(x - hscroll % 16) / 16 * 2 + plane];
    if (partial && left) x += 16;
    int y_mask = y_masks[reg[16] >> 4 & 3];
    if (cell_height(vdp) == 16) y_mask = 2 * y_mask + 1;
    return cell_dot(vdp, plane ? (reg[4] & 7) << 13 : (reg[2] & 0x38) << 10, strides[reg[16] & 3],
                    (x - hscroll) & (widths[reg[16] & 3] - 1),
                    (row_of_line(vdp, line) + vscroll) & y_mask);
}

static Dot a_or_window_dot(const Vdp *vdp, int x, int line) {
    const uint8_t *reg = vdp->registers;
    const int h = 16 * (reg[17] & 31), v = 8 * (reg[18] & 31);
    if ((reg[18] & 0x80 ? line >= v : line < v) || (reg[17] & 0x80 ? x >= h : x < h))
        return cell_dot(vdp, (reg[3] & (reg[12] & 1 ? 0x3C : 0x3E)) << 10, reg[12] & 1 ? 128 : 64,
                        x, row_of_line(vdp, line));
    return plane_dot(vdp, 0, x, line, reg[17] & 0x80 ? 0 : h);
}

/* `dots` is indexed by the table's x, which is 128 more than the screen's. */
static void sprite_dots(const Vdp *vdp, int line, Dot *dots, ReferenceFlags *flags) {
    const int width = width_of(vdp), height = cell_height(vdp);
    const int table = (vdp->registers[5] & (width == 320 ? 0x7E : 0x7F)) << 9;
    int index = 0, on_line = 0, pixels = 0;
    bool can_mask = flags->last_line_full, masked = false;
    for (int visited = 0; visited < width / 4; visited++) {
        const int entry = table + 8 * index, size = word(vdp, entry + 2);
        const int columns = (size >> 10 & 3) + 1, rows = (size >> 8 & 3) + 1;
        const int y = row_of_line(vdp, line) + 16 * height - word(vdp, entry) % (64 * height);
        const int left = word(vdp, entry + 6) % 512;
        if (y >= 0 && y < rows * height) {
            if (++on_line > width / 16) {
                flags->overflow = true;
                break;
            }
            if (left == 0 && can_mask) masked = true;
            if (left != 0) can_mask = true;
            const bool shown = !masked && left + 8 * columns > 128 && left < 128 + width;
            for (int x = 0; x < 8 * columns && pixels < width; x++, pixels++) {
                const Dot dot = block_dot(vdp, word(vdp, entry + 4), columns, rows, x, y);
                if (!shown || !opaque(dot)) continue;
                flags->collision |= opaque(dots[left + x]);
                if (!opaque(dots[left + x])) dots[left + x] = dot;
            }
        }
        index = size & 0x7F;
        if (index == 0 || index >= width / 4) break;
    }
    flags->last_line_full = pixels == width;
}

static int front_index(Dot sprite, Dot a, Dot b, int backdrop, bool *is_sprite) {
    const Dot order[] = {sprite, a, b};
    for (int i = 0; i < 6; i++) {
        *is_sprite = i % 3 == 0;
        if (opaque(order[i % 3]) && order[i % 3].high == (i < 3)) return order[i % 3].index;
    }
    return backdrop;
}

static int merged(Dot sprite, Dot a, Dot b, int backdrop, bool shades) {
    bool is_sprite, unused;
    const int front = front_index(sprite, a, b, backdrop, &is_sprite);
    const int under = front_index((Dot){0}, a, b, backdrop, &unused);
    const int base = a.high || b.high ? PIXEL_NORMAL : PIXEL_SHADOW;
    if (!shades) return front;
    if (!is_sprite) return front + base;
    if (front == 62) return under + (base == PIXEL_SHADOW ? PIXEL_NORMAL : PIXEL_HIGHLIGHT);
    if (front == 63) return under + PIXEL_SHADOW;
    return front % 16 == 14 || sprite.high ? front : front + base;
}

void reference_line(const Vdp *vdp, View view, int line, uint8_t *out, ReferenceFlags *flags) {
    const uint8_t *reg = vdp->registers;
    const bool on = (reg[1] & 0x44) == 0x44, all = view == VIEW_SCREEN;
    const Dot none = {0};
    Dot sprites[512 + 32] = {0};
    if (on) sprite_dots(vdp, line, sprites, flags);
    for (int x = 0; x < width_of(vdp); x++) {
        out[x] = reg[7] & 63;
        if (!on || (all && x < 8 && reg[0] & 0x20)) continue;
        out[x] = (uint8_t)merged(all || view == VIEW_SPRITES ? sprites[128 + x] : none,
                                 all || view == VIEW_A ? a_or_window_dot(vdp, x, line) : none,
                                 all || view == VIEW_B ? plane_dot(vdp, 1, x, line, 0) : none,
                                 reg[7] & 63, all && reg[12] & 8);
        if (view == VIEW_SPRITES && reg[12] & 8 && sprites[128 + x].index >= 62)
            out[x] = sprites[128 + x].index == 62 ? PIXEL_HIGHLIGHT_SPRITE : PIXEL_SHADOW_SPRITE;
    }
}
