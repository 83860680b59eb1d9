#include "renderer/export/cartridge/cartridge.h"

#include "renderer/encode/encode.h"
#include "renderer/export/cartridge/recording.h"
#include "renderer/export/export.h"
#include "renderer/scene/palette.h"
#include "support/embedded.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum {
    HEADER_AT = 0x100,
    CHECKSUM_AT = 0x18E,
    SETTINGS_AT = 0x200, /* see player.s */
    SET_REGISTERS = 19,
    TITLE_BYTES = 48,
};

/* The image is the player, the pool, then the index. */
typedef struct {
    Recording recording;
    Budget *budget;
} CartridgeImage;

static bool record(CartridgeImage *cartridge, const Scene *scene, VdpObserver *observer, Job *job) {
    const Span player = embedded_file("renderer/export/cartridge/player.bin");
    cartridge->recording.observer = observer;
    buffer_append(&cartridge->recording.pool.image, player.data, player.size);
    return recording_make(&cartridge->recording, scene, cartridge->budget, job);
}

bool cartridge_measure(const Scene *scene, VdpObserver *observer, Budget *budget, Job *job) {
    CartridgeImage cartridge = {.budget = budget};
    const bool recorded = record(&cartridge, scene, observer, job);
    recording_free(&cartridge.recording);
    return recorded;
}

/* In capitals after our name, because emulators add a game's special chips on seeing its title. */
static void append_title(Buffer *header, ExportLabel label) {
    const char *text = label.title ? label.title : label.name ? label.name : "";
    char title[TITLE_BYTES + 1] = "SCROLLD ";
    for (size_t length = strlen(title); *text && length < TITLE_BYTES; text++) {
        const unsigned char letter = (unsigned char)*text;
        if ((letter & 0xC0) == 0x80) continue; /* the rest of a UTF-8 character */
        title[length++] = (char)(letter > '~' ? '?' : letter < ' ' ? ' ' : toupper(letter));
    }
    buffer_printf(header, "%-*s%-*s", TITLE_BYTES, title, TITLE_BYTES, title);
}

static void append_header(Buffer *header, const CartridgeImage *cartridge, ExportLabel label) {
    const bool pal = cartridge->budget->facts->spec->screen.region == TV_PAL;
    buffer_printf(header, "%-16s%-16s", "SEGA MEGA DRIVE", "(C)SCROLLD");
    append_title(header, label);
    buffer_printf(header, "GM SCROLLD -00");
    buffer_append_be16(header, 0); /* the checksum */
    buffer_printf(header, "%-16s", "J");
    buffer_append_be32(header, 0);
    buffer_append_be32(header, cartridge->budget->rom_bytes.used - 1);
    buffer_append_be32(header, 0xFF0000);
    buffer_append_be32(header, 0xFFFFFF);
    buffer_printf(header, "%64s%-16s", "", pal ? "E" : "JU");
}

static void append_settings(Buffer *settings, const CartridgeImage *cartridge) {
    enum { DISPLAY_ON = 0x40, DMA_ON = 0x10 };
    const SceneFacts *facts = cartridge->budget->facts;
    const ScreenSpec *screen = &facts->spec->screen;
    const uint32_t index_at = (uint32_t)cartridge->recording.pool.image.size;
    buffer_append_be32(settings, index_at);
    buffer_append_be32(settings, index_at + facts->count * RECORDING_FRAME_BYTES);
    buffer_append_be16(settings, (uint16_t)screen->height);
    buffer_append_be16(settings, color_point(screen));
    buffer_append_be16(settings, cartridge->budget->dark_restart.ticks > 0);
    for (unsigned number = 0; number < SET_REGISTERS; number++) {
        unsigned value = facts->setup->registers[number];
        if (number == 1) value = (value & ~(unsigned)DISPLAY_ON) | DMA_ON;
        buffer_append_be16(settings, (uint16_t)(0x8000 | number << 8 | value));
    }
}

static void append_rom(Buffer *out, const CartridgeImage *cartridge, ExportLabel label) {
    const Buffer *image = &cartridge->recording.pool.image, *index = &cartridge->recording.index;
    const size_t size = cartridge->budget->rom_bytes.used;
    uint8_t *rom = buffer_extend(out, size);
    memset(rom, 0xFF, size);
    memcpy(mempcpy(rom, image->data, image->size), index->data, index->size);

    Buffer head = {0};
    append_header(&head, cartridge, label);
    append_settings(&head, cartridge);
    memcpy(rom + HEADER_AT, head.data, head.size);
    buffer_free(&head);

    uint32_t sum = 0;
    for (size_t at = SETTINGS_AT; at < size; at += 2) sum += (uint32_t)(rom[at] << 8 | rom[at + 1]);
    rom[CHECKSUM_AT] = (uint8_t)(sum >> 8);
    rom[CHECKSUM_AT + 1] = (uint8_t)sum;
}

bool export_rom(const Scene *scene, ExportLabel label, Buffer *out, Job *job) {
    Budget budget;
    CartridgeImage cartridge = {.budget = &budget};
    const bool made = record(&cartridge, scene, NULL, job) && budget_holds(&budget, job) &&
                      answer_fits(budget.rom_bytes.used, job);
    if (made) append_rom(out, &cartridge, label);
    recording_free(&cartridge.recording);
    return made;
}
