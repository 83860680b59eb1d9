/* The other instructions that move data: register lists, addresses and stack frames. */
#include "vdpmodel/m68k/forms.h"

enum { LONGEST_LIST = 16 * M68K_LONG + M68K_WORD };

/* Most lists lie well inside a page of memory, which then need be looked up only once. */
INLINE bool list_fits_page(uint32_t first) {
    return first % 2 == 0 && (uint16_t)first <= M68K_PAGE_BYTES - LONGEST_LIST;
}

/* `page` holds the whole list, or is NULL. Returns the address after it. */
INLINE uint32_t store_list(Step *s, Mode mode, M68kSize size, uint32_t list, uint32_t address,
                           uint8_t *page) {
    const bool downward = mode == MODE_DECREMENT;
    for (; list; list &= list - 1) {
        const unsigned bit = (unsigned)__builtin_ctz(list);
        const uint32_t value = s->cpu->state.r[downward ? SP - bit : bit];
        if (downward) address -= size;
        if (page)
            write_page(s, page, address, size, value);
        else
            write_as(s, address, size, value, downward ? ACCESS_DOWNWARD : ACCESS_PLAIN);
        if (!downward) address += size;
    }
    return address;
}

INLINE void store_registers(Step *s, Mode mode, M68kSize size) {
    const uint32_t list = fetch(s, M68K_WORD), address = locate(s, mode, low_number(s));
    const uint32_t first = mode == MODE_DECREMENT ? address - LONGEST_LIST : address;
    uint8_t *page = s->cpu->stores[page_of(first)];
    s->fault_pc_offset = fetched_bytes(s) + 2;
    const uint32_t end = LIKELY(page && list_fits_page(first))
                             ? store_list(s, mode, size, list, address, page)
                             : store_list(s, mode, size, list, address, NULL);
    if (mode == MODE_DECREMENT) *address_register(s, low_number(s)) = end;
}

INLINE uint32_t load_list(Step *s, Mode mode, M68kSize size, uint32_t list, uint32_t address,
                          const uint8_t *page) {
    for (; list; list &= list - 1, address += size) {
        const uint32_t value = page ? read_page(s, page, address, size)
                                    : read_as(s, address, size, access_kind_of(mode));
        s->cpu->state.r[__builtin_ctz(list)] = (uint32_t)sign_extend(value, size);
    }
    return address;
}

INLINE void load_registers(Step *s, Mode mode, M68kSize size) {
    const uint32_t list = fetch(s, M68K_WORD), first = locate(s, mode, low_number(s));
    const uint8_t *page = m68k_page(s->cpu, first);
    s->fault_pc_offset = fetched_bytes(s) + 2;
    const uint32_t end = LIKELY(page && list_fits_page(first))
                             ? load_list(s, mode, size, list, first, page)
                             : load_list(s, mode, size, list, first, NULL);
    read_as(s, end, M68K_WORD, access_kind_of(mode)); /* the chip reads one word too many */
    if (mode == MODE_INCREMENT) *address_register(s, low_number(s)) = end;
}

INLINE void move_peripheral(Step *s, UNUSED Mode mode) {
    const M68kSize size = s->opcode_low & 0x40 ? M68K_LONG : M68K_WORD;
    uint32_t *data = data_register(s, high_number(s)), value = 0;
    uint32_t address = locate(s, MODE_DISPLACED, low_number(s));
    const bool writes = s->opcode_low & 0x80;
    for (unsigned byte = size; byte--; address += 2) {
        if (writes)
            write_memory(s, address, M68K_BYTE, *data >> 8 * byte);
        else
            value |= read_memory(s, address, M68K_BYTE) << 8 * byte;
    }
    if (!writes) set_low_part(data, size, value);
}

INLINE void load_address(Step *s, Mode mode) {
    *address_register(s, high_number(s)) = control_address(s, mode);
}

INLINE void push_address(Step *s, Mode mode) {
    push(s, M68K_LONG, control_address(s, mode));
}

INLINE void exchange(Step *s, UNUSED Mode mode, unsigned high_bank, unsigned low_bank) {
    uint32_t *high = &s->cpu->state.r[high_bank + high_number(s)];
    uint32_t *low = &s->cpu->state.r[low_bank + low_number(s)];
    const uint32_t value = *high;
    *high = *low;
    *low = value;
    s->spent += 2;
}

INLINE void open_frame(Step *s, UNUSED Mode mode) {
    uint32_t *frame = address_register(s, low_number(s)), *stack = &s->cpu->state.r[SP];
    const uint32_t displacement = fetch_displacement(s);
    s->fault_pc_offset = fetched_bytes(s) + 2;
    push(s, M68K_LONG, *frame);
    *frame = *stack;
    *stack += displacement;
}

INLINE void close_frame(Step *s, UNUSED Mode mode) {
    uint32_t *frame = address_register(s, low_number(s));
    s->fault_pc_offset += 2;
    const uint32_t outer = read_memory(s, *frame, M68K_LONG);
    s->cpu->state.r[SP] = *frame + M68K_LONG;
    *frame = outer;
}

// clang-format off
#define STORE_MODES(X, ...) CONTROL_ALTERABLE(X, __VA_ARGS__) X(DECREMENT, __VA_ARGS__)
#define LOAD_MODES(X, ...) CONTROL(X, __VA_ARGS__) X(INCREMENT, __VA_ARGS__)

#define FORMS(FAST, RARE) \
    FAST(lea, 0xF1C0, 0x41C0, CONTROL, load_address) \
    FAST(pea, 0xFFC0, 0x4840, CONTROL, push_address) \
    FAST(movem_w_store, 0xFFC0, 0x4880, STORE_MODES, store_registers, M68K_WORD) \
    FAST(movem_l_store, 0xFFC0, 0x48C0, STORE_MODES, store_registers, M68K_LONG) \
    FAST(movem_w_load, 0xFFC0, 0x4C80, LOAD_MODES, load_registers, M68K_WORD) \
    FAST(movem_l_load, 0xFFC0, 0x4CC0, LOAD_MODES, load_registers, M68K_LONG) \
    FAST(movep, 0xF138, 0x0108, NO_MODE, move_peripheral) \
    FAST(exg_data, 0xF1F8, 0xC140, NO_MODE, exchange, 0, 0) \
    FAST(exg_addresses, 0xF1F8, 0xC148, NO_MODE, exchange, A0, A0) \
    FAST(exg_mixed, 0xF1F8, 0xC188, NO_MODE, exchange, 0, A0) \
    FAST(link, 0xFFF8, 0x4E50, NO_MODE, open_frame) \
    FAST(unlk, 0xFFF8, 0x4E58, NO_MODE, close_frame)
// clang-format on

DEFINE_FORMS(M68K_TRANSFER_FORMS, FORMS);
