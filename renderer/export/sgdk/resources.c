/* A game's art as rescomp resources, and the code that loads and shows it. */
#include "renderer/export/sgdk/pictures.h"
#include "renderer/export/sgdk/project.h"
#include "renderer/export/sgdk_names.h"

#include <stdio.h>
#include <string.h>
#include <sys/param.h>

enum { SHEET_COLUMNS = 16, EVERY_PIXEL = 0x11111111 };

static const char *const PLANE_NAMES[ALL_PLANES] = {"plane_a", "plane_b", "window"};

static void finish_png(Project *project, const Game *game, Canvas *canvas, const char *name) {
    Buffer png = {0};
    canvas_finish(canvas, game->facts->setup->cram, &png);
    project_add_png(project, name, &png);
}

static void add_palette(Project *project, const Game *game) {
    Canvas canvas = {16, CRAM_ENTRIES / 16};
    for (uint32_t entry = 0; entry < CRAM_ENTRIES; entry++) {
        Tile swatch;
        for (size_t row = 0; row < 8; row++) swatch.rows[row] = entry % 16 * EVERY_PIXEL;
        canvas_draw(&canvas, entry % 16, entry / 16, &swatch, entry / 16 << CELL_LINE_SHIFT);
    }
    finish_png(project, game, &canvas, "palette");
    project_write(project, "resources", "PALETTE art_palette \"palette.png\"\n");
}

static bool is_symmetric(const Tile *tile) {
    for (Cell flips = 1; flips <= (CELL_FLIP_X | CELL_FLIP_Y); flips++) {
        const Tile flipped = tile_flipped(tile, flips);
        if (memcmp(&flipped, tile, sizeof flipped) == 0) return true;
    }
    return false;
}

/* rescomp finds a cell's tile and flips by its pixels. So each animated tile is drawn as its first
 * picture, with the top row changed until nothing else looks like it. The game never shows these.
 */
static Tile *mark_animated_tiles(const Game *game) {
    const Art *art = game->facts->art;
    Tile *marks = memory_zeroed(animated_tile_count(art), sizeof *marks);
    TilePool seen = tile_pool_new();
    for (uint32_t k = 0; k < game->shared.count; k++)
        tile_pool_share(&seen, &game->shared.tiles[k]);
    for (uint32_t k = 0, change = 0; k < animated_tile_count(art); k++) {
        const Tile *first = &art->pool.tiles[art->still_tiles + k];
        const uint32_t count = seen.count;
        for (marks[k] = *first; is_symmetric(&marks[k]) ||
                                tile_pool_share(&seen, &marks[k]) >> CELL_TILE_SHIFT < count;)
            marks[k].rows[0] = first->rows[0] ^ ++change;
    }
    tile_pool_free(&seen);
    return marks;
}

static void add_shared_tiles(Project *project, const Game *game, const Tile *marks) {
    const uint32_t animated = animated_tile_count(game->facts->art),
                   count = animated + game->shared.count;
    if (count == 1) return;
    Canvas canvas = {SHEET_COLUMNS, howmany(count, SHEET_COLUMNS)};
    for (uint32_t k = 0; k < count; k++)
        canvas_draw(&canvas, k % SHEET_COLUMNS, k / SHEET_COLUMNS,
                    k < animated ? &marks[k] : &game->shared.tiles[k - animated], 0);
    finish_png(project, game, &canvas, "tiles");
    project_write(project, "resources", "TILESET shared_tiles \"tiles.png\" NONE NONE\n");
    project_write(
        project, "load",
        "    ART_loadTiles(&shared_tiles); /* first, so that they start at TILE_USER_INDEX */\n");
    field_set_flag(&project->fields, "shared", true);
    field_set_flag(&project->fields, "animated", animated);
}

static void draw_plane(const Game *game, size_t index, const Tile *marks, Canvas *canvas) {
    const Art *art = game->facts->art;
    const int32_t *corner = game->planes[index].picture.first;
    for (uint32_t row = 0; row < canvas->rows; row++)
        for (uint32_t column = 0; column < canvas->columns; column++) {
            /* A road's first row belongs at the plane's top, and its sky comes round below it. */
            const bool is_road = game->facts->spec->planes[index].source == SOURCE_ROAD;
            const int32_t x =
                is_road ? modulo((int32_t)column - corner[AXIS_X], (int32_t)canvas->columns)
                        : (int32_t)column;
            const int32_t y = is_road ? modulo((int32_t)row - corner[AXIS_Y], (int32_t)canvas->rows)
                                      : (int32_t)row;
            const Cell cell =
                scene_world_cell(game->scene, index, corner[AXIS_X] + x, corner[AXIS_Y] + y);
            const uint32_t tile = cell >> CELL_TILE_SHIFT;
            canvas_draw(canvas, column, row,
                        tile < art->still_tiles ? &art->pool.tiles[tile]
                                                : &marks[tile - art->still_tiles],
                        cell);
        }
}

static void write_window(Project *project, const Game *game, const Canvas *canvas,
                         const char *tiles) {
    const ScreenSpec *screen = &game->facts->spec->screen;
    const Edge edge = game->facts->spec->planes[PLANE_WINDOW].edge;
    project_write(project, "load",
                  "    VDP_setTileMapEx(WINDOW, &window_map, %s, %u, %u, 0, 0, %u, %u, CPU);\n",
                  tiles, edge == EDGE_RIGHT ? (uint32_t)screen->width / 8 - canvas->columns : 0,
                  edge == EDGE_BOTTOM ? (uint32_t)screen->height / 8 - canvas->rows : 0,
                  canvas->columns, canvas->rows);
}

static void write_world(Project *project, const Game *game, size_t index, const Canvas *canvas,
                        const char *tiles) {
    const Beyond *beyond = game->facts->art_list->worlds[index].beyond;
    const char *name = PLANE_NAMES[index];
    const size_t first = index == PLANE_B && game->planes[PLANE_A].way == PLANE_STREAMED
                             ? game->planes[PLANE_A].band_count
                             : 0;
    project_write(project, "parts",
                  "static World %s = {%s, &%s_map, .cells = {%u, %u}, .repeats = {%s, %s}%s};\n",
                  name, SGDK_PLANES[index], name, canvas->columns, canvas->rows,
                  beyond[AXIS_X] == BEYOND_REPEAT ? "TRUE" : "FALSE",
                  beyond[AXIS_Y] == BEYOND_REPEAT ? "TRUE" : "FALSE",
                  game->facts->spec->planes[index].priority ? ", .outside = TILE_ATTR_PRIORITY_MASK"
                                                            : "");
    project_write(project, "load", "    WORLD_load(&%s, %s);\n", name, tiles);
    project_write(project, "show", "    WORLD_show(&%s, effect.views + %zu, %zu);\n", name, first,
                  game->planes[index].band_count);
}

static bool add_plane(Project *project, const Game *game, size_t index, const Tile *marks,
                      Job *job) {
    const GamePlane *plane = &game->planes[index];
    if (plane->way == PLANE_EMPTY || plane->way == PLANE_RECORDED) return true;
    const Area *area = &plane->picture;
    const char *name = PLANE_NAMES[index];
    Canvas canvas = {(uint32_t)(area->last[AXIS_X] - area->first[AXIS_X] + 1),
                     (uint32_t)(area->last[AXIS_Y] - area->first[AXIS_Y] + 1)};
    if (!job_affords(job, (size_t)canvas.columns * canvas.rows, (size_t)2 * 64)) return false;
    draw_plane(game, index, marks, &canvas);
    finish_png(project, game, &canvas, name);
    project->rom_bytes += (size_t)2 * canvas.columns * canvas.rows;
    char tiles[48] = "TILE_USER_INDEX";
    if (!plane->shares_tiles) {
        project_write(project, "resources", "TILESET %s_tiles \"%s.png\"\n", name, name);
        snprintf(tiles, sizeof tiles, "ART_loadTiles(&%s_tiles)", name);
    }
    project_write(project, "resources", "%s %s_map \"%s.png\" %s_tiles\n",
                  plane->way == PLANE_STREAMED ? "MAP" : "TILEMAP", name, name,
                  plane->shares_tiles ? "shared" : name);
    if (index == PLANE_WINDOW)
        write_window(project, game, &canvas, tiles);
    else if (plane->way == PLANE_STREAMED)
        write_world(project, game, index, &canvas, tiles);
    else
        project_write(project, "load", "    ART_fillPlane(%s, &%s_map, %s);\n", SGDK_PLANES[index],
                      name, tiles);
    return true;
}

static void add_sheet(Project *project, const Game *game, size_t owner) {
    const GameSheet *sheet = &game->sprites[owner].sheet;
    const SpriteSheet *art = &game->facts->sprites->sheets[owner];
    Canvas canvas = {sheet->frame_count * art->picture[AXIS_X], art->picture[AXIS_Y]};
    for (uint32_t k = 0; k < art->pictures; k++) {
        const SpritePicture *picture = &game->facts->sprites->pictures[owner][k];
        const Tile *tile = picture->tiles;
        for (const SpritePart *part = picture->parts;
             part && part < picture->parts + picture->count; part++)
            for (uint32_t cell = 0; cell < (uint32_t)part->size[AXIS_X] * part->size[AXIS_Y];
                 cell++)
                canvas_draw(&canvas,
                            (uint32_t)sheet->frames[k] * art->picture[AXIS_X] + part->at[AXIS_X] +
                                cell / part->size[AXIS_Y],
                            part->at[AXIS_Y] + cell % part->size[AXIS_Y], tile++,
                            sheet->palette_line << CELL_LINE_SHIFT);
    }
    char name[32];
    snprintf(name, sizeof name, "sprite_%zu", owner);
    finish_png(project, game, &canvas, name);
    project->rom_bytes += (size_t)sheet->all_tiles * TILE_BYTES;
    project_write(project, "resources", "SPRITE %s \"%s.png\" %u %u NONE 0 NONE SPRITE\n", name,
                  name, art->picture[AXIS_X], art->picture[AXIS_Y]);
}

static void add_mask(Project *project, const Game *game) {
    Tile solid;
    for (size_t row = 0; row < 8; row++) solid.rows[row] = EVERY_PIXEL;
    Canvas canvas = {1, game->mask_lines / 8};
    for (uint32_t row = 0; row < canvas.rows; row++) canvas_draw(&canvas, 0, row, &solid, 0);
    finish_png(project, game, &canvas, "mask");
    project_write(project, "resources", "SPRITE crest_mask \"mask.png\" 1 %u NONE 0 NONE NONE\n",
                  canvas.rows);
}

static void add_actors(Project *project, const Game *game) {
    const Spec *spec = game->facts->spec;
    uint32_t slots = 0;
    for (size_t k = 0; k < spec->sprites.count; k++) slots += game->sprites[k].slots;
    if (!slots) return;
    project_write(project, "parts", "static Actor actors[] = {\n");
    for (size_t k = 0; k < spec->sprites.count; k++) {
        const GameSprite *sprite = &game->sprites[k];
        const GameSheet *sheet = &game->sprites[sprite->owner].sheet;
        if (sprite->sheet.frame_count) add_sheet(project, game, k);
        if (!sprite->slots) {
            project_write(project, "parts", "    {NULL}, /* it never shows */\n");
            continue;
        }
        project_write(project, "parts",
                      "    {&sprite_%zu, TILE_ATTR(PAL%u, %s, FALSE, FALSE), .copies = %u%s%s},\n",
                      sprite->owner, sheet->palette_line,
                      spec->sprites.items[k].priority ? "TRUE" : "FALSE", sprite->slots,
                      sheet->uploaded ? ", .uploaded = TRUE" : "",
                      spec->sprites.items[k].road.pointer ? ", .onRoad = TRUE" : "");
    }
    project_write(project, "parts", "};\n");
    if (game->mask_lines) add_mask(project, game);
    project_write(project, "load", "    ACTORS_load(actors, %zu, %s);\n", spec->sprites.count,
                  game->mask_lines ? "&crest_mask" : "NULL");
    project_write(project, "show",
                  "    ACTORS_show(actors, %zu, effect.placements, effect.shown);\n",
                  spec->sprites.count);
}

static void add_code(Project *project, const Game *game) {
    const VramMap vram = game_vram(game);
    project_set_up_planes(project, &vram, game_mode(game, AXIS_X), game_mode(game, AXIS_Y));
    project_write(project, "cpu_percent", "%.0f", game_cpu_percent(game));
    field_set_flag(&project->fields, "interrupts", game->cost.interrupt_cycles);
    project_add_controls(project, game);
    if (game->replay.index.size) project_add_recording(project, &game->replay);
    zip_add(&project->zip, "src/effect.live.h", buffer_span(&game->header), true);
    project->rom_bytes += game->cost.rom_bytes + VRAM_BYTES;
    project_add_text(project, "src/main.c", "main.c");
    /* These name no resource, so they still compile where an older export has left them. */
    project_add_text(project, "src/stage.h", "stage.h");
    project_add_text(project, "src/planes.c", "planes.c");
    project_add_text(project, "src/actors.c", "actors.c");
}

bool project_add_game(Project *project, const Game *game, Job *job) {
    Tile *marks = mark_animated_tiles(game);
    add_palette(project, game);
    add_shared_tiles(project, game, marks);
    bool added = true;
    for (size_t plane = 0; added && plane < ALL_PLANES; plane++)
        added = add_plane(project, game, plane, marks, job);
    memory_free(marks);
    if (!added) return false;
    add_actors(project, game);
    add_code(project, game);
    return job_continues(job);
}
