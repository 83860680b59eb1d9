#include "renderer/export/live/parts.h"
#include "renderer/scene/animated_tiles.h"
#include "renderer/scene/vram.h"

static void write_animation(LiveParts *parts, const TileAnimation *animation) {
    Program *program = parts->program;
    Routine *step = &parts->step, *send = &parts->send;
    Terms *terms = &program->terms;
    const char *what = animation->pointer ? animation->pointer : "the Tiled map";
    terms->pointer = step->pointer = animation->pointer ? animation->pointer : "/planes";
    step->topic = "tiles";
    const size_t rows = animation->tile_count * COUNT_OF(animation->tiles->rows);
    const char *table =
        program_table(program, "tiles",
                      program_text(program, "For %s: %u pictures of %u tiles.", what,
                                   animation->picture_count, animation->tile_count),
                      (const int32_t *)animation->tiles, rows * animation->picture_count, 4);
    buffer_printf(&step->body, "\n    /* The animated tiles of %s. */\n", what);
    const Term *picture =
        animation->value
            ? term_picture(terms, value_term(&parts->formulas, animation->value, NULL),
                           animation->picture_count)
            : term_picture_by_time(terms, animation->durations, animation->picture_count);
    const char *offset = whole_code(step, term_linear(terms, picture, (double)rows, 0));
    const char *wanted = program_member(program, "picture", "const $Fixed *", 4, 0),
               *held = program_member(program, "held", "const $Fixed *", 4, 0);
    buffer_printf(&step->body, "    %s = %s + %s;\n", wanted, table, code_operand(program, offset));
    routine_spend(step, 50, 16);
    buffer_printf(&send->body, "    if (%s != %s) $send_tiles(s->first_tile + %u, %s = %s, %u);\n",
                  held, wanted, animation->first_slot - FIRST_ANIMATED_SLOT, held, wanted,
                  animation->tile_count);
    routine_spend(
        send,
        330 + DMA_START_CYCLES +
            dma_cycles(&parts->facts->spec->screen, (size_t)animation->tile_count * TILE_WORDS),
        44);
}

void tiles_write(LiveParts *parts) {
    const SceneFacts *facts = parts->facts;
    uint32_t count = 0;
    for (size_t k = 0; k < facts->animation_count && program_continues(parts->program); k++) {
        write_animation(parts, &facts->animations[k]);
        count += facts->animations[k].tile_count;
    }
    if (!count) return;
    program_use(parts->program, "dma", 130);
    program_use(parts->program, "send_tiles", 140);
    program_write(parts->program, "tile_count", "%u", count);
    program_write(parts->program, "init", "    s->first_tile = %d;\n", FIRST_ANIMATED_SLOT);
}
