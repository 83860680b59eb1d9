#include "renderer/art/cut/cutters.h"

#include "renderer/art/cut/tileset.h"
#include "renderer/art/cut/timeline.h"
#include "renderer/spec/overlay.h"
#include "support/memory.h"

#include <string.h>
#include <sys/param.h>

/* The world is drawn in chunks of whole cells: a block each, where the block's size allows. */
enum { LARGEST_CHUNK = 64, WORK_BETWEEN_CHECKS = 1 << 15, MOST_STACKED_ANIMATIONS = 64 };

/* Stacks are remembered within this fraction of the job's memory. A large one, in bytes, asks
 * first. */
enum { MEMO_SHARE = 8, LARGE_STACK = 1 << 16 };

/* Pixels; the right and bottom are outside it. */
typedef struct {
    int32_t left, top, right, bottom;
} Box;

/* All that decides a chunk's pixels. */
typedef struct {
    int32_t width, height; /* of the part inside the world */
    Stamp stamps[];
} Stack;

typedef struct {
    Cutting *cutting;
    const TileMap *map;
    OpenTileset *sets;
    OpenTileset solid;     /* rescomp takes a mask's id that no tileset has for a whole block */
    int32_t width, height; /* of the world */
    Box *reaches; /* for each layer, what its tiles may cover from their block's top left corner */
    int32_t chunk_width, chunk_height;
    Buffer stack;
    Buffer pictures; /* its raw tiles: each cell's pictures in turn */
    Catalog stacks;
    Buffer raw_tiles; /* the raw tile numbers of each stack's cells */
    size_t work;
} Drawing;

bool map_add_sheets(Cutting *cutting, const TileMap *map) {
    for (size_t k = 0; k < map->tileset_count; k++)
        if (!tileset_add_sheets(&cutting->sheets, map, &map->tilesets[k], cutting->job))
            return false;
    return true;
}

static uint64_t world_width(const TileMap *map) {
    return map->size[0] ? map->size[0] : (uint64_t)map->columns * map->block_width;
}

static uint64_t world_height(const TileMap *map) {
    return map->size[1] ? map->size[1] : (uint64_t)map->rows * map->block_height;
}

bool map_measure(Cutting *cutting, const TileMap *map, CellGrid *grid) {
    return cutting_size_grid(cutting, (world_width(map) + 7) / 8, (world_height(map) + 7) / 8,
                             grid);
}

static bool keeps_going(Drawing *drawing) {
    if (++drawing->work < WORK_BETWEEN_CHECKS) return true;
    drawing->work = 0;
    return cutting_continues(drawing->cutting);
}

/* The tileset that has the block's tile, or else the solid one. */
static const OpenTileset *set_of(const Drawing *drawing, uint32_t block) {
    if (!drawing->map->tileset_count) return &drawing->solid;
    const OpenTileset *set = tileset_for(drawing->sets, drawing->map->tileset_count, block);
    return tileset_number(set, block) < set->count ? set : &drawing->solid;
}

/* From its block's top left corner. A tile stands on the block's bottom left one. */
static Box tile_box(const Drawing *drawing, const TileLayer *layer, const OpenTileset *set,
                    uint32_t block) {
    const int32_t left = layer->offset_x + set->given->offset_x,
                  bottom =
                      layer->offset_y + set->given->offset_y + (int32_t)drawing->map->block_height;
    return (Box){left, bottom - stamp_height(set, block), left + stamp_width(set, block), bottom};
}

static bool refuse_block(const Drawing *drawing, const TileLayer *layer, size_t at) {
    const TileMap *map = drawing->map;
    const size_t row = at / map->columns, column = at % map->columns;
    Job *job = drawing->cutting->job;
    const OpenTileset *set = drawing->sets;
    if (map->tiled || !map->tileset_count || !set->sheet)
        return job_refuse(job, map->pointer,
                          "Layer \"%.80s\" has tile id %u at column %zu, row %zu, but no tileset "
                          "has that tile. Was a tileset's image made smaller?",
                          layer->name ? layer->name : "", layer->blocks[at] & BLOCK_ID_MASK, column,
                          row);
    return job_refuse(job, map->pointer,
                      "Row %zu has tile %u in column %zu, but the tileset of %ux%u pixels holds "
                      "tiles 0 to %u, each %ux%u.",
                      row, tileset_number(set, layer->blocks[at]), column, set->sheet->width,
                      set->sheet->height, set->count - 1, set->tile_width, set->tile_height);
}

/* Tiled too cuts large tiles off at a finite map's edge, but not blocks that an offset moves. */
static bool is_cut_off(const Drawing *drawing, const TileLayer *layer, size_t at, Box tile) {
    const TileMap *map = drawing->map;
    const int32_t width = (int32_t)map->block_width, height = (int32_t)map->block_height,
                  x = (int32_t)(at % map->columns) * width,
                  y = (int32_t)(at / map->columns) * height;
    if (!map->infinite)
        tile = (Box){layer->offset_x, layer->offset_y, layer->offset_x + width,
                     layer->offset_y + height};
    return x + tile.left < 0 || y + tile.top < 0 || x + tile.right > drawing->width ||
           y + tile.bottom > drawing->height;
}

/* Checks the layer's ids too. An empty layer's reach is inside out. */
static bool find_reach(Drawing *drawing, const TileLayer *layer, Box *reach) {
    const TileMap *map = drawing->map;
    const bool shown = layer->role != LAYER_MASK,
               may_be_cut =
                   shown && !map->cropped && (map->infinite || layer->offset_x || layer->offset_y);
    bool cut_off = false;
    *reach = (Box){INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (size_t at = 0; at < (size_t)map->columns * map->rows; at++) {
        const uint32_t block = layer->blocks[at];
        if (!(block & BLOCK_ID_MASK)) continue;
        if (!keeps_going(drawing)) return false;
        const OpenTileset *set = set_of(drawing, block);
        if (shown && (!set->sheet || (map->tiled && block_is_image(block))))
            return refuse_block(drawing, layer, at);
        const Box box = tile_box(drawing, layer, set, block);
        cut_off = cut_off || (may_be_cut && is_cut_off(drawing, layer, at, box));
        *reach = (Box){MIN(reach->left, box.left), MIN(reach->top, box.top),
                       MAX(reach->right, box.right), MAX(reach->bottom, box.bottom)};
    }
    Job *job = drawing->cutting->job;
    if (cut_off && !job_has_warning(job, "tiled-left-out"))
        job_warn(
            job, "tiled-left-out",
            "In the map at %s, layer \"%.80s\" has tiles that reach past the world's edge, and "
            "are cut off there.",
            map->pointer, layer->name);
    return job_continues(job);
}

/* The first of `count` blocks whose start lies beyond `pixel`, or `count`. */
static int32_t first_beyond(int32_t pixel, uint32_t block_size, uint32_t count) {
    return pixel < 0 ? 0 : MIN(pixel / (int32_t)block_size + 1, (int32_t)count);
}

static bool stack_layer(Drawing *drawing, const TileLayer *layer, Box reach, Box chunk) {
    const TileMap *map = drawing->map;
    const Box near = {
        first_beyond(chunk.left - reach.right, map->block_width, map->columns),
        first_beyond(chunk.top - reach.bottom, map->block_height, map->rows),
        first_beyond(chunk.right - 1 - reach.left, map->block_width, map->columns),
        first_beyond(chunk.bottom - 1 - reach.top, map->block_height, map->rows),
    };
    for (int32_t down = 0; down < near.bottom - near.top; down++)
        for (int32_t across = 0; across < near.right - near.left; across++) {
            const int32_t row = map->upward ? near.bottom - 1 - down : near.top + down,
                          column = map->leftward ? near.right - 1 - across : near.left + across;
            const uint32_t block = layer->blocks[(size_t)row * map->columns + (size_t)column];
            if (!keeps_going(drawing)) return false;
            if (!(block & BLOCK_ID_MASK)) continue;
            const Box box = tile_box(drawing, layer, set_of(drawing, block), block);
            const int32_t x = column * (int32_t)map->block_width - chunk.left,
                          y = row * (int32_t)map->block_height - chunk.top;
            if (x + box.right <= 0 || x + box.left >= drawing->chunk_width || y + box.bottom <= 0 ||
                y + box.top >= drawing->chunk_height)
                continue;
            *(Stamp *)buffer_extend(&drawing->stack, sizeof(Stamp)) =
                (Stamp){block, x + box.left, y + box.top, layer->role};
        }
    return true;
}

/* Where the first copy that the chunk's side meets starts, from that side. */
static int32_t first_copy(int32_t start, int32_t size, bool repeats) {
    return repeats ? -((-start % size + size) % size) : start;
}

static bool stack_image(Drawing *drawing, const TileLayer *layer, Box chunk) {
    const OpenTileset *set = set_of(drawing, layer->image);
    const int32_t width = (int32_t)set->tile_width, height = (int32_t)set->tile_height;
    for (int32_t y = first_copy(layer->offset_y - chunk.top, height, layer->repeats[1]);
         y < drawing->chunk_height && y + height > 0; y += height) {
        for (int32_t x = first_copy(layer->offset_x - chunk.left, width, layer->repeats[0]);
             x < drawing->chunk_width && x + width > 0; x += width) {
            if (!keeps_going(drawing)) return false;
            *(Stamp *)buffer_extend(&drawing->stack, sizeof(Stamp)) =
                (Stamp){layer->image, x, y, layer->role};
            if (!layer->repeats[0]) break;
        }
        if (!layer->repeats[1]) break;
    }
    return true;
}

/* Tiled would scale one that is not its tile's size. */
static bool can_show(const Drawing *drawing, const TileObject *object) {
    const OpenTileset *set = set_of(drawing, object->block);
    return set->sheet && !block_is_image(object->block) &&
           (!object->width || object->width == set->tile_width) &&
           (!object->height || object->height == set->tile_height);
}

static void warn_of_objects(const Drawing *drawing, const TileLayer *layer) {
    size_t left_out = 0;
    for (size_t k = 0; k < layer->object_count; k++)
        left_out += !can_show(drawing, &layer->objects[k]);
    Job *job = drawing->cutting->job;
    if (left_out && job->warning_count < JOB_MAX_WARNINGS / 2)
        job_warn(job, "tiled-left-out",
                 "In the map at %s, layer \"%.80s\" has objects that are scaled or have no tile. "
                 "Those are not shown: %zu of %zu.",
                 drawing->map->pointer, layer->name, left_out, layer->object_count);
}

static bool stack_objects(Drawing *drawing, const TileLayer *layer, Box chunk) {
    for (size_t k = 0; k < layer->object_count; k++) {
        const TileObject *object = &layer->objects[k];
        const OpenTileset *set = set_of(drawing, object->block);
        const Tileset *given = set->given;
        const int32_t width = stamp_width(set, object->block),
                      height = stamp_height(set, object->block);
        const int32_t x = layer->offset_x + object->x + given->offset_x -
                          width * given->anchor[0] / 2 - chunk.left,
                      y = layer->offset_y + object->y + given->offset_y -
                          height * (2 - given->anchor[1]) / 2 - chunk.top;
        if (!keeps_going(drawing)) return false;
        if (x < drawing->chunk_width && x + width > 0 && y < drawing->chunk_height &&
            y + height > 0 && can_show(drawing, object))
            *(Stamp *)buffer_extend(&drawing->stack, sizeof(Stamp)) =
                (Stamp){object->block, x, y, layer->role};
    }
    return true;
}

/* Tiled would scale a picture of another size. */
static bool can_play(const Drawing *drawing, const BlockAnimation *animation) {
    const OpenTileset *own = set_of(drawing, animation->id);
    for (uint32_t k = 0; k < animation->count; k++) {
        const OpenTileset *set = set_of(drawing, animation->ids[k]);
        if (set->sheet && set->tile_width == own->tile_width &&
            set->tile_height == own->tile_height)
            continue;
        job_warn(drawing->cutting->job, "tiled-left-out",
                 "In the map at %s, a tile's animation has pictures that are missing or of another "
                 "size, so it stands still.",
                 drawing->map->pointer);
        return false;
    }
    return true;
}

static const BlockAnimation *animation_of(const Drawing *drawing, Stamp stamp) {
    const BlockAnimation *animation =
        stamp.role == LAYER_MASK ? NULL : animation_of_block(drawing->map, stamp.block);
    return animation && can_play(drawing, animation) ? animation : NULL;
}

static size_t stamp_count(const Drawing *drawing) {
    return (drawing->stack.size - sizeof(Stack)) / sizeof(Stamp);
}

/* Each cell's raw tile goes `stride` after the one before. */
static bool draw_picture(Drawing *drawing, uint64_t frame, RawTile *raw_tile, size_t stride) {
    const Stack *stack = (const Stack *)drawing->stack.data;
    ArtPixel pixels[LARGEST_CHUNK * LARGEST_CHUNK];
    const Canvas canvas = {pixels, drawing->chunk_width, drawing->chunk_height};
    const size_t area = (size_t)canvas.width * (size_t)canvas.height;
    memset(pixels, 0, area * sizeof *pixels);
    for (size_t k = 0; k < stamp_count(drawing); k++) {
        Stamp stamp = stack->stamps[k];
        const BlockAnimation *animation = animation_of(drawing, stamp);
        if (animation) stamp.block = block_on_frame(animation, stamp.block, frame);
        tileset_draw(set_of(drawing, stamp.block), stamp, &canvas);
        drawing->work += area;
        if (!keeps_going(drawing)) return false;
    }
    for (int32_t top = 0; top < canvas.height; top += 8)
        for (int32_t left = 0; left < canvas.width; left += 8, raw_tile += stride)
            for (int32_t k = 0; k < 64; k++)
                raw_tile->pixels[k] = pixels[MIN(top + k / 8, stack->height - 1) * canvas.width +
                                             MIN(left + k % 8, stack->width - 1)];
    return true;
}

/* Without a clock, the stack is still. */
static bool draw_pictures(Drawing *drawing, const Clock *clock) {
    const size_t count = clock ? clock->picture_count : 1,
                 cells = (size_t)(drawing->chunk_width / 8) * (size_t)(drawing->chunk_height / 8);
    RawTile *raw_tiles =
        (RawTile *)buffer_reserve(&drawing->pictures, count * cells * sizeof *raw_tiles);
    uint64_t frame = 0;
    for (size_t k = 0; k < count; k++) {
        if (!draw_picture(drawing, frame, raw_tiles + k, count)) return false;
        if (clock) frame += clock->durations[k];
    }
    for (size_t k = 0; k < cells; k++)
        if (!cutting_add_pictures(drawing->cutting, clock, raw_tiles + k * count,
                                  (Cell *)buffer_extend(&drawing->raw_tiles, sizeof(Cell))))
            return false;
    return true;
}

static bool draw_stack(Drawing *drawing, Box chunk) {
    const Stamp *stamps = ((const Stack *)drawing->stack.data)->stamps;
    const BlockAnimation *animations[MOST_STACKED_ANIMATIONS];
    size_t count = 0;
    for (size_t k = 0; k < stamp_count(drawing) && count < COUNT_OF(animations); k++) {
        animations[count] = animation_of(drawing, stamps[k]);
        size_t same = 0;
        while (animations[same] != animations[count]) same++;
        count += animations[count] && same == count;
    }
    if (!count) return draw_pictures(drawing, NULL);
    Clock *clock = count < COUNT_OF(animations) ? timeline_new(animations, count) : NULL;
    if (!clock)
        return job_refuse(
            drawing->cutting->job, drawing->map->pointer,
            "At pixel %d, %d, animated tiles lie on one another that are too many, or "
            "do not repeat together within %d steps. Give them lengths that divide "
            "one another, or set \"still\".",
            chunk.left, chunk.top, ANIMATION_MAX_PICTURES);
    const bool drawn = draw_pictures(drawing, clock);
    memory_free(clock);
    return drawn;
}

static bool cut_chunk(Drawing *drawing, Box chunk, Cell *cells, size_t stride) {
    const TileMap *map = drawing->map;
    drawing->stack.size = 0;
    *(Stack *)buffer_extend(&drawing->stack, sizeof(Stack)) =
        (Stack){chunk.right - chunk.left, chunk.bottom - chunk.top};
    for (size_t k = 0; k < map->layer_count; k++) {
        const Box reach = drawing->reaches[k];
        if (map->layers[k].image && !stack_image(drawing, &map->layers[k], chunk)) return false;
        if (!stack_objects(drawing, &map->layers[k], chunk)) return false;
        if (reach.left < reach.right && !stack_layer(drawing, &map->layers[k], reach, chunk))
            return false;
    }
    Job *job = drawing->cutting->job;
    drawing->work += map->layer_count;
    if (!keeps_going(drawing) ||
        (drawing->stack.size > LARGE_STACK && !job_affords(job, 1, drawing->stack.size)))
        return false;
    if (catalog_bytes(&drawing->stacks) > job->limits->job_memory / MEMO_SHARE) {
        catalog_free(&drawing->stacks);
        drawing->raw_tiles.size = 0;
    }
    const uint32_t known = drawing->stacks.count,
                   number = catalog_add(&drawing->stacks, drawing->stack.data, drawing->stack.size);
    if (number == known && !draw_stack(drawing, chunk)) return false;
    const size_t columns = (size_t)drawing->chunk_width / 8,
                 rows = (size_t)drawing->chunk_height / 8;
    const Cell *raw_tiles = (const Cell *)drawing->raw_tiles.data + number * columns * rows;
    for (size_t row = 0; row < cells_across((uint64_t)(chunk.bottom - chunk.top)); row++)
        for (size_t column = 0; column < cells_across((uint64_t)(chunk.right - chunk.left));
             column++)
            cells[row * stride + column] = raw_tiles[row * columns + column];
    return true;
}

static int32_t chunk_side(uint32_t block_side) {
    uint32_t side = LARGEST_CHUNK;
    while (side > 8 && block_side % side) side -= 8;
    return (int32_t)side;
}

static bool draw_map(Drawing *drawing, const CellGrid *grid) {
    const TileMap *map = drawing->map;
    Job *job = drawing->cutting->job;
    for (size_t k = 0; k < map->tileset_count; k++)
        if (!tileset_open(&drawing->cutting->sheets, map, &map->tilesets[k], &drawing->sets[k],
                          job))
            return false;
    for (size_t k = 0; k < map->layer_count; k++)
        if (map->layers[k].blocks && !find_reach(drawing, &map->layers[k], &drawing->reaches[k]))
            return false;
    for (size_t k = 0; k < map->layer_count; k++) warn_of_objects(drawing, &map->layers[k]);
    const int32_t width = drawing->width, height = drawing->height;
    warn_of_growth("map", map->pointer, (uint64_t)width, (uint64_t)height, job);
    for (int32_t y = 0; y < height; y += drawing->chunk_height)
        for (int32_t x = 0; x < width; x += drawing->chunk_width) {
            const Box chunk = {x, y, MIN(x + drawing->chunk_width, width),
                               MIN(y + drawing->chunk_height, height)};
            Cell *cells = grid->cells + (size_t)(y / 8) * grid->columns + x / 8;
            if (!cut_chunk(drawing, chunk, cells, grid->columns)) return false;
        }
    return true;
}

bool map_cut(Cutting *cutting, const TileMap *map, CellGrid *grid) {
    static const Tileset NO_TILESET;
    Drawing drawing = {
        .cutting = cutting,
        .map = map,
        .sets = memory_zeroed(map->tileset_count, sizeof(OpenTileset)),
        .solid = {&NO_TILESET, NULL, map->block_width, map->block_height, 1, 1},
        .width = (int32_t)world_width(map),
        .height = (int32_t)world_height(map),
        .reaches = memory_zeroed(map->layer_count, sizeof(Box)),
        .chunk_width = chunk_side(map->block_width),
        .chunk_height = chunk_side(map->block_height),
    };
    const bool drawn = draw_map(&drawing, grid);
    if (drawn && map->tileset_count) grid->backdrop = drawing.sets->sheet->palette.backdrop;
    memory_free(drawing.sets);
    memory_free(drawing.reaches);
    buffer_free(&drawing.stack);
    buffer_free(&drawing.pictures);
    catalog_free(&drawing.stacks);
    buffer_free(&drawing.raw_tiles);
    return drawn;
}
