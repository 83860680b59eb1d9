#include "tests/api/tiled/support/saved_map.h"
#include "tests/renderer/art/support/imported.h"

#include "api/json_text.h"
#include "api/tiled/tiled.h"

#include <libdeflate.h>
#include <nettle/base64.h>
#include <string.h>

static const char SPEC[] = "{'planes': {'a': {'tilemap': {'tiled': '0'}}}}";

#define MAP_WITH(attributes, inside)                                                               \
    "<map width='2' height='1' tilewidth='8' tileheight='8' " attributes ">" inside "</map>"
#define SET_WITH(attributes, inside)                                                               \
    "<tileset firstgid='1' tilewidth='8' tileheight='8' " attributes ">" inside "</tileset>"
#define SET SET_WITH("", "<image source='1.png'/>")
#define MAP(inside) MAP_WITH("", SET inside)
#define DATA(attributes, text)                                                                     \
    "<layer name='Sea' width='2' height='1'><data " attributes ">" text "</data></layer>"
#define LAYER(attributes, ids)                                                                     \
    "<layer width='2' height='1' " attributes "><data encoding='csv'>" ids "</data></layer>"
#define CHUNKED(attributes, ids)                                                                   \
    "<layer " attributes "><data encoding='csv'><chunk x='0' y='0' width='2' height='1'>" ids      \
    "</chunk></data></layer>"

/* File 1 is seven flat tiles, each as red as its id. */
static bool open_map(Stage *stage, const char *text) {
    PngFile tiles = png_file_new(7 * 8, 8, RGB_ALPHA, 8);
    for (int k = 0; k < 7 * 64; k++) png_file_put(&tiles, k / 8, k % 8, 2 + k / 64 * 2);
    png_file_write(&tiles, &stage->files[1]);
    png_file_free(&tiles);
    if (text) save_text(&stage->files[0], "%s", text);
    return stage_open(stage, SPEC);
}

/* `want` has each cell's id, or a letter from A for one with priority, and "/" after each row. */
static void check_art(Stage *stage, const Art *art, const char *want) {
    Buffer got = {0};
    buffer_printf(&got, "[");
    for (int y = 0; y < 8 * (int)art->grids->rows; y += 8) {
        for (int x = 0; x < 8 * (int)art->grids->columns; x += 8)
            buffer_printf(&got, "%c",
                          (art_cell(art, 0, x, y) & CELL_PRIORITY ? '@' : '0') +
                              (art_entry(art, 0, x, y) == CLEAR ? 0 : art_color(art, 0, x, y) / 2));
        buffer_printf(&got, "/");
    }
    buffer_printf(&got, "]");
    CHECK_CONTAINS((const char *)got.data, arena_printf(&stage->arena, "[%s]", want));
    buffer_free(&got);
}

static void check_cells(Stage *stage, const char *text, const char *want) {
    check_art(stage, staged_art(stage, open_map(stage, text), __FILE__, __LINE__), want);
}

TEST(layers_show_as_in_the_editor) {
    static const char *const MAPS[][2] = {
        {MAP(LAYER("", "1,2") LAYER("", "0,3")), "13/"},
        {MAP(LAYER("", "1,2") LAYER("visible='0'", "3,3") LAYER("opacity='0'", "4,4")), "12/"},
        {MAP(LAYER("", "1,2") "<group visible='0'>" LAYER("", "3,3") "</group>"), "12/"},
        {MAP("<group offsetx='3'><group>" LAYER("offsetx='5'", "3,0") "</group></group>"), "03/"},
        {MAP(LAYER("", "1,2") "<objectgroup><object x='1'/></objectgroup><properties/>"), "12/"},
        {MAP_WITH("", SET "<tileset firstgid='8' source='missing.tsx'/>" LAYER("", "1,7")), "17/"},
        {MAP_WITH("", SET_WITH("", "<image source='1' trans='480000'/>") LAYER("", "1,2")), "10/"},
        {MAP_WITH("",
                  SET_WITH("", "<tile id='9' x='16' width='8' height='8'><image "
                               "source='1'/></tile><tile id='2' x='48'><image source='1'/></tile>")
                      LAYER("", "10,3")),
         "37/"},
        {MAP_WITH("infinite='1'", SET "<layer><data encoding='csv'><chunk x='-2' y='-1' width='2' "
                                      "height='1'>1,2</chunk><chunk x='0' y='0' width='1' "
                                      "height='2'>3,4</chunk></data></layer>"),
         "120/003/004/"},
        {"{'type': 'map', 'infinite': true, 'tilewidth': 8, 'tileheight': 8.0, 'tilesets': "
         "[{'firstgid': 1, 'image': '1', 'tilewidth': 8, 'tileheight': 8}], 'layers': [{'type': "
         "'tilelayer', 'chunks': [{'x': 16, 'y': 16, 'width': 2, 'height': 1, 'data': [5, "
         "6.0]}]}]}",
         "56/"},
        {"\xEF\xBB\xBF<!DOCTYPE map SYSTEM 'map.dtd'><!-- old -->" MAP(LAYER("", " 1, 2,\r\n")),
         "12/"},
        {MAP(LAYER("", "1,2") "<layer width='2' height='1'/>"), "12/"},
        {MAP(LAYER("", "1,2") "<objectgroup><object gid='1' visible='0'/></objectgroup>"), "12/"},
        {MAP_WITH("orientation='oblique' skewx='0'", SET LAYER("mode='normal'", "1,2")), "12/"},
        {MAP_WITH(
             "",
             "<tileset firstgid='8' tilewidth='8' tileheight='8'><image source='1'/></tileset>" SET
                 LAYER("", "9,3")),
         "23/"},
        {MAP_WITH("", SET_WITH("tilerendersize='grid'",
                               "<tile id='0' x='48'><image source='1'/></tile>") LAYER("", "1,0")),
         "70/"},
        {MAP_WITH("", SET_WITH("", "<image source='1'/><tile id='1'><animation><frame "
                                   "tileid='1'/></animation></tile>") LAYER("", "1,2")),
         "12/"},
        {"{'width': 1, 'height': 1, 'tilewidth': 8, 'tileheight': 8, 'tilesets': [{'firstgid': 1, "
         "'tiles': {'4': {'image': '1', 'width': 8}}}], 'layers': [{'type': 'tilelayer', 'width': "
         "1, 'height': 1, 'data': [5]}]}",
         "1/"},
        /* An infinite map grows by its layers' offsets. */
        {MAP_WITH("infinite='1'", SET CHUNKED("offsetx='16'", "1,2")), "0012/"},
        {MAP_WITH("infinite='1'",
                  SET CHUNKED("", "1,2") CHUNKED("offsetx='-8' offsety='-8'", "3,4")),
         "340/012/"},
        {"<map infinite='1' tilewidth='16' tileheight='8'>" SET CHUNKED("offsetx='8' offsety='8'",
                                                                        "1,2") "</map>",
         "00000/01020/"},
        /* rescomp's names for priority */
        {MAP(LAYER("name='a high'", "0,3") LAYER("name='a low'", "1,2")), "1C/"},
        {MAP(LAYER("name='Sea LOW'", "1,2") LAYER("name='sea High'", "0,3")), "1C/"},
        {MAP_WITH("", SET_WITH("", "<image source='1' trans='480000'/>")
                          LAYER("name='a low'", "1,1") LAYER("name='a high'", "0,2")),
         "1@/"},
        {MAP(LAYER("name='a'", "1,2") LAYER("name='a prio'", "0,99")), "1B/"},
        {MAP(LAYER("name='a'", "1,2") LAYER("name='a prio'", "0,5")
                 LAYER("name='a priority'", "5,0")),
         "A2/"},
        {MAP(LAYER("", "1,2") LAYER("name='a' visible='0'", "3,3") LAYER("name='a prio'", "5,5")),
         "12/"},
        {MAP(LAYER("name='a low'", "1,2") LAYER("name='a high'", "0,3")), "1C/"},
        {MAP(LAYER("name='a priority' visible='0'", "5,0") LAYER("name='a'", "1,2")), "A2/"},
        {MAP(LAYER("name='a'", "1,2") LAYER("name='a prio'", "0,5")), "1B/"},
        {MAP(LAYER("name='a'", "1,2") LAYER("name='sky high'", "0,5")), "15/"},
    };
    Stage stage = {0};
    for (size_t k = 0; k < COUNT_OF(MAPS); k++) {
        check_cells(&stage, MAPS[k][0], MAPS[k][1]);
        CHECK_EQUAL(stage.job.warning_count, 0);
    }
    stage_close(&stage);
}

TEST(what_a_plane_cannot_show_is_named_in_a_warning) {
    static const char *const MAPS[][2] = {
        {MAP(LAYER("", "1,2") "<objectgroup name='Coins'><object gid='1'/></objectgroup>"),
         "\"Coins\" holds tile objects"},
        {MAP(LAYER("", "1,2") "<imagelayer><image source='sky.png'/></imagelayer>"), "is an image"},
        {MAP(LAYER("", "1,2") "<objectgroup><object><text>Hi</text></object></objectgroup>"),
         "holds text"},
        {MAP(LAYER("", "1,2") "<objectgroup><object template='a.tx'/></objectgroup>"),
         "from templates"},
        {MAP(LAYER("", "1,2") "<imagelayer><image><data>AAAA</data></image></imagelayer>"),
         "is an image"},
        {MAP(LAYER("", "1,2") "<objectgroup parallaxx='2'><object gid='3' y='8' "
                              "rotation='9'/></objectgroup>"),
         "rotated objects"},
        {MAP(LAYER("mode='add'", "1,2")), "has a blend mode"},
        {MAP(LAYER("", "1,1") LAYER("offsetx='8'", "2,3")), "past the world's edge"},
        {MAP(LAYER("", "1,1") LAYER("x='1'", "2,3")), "reaches outside the map"},
        {MAP(LAYER("opacity='0.5'", "1,2")), "is translucent"},
        {MAP(LAYER("tintcolor='#ff0000'", "1,2")), "has a tint"},
        {MAP(LAYER("parallaxx='0.5'", "1,2")), "has a parallax factor"},
        {MAP_WITH("", SET_WITH("", "<image source='1'/><tile id='1'><animation><frame "
                                   "tileid='7'/></animation></tile>") LAYER("", "1,2")),
         "so it stands still"},
    };
    Stage stage = {0};
    for (size_t k = 0; k < COUNT_OF(MAPS); k++) {
        check_cells(&stage, MAPS[k][0], "12/");
        CHECK_CONTAINS(warning_text(&stage.job, "tiled-left-out"), MAPS[k][1]);
    }
    check_cells(&stage, MAP(LAYER("visible='0'", "1,2")), "00/");
    CHECK_CONTAINS(warning_text(&stage.job, "tiled-left-out"), "no visible tile layer");
    check_cells(&stage,
                MAP_WITH("", SET_WITH("columns='6'", "<image source='1'/>") LAYER("", "1,7")),
                "17/");
    CHECK_CONTAINS(warning_text(&stage.job, "tileset-resized"), "saved with 6 tiles across");
    stage_close(&stage);
}

#define FRAME(tile, milliseconds) "<frame tileid='" #tile "' duration='" #milliseconds "'/>"
#define ANIMATED(tile, frames) "<tile id='" #tile "'><animation>" frames "</animation></tile>"

/* `want` has the id that shows at pixel x on each frame. */
static void check_frames(Stage *stage, const char *keys, int x, const char *want) {
    REQUIRE(stage_open(stage, "{%s, 'planes': {'a': {'tilemap': {'tiled': '0'}}}}", keys));
    CHECK_EQUAL(stage->facts->length, strlen(want));
    for (; *want; want++)
        CHECK_EQUAL(frame_color(stage_skip(stage, 0), x, 0), as_frame_color(2 * (*want - '0')));
}

TEST(tiles_are_animated_at_their_own_durations) {
    Stage stage = {0};
    open_map(&stage, MAP_WITH("", SET_WITH("", "<image source='1'/>" ANIMATED(
                                                   0, FRAME(2, 50) FRAME(6, 1) FRAME(3, 16))
                                                   ANIMATED(1, FRAME(4, 17) FRAME(5, 33)))
                                      LAYER("", "1,2") LAYER("offsetx='4'", "0,1")));
    check_frames(&stage, "'frames': 'loop'", 0, "333433343334");
    check_frames(&stage, "'frames': 'loop'", 8, "566566566566");
    check_frames(&stage, "'frames': 'loop'", 12, "333433343334");
    check_frames(&stage, "'frames': 6, 'screen': {'region': 'pal'}", 8, "566566");
    REQUIRE(stage_open(&stage, "{'planes': {'a': {'tilemap': {'tiled': '0', 'still': true}}}}"));
    CHECK_EQUAL(stage.facts->animation_count, 0);

    open_map(&stage, MAP_WITH("", SET_WITH("", "<image source='1'/>" ANIMATED(
                                                   0, FRAME(2, 33) FRAME(3, 0) FRAME(4, 33)))
                                      LAYER("", "1,2")));
    check_frames(&stage, "'frames': 7", 0, "3344444");
    stage_close(&stage);
}

static void check_choice(Stage *stage, const char *map, const char *keys, const char *want) {
    open_map(stage, map);
    const bool opened =
        stage_open(stage, "{'planes': {'a': {'tilemap': {'tiled': '0', %s}}}}", keys);
    check_art(stage, staged_art(stage, opened, __FILE__, __LINE__), want);
    CHECK_EQUAL(stage->job.warning_count, 0);
}

#define IMAGE(attributes) "<imagelayer " attributes "><image source='1'/></imagelayer>"

TEST(a_plane_shows_the_layers_that_it_names) {
    static const char *const MAPS[][3] = {
        {MAP(LAYER("name='x'", "1,2") LAYER("name='y'", "0,3") LAYER("name='z'", "4,0")),
         "'layers': ['y', 'X']", "13/"},
        {MAP(LAYER("name='x' visible='0'", "1,2") LAYER("", "3,3")), "'layers': ['x']", "12/"},
        {MAP(LAYER("name='x'", "1,0") LAYER("name='x' visible='0'", "3,3")
                 LAYER("name='X'", "4,4")),
         "'layers': ['x']", "10/"},
        {MAP("<group name='g' visible='0'>" LAYER("", "1,2")
                 LAYER("visible='0'", "3,3") "</group>"),
         "'layers': ['g']", "12/"},
        {MAP("<group offsetx='8'>" LAYER("name='x'", "1,0") LAYER("", "3,0") "</group>"),
         "'layers': ['x']", "01/"},
        {MAP(LAYER("name='x low'", "1,2") LAYER("name='x high'", "0,3") LAYER("", "4,4")),
         "'layers': ['x']", "1C/"},
        {MAP(LAYER("name='x'", "1,2") LAYER("name='x priority'", "0,5") LAYER("name='y'", "3,3")
                 LAYER("name='y priority'", "5,0")),
         "'layers': ['x']", "1B/"},
        {MAP(LAYER("name='x'", "1,2") "<objectgroup><object gid='1'/></objectgroup>"),
         "'layers': ['x']", "12/"},
        /* Planes that share an infinite map share its origin. */
        {MAP_WITH("infinite='1'", SET CHUNKED("name='x'", "1,2") CHUNKED("offsetx='-8'", "3,4")),
         "'layers': ['x']", "012/"},
        {MAP(LAYER("", "1,2")), "'left': -8, 'size': [16, 16]", "01/00/"},
        /* Objects, the lower in front unless the layer says otherwise */
        {MAP("<objectgroup name='x'><object gid='3' x='8' y='9'/><object gid='4' x='8' y='8'/>"
             "<object gid='5' y='8' width='8' height='8'/></objectgroup>"),
         "'layers': ['x']", "54/"},
        {MAP("<objectgroup name='x'><object gid='3' y='8'/><object gid='4' y='4'/></objectgroup>"),
         "'layers': ['x'], 'size': [8, 8]", "3/"},
        {MAP("<objectgroup name='x' draworder='index'><object gid='3' y='8'/><object gid='4' "
             "y='4'/></objectgroup>"),
         "'layers': ['x'], 'size': [8, 8]", "4/"},
        {MAP_WITH("", SET_WITH("objectalignment='topright'",
                               "<image source='1'/>") "<objectgroup name='x'><object gid='3' "
                                                      "x='16'/></objectgroup>"),
         "'layers': ['x']", "03/"},
        /* Images */
        {MAP(IMAGE("offsetx='8'") LAYER("", "0,7")), "'still': true", "07234567/"},
        {MAP(IMAGE("offsetx='8' repeatx='1'") LAYER("", "0,5")), "'still': true", "75/"},
        {MAP(IMAGE("name='x' offsetx='-16' offsety='8' repeatx='1'")), "'layers': ['x']",
         "0000000/3456712/"},
        {MAP(IMAGE("repeaty='1'")), "'left': 40, 'size': [24, 16]", "670/670/"},
    };
    Stage stage = {0};
    for (size_t k = 0; k < COUNT_OF(MAPS); k++)
        check_choice(&stage, MAPS[k][0], MAPS[k][1], MAPS[k][2]);

    static const char NAMING[] = "{'planes': {'a': {'tilemap': {'tiled': '0', 'layers': ['%s']}}}}";
    open_map(&stage, MAP(LAYER("name='Ground'", "1,2") "<imagelayer name='Sky'><image "
                                                       "source='sky.png'/></imagelayer>"));
    CHECK(!stage_open(&stage, NAMING, "Grund"));
    CHECK_CONTAINS(stage.job.problem.pointer, "/planes/a/tilemap/layers/0");
    CHECK_CONTAINS(stage.job.problem.detail, "It has \"Ground\", \"Sky\".");
    CHECK(!stage_open(&stage, NAMING, "Sky"));
    CHECK_CONTAINS(stage.job.problem.detail, "needs \"sky.png\"");
    stage_close(&stage);
}

TEST(a_tileset_may_hold_its_image) {
    Stage stage = {0};
    open_map(&stage, "");
    char encoded[4096] = "";
    REQUIRE(stage.files[1].size < sizeof encoded / 2);
    base64_encode_raw(encoded, stage.files[1].size, stage.files[1].data);
    save_text(
        &stage.files[0],
        MAP_WITH("",
                 SET_WITH("", "<image format='png'><data encoding='base64'>\n %s\n</data></image>")
                     LAYER("", "4,2")),
        encoded);
    check_cells(&stage, NULL, "42/");
    stage_close(&stage);
}

TEST(the_background_colour_is_the_default_backdrop) {
    Stage stage = {0};
    REQUIRE(open_map(&stage, MAP_WITH("backgroundcolor='#0060a0e0'", SET LAYER("", "0,1"))));
    CHECK_EQUAL(frame_color(stage_skip(&stage, 0), 0, 0), 0);
    REQUIRE(open_map(&stage, MAP_WITH("backgroundcolor='#60a0e0'", SET LAYER("", "0,1"))));
    CHECK_EQUAL(frame_color(stage_skip(&stage, 0), 0, 0), as_frame_color(0xEA6));
    stage_art(&stage, "{'planes': {'a': {'tilemap': {'tiled': '0'}}, 'b': {'tilemap': {'tileset': "
                      "'1', 'rows': [[-1]]}}}}");
    CHECK_EQUAL(frame_color(stage_skip(&stage, 0), 0, 0), as_frame_color(0xEA6));
    stage_art(&stage,
              "{'screen': {'backdrop': '#000000'}, 'planes': {'a': {'tilemap': {'tiled': '0'}}}}");
    CHECK_EQUAL(frame_color(stage_skip(&stage, 0), 0, 0), 0);
    stage_close(&stage);
}

TEST(an_opaque_index_0_shows_but_marks_no_priority) {
    Stage stage = {0};
    PngFile tiles = png_file_new(16, 8, INDEXED, 8);
    for (int k = 0; k < 64; k++) *png_file_at(&tiles, 8 + k % 8, k / 8) = (uint16_t)(k % 5);
    save_text(&stage.files[0], MAP_WITH("", SET LAYER("", "2,2") LAYER("name='a'", "1,2")
                                                LAYER("name='a prio'", "1,2")));
    png_file_write(&tiles, &stage.files[1]);
    const Art *art = stage_art(&stage, SPEC);
    CHECK_EQUAL(count_differences(art, 0, &tiles), 0);
    CHECK_EQUAL(art_entry(art, 0, 11, 0), 3);
    CHECK_EQUAL(art_cell(art, 0, 0, 0) & CELL_PRIORITY, 0);
    CHECK_EQUAL(art_cell(art, 0, 8, 0) & CELL_PRIORITY, CELL_PRIORITY);
    tiles.trns_size = 1;
    png_file_write(&tiles, &stage.files[1]);
    CHECK_EQUAL(art_entry(stage_art(&stage, SPEC), 0, 8, 0), CLEAR);
    png_file_free(&tiles);
    stage_close(&stage);
}

TEST(planes_that_show_one_map_share_its_layers) {
    Stage stage = {0};
    REQUIRE(open_map(&stage, MAP(LAYER("", "1,2"))));
    stage_art(&stage,
              "{'planes': {'a': {'tilemap': {'tiled': '0'}}, 'b': {'tilemap': {'tiled': '0'}}}}");
    const PlaneSpec *planes = stage.spec->planes;
    CHECK(planes[0].tilemap.map.layers->blocks == planes[1].tilemap.map.layers->blocks);
    CHECK_CONTAINS(planes[1].tilemap.map.tilesets->image.pointer, "/planes/b/");
    stage_close(&stage);
}

static void check_map_refused(Stage *stage, const char *text, const char *part) {
    CHECK(!open_map(stage, text));
    CHECK_CONTAINS(stage->job.problem.detail, part);
    CHECK_CONTAINS(stage->job.problem.pointer, "/planes/a/tilemap/tiled");
    CHECK_EQUAL(stage->job.problem.kind, PROBLEM_IMPOSSIBLE);
}

TEST(a_map_that_cannot_be_shown_is_refused_with_the_cause) {
    static const char *const MAPS[][2] = {
        {"", "is empty"},
        {"1,2,3", "not XML or JSON"},
        {"version https://git-lfs.github.com/spec/v1", "git lfs pull"},
        {"<map>\n<layer>", "line 2, column 8: it ends too soon"},
        {"{'type': 'map',}", "trailing comma"},
        {"// level 1\n{}", "JSON has no comments"},
        {"{'frames': 1}", "is JSON, but not a Tiled map"},
        {SET, "holds a \"tileset\", not a Tiled map"},
        {"<!DOCTYPE map [<!ENTITY a 'b'>]>" MAP(""), "declares XML entities"},
        {MAP_WITH("orientation='isometric'", ""), "is isometric"},
        {"<map tileheight='8'/>", "lacks a \"tilewidth\""},
        {"<map tilewidth='8px'/>", "\"tilewidth\" that is no number"},
        {"<map tilewidth='-8'/>", "it must be from 1 to"},
        {MAP(DATA("encoding='base64' compression='zstd'", "AAAA")),
         "\"Sea\", compressed with zstd"},
        {MAP(DATA("encoding='base64' compression='zlib'", "AAAA")), "data is damaged"},
        {MAP(DATA("encoding='base64'", "AQAAAA==")), "1 tiles where its size calls for 2"},
        {MAP(DATA("encoding='base64'", "AQAA")), "ends within a tile id"},
        {MAP(DATA("encoding='base64'", "1,2")), "not valid base64"},
        {MAP(DATA("encoding='hex'", "12")), "neither csv nor base64"},
        {MAP(LAYER("", "1,2,3")), "3 tiles where its size calls for 2"},
        {MAP(LAYER("", "1,-1")), "item 2 is no tile id"},
        {MAP(LAYER("", "4294967296,1")), "item 1 is no tile id"},
        {MAP(LAYER("name='Sea'", "1,8")), "\"Sea\" has tile id 8 at column 1, row 0"},
        {MAP_WITH("", LAYER("", "1,2")), "no tileset has that tile"},
        {MAP_WITH("", "<tileset firstgid='1' source='gone.tsx'/>" LAYER("", "1,2")),
         "needs \"gone.tsx\""},
        {MAP_WITH("", "<tileset firstgid='1' source='0'/>" LAYER("", "1,2")),
         "holds a \"map\", not a Tiled tileset"},
        {MAP_WITH("", SET_WITH("", "<image format='png'/>") LAYER("", "1,2")),
         "tiles with no image"},
        {MAP_WITH("", SET_WITH("tilerendersize='grid'", "<tile id='0'><image source='1'/></tile>")
                          LAYER("", "1,0")),
         "scales tiles of 56x8"},
        {MAP_WITH("", SET_WITH("", "<image source='1' trans='pink'/>") LAYER("", "1,2")),
         "not #rrggbb"},
    };
    Stage stage = {0};
    for (size_t k = 0; k < COUNT_OF(MAPS); k++) check_map_refused(&stage, MAPS[k][0], MAPS[k][1]);
    stage_close(&stage);
}

/* A map that holds one layer after `opening` so many times, and `closing` as often. */
static void save_repeated(Stage *stage, int times, const char *opening, const char *closing) {
    Buffer text = {0};
    for (int k = 0; k < times; k++) buffer_printf(&text, "%s", opening);
    buffer_printf(&text, LAYER("", "1,2"));
    for (int k = 0; k < times; k++) buffer_printf(&text, "%s", closing);
    save_text(&stage->files[0], MAP("%s"), (const char *)text.data);
    buffer_free(&text);
}

TEST(a_map_is_held_to_its_limits) {
    static const struct {
        const char *opening, *closing;
        int most;
        const char *part;
    } LIMITS[] = {
        {LAYER("", "3,3"), "", 255, "limit of 256 layers"},
        {"<group>", "</group>", 61, "more than 64 deep"},
        {"<group a='' b='' c='' d='' e='' f='' g=''/>", "", 65534,
         "limit of 524,288 elements and attributes"},
    };
    Stage stage = {0};
    for (size_t k = 0; k < COUNT_OF(LIMITS); k++) {
        save_repeated(&stage, LIMITS[k].most, LIMITS[k].opening, LIMITS[k].closing);
        check_cells(&stage, NULL, "12/");
        save_repeated(&stage, LIMITS[k].most + 1, LIMITS[k].opening, LIMITS[k].closing);
        check_map_refused(&stage, NULL, LIMITS[k].part);
    }
    Buffer tag = {0};
    for (int k = 0; k <= 1 << 16; k++) buffer_printf(&tag, " a%d=''", k);
    save_text(&stage.files[0], "<map><editorsettings%s/></map>", (const char *)tag.data);
    buffer_free(&tag);
    check_map_refused(&stage, NULL, "more than 65,536 attributes");
    for (int more = 0; more < 2; more++) {
        save_text(&stage.files[0],
                  "<map width='4096' height='%d' tilewidth='8' tileheight='8'><layer/></map>",
                  4096 + more);
        check_map_refused(&stage, NULL, more ? "the limit is 16777216 tiles" : "lacks a \"width\"");
    }
    stage_close(&stage);
}

TEST(compressed_data_cannot_grow_past_its_layer) {
    static const uint32_t ZEROS[100000];
    Buffer data = {0};
    append_layer_data(&data, ZEROS, COUNT_OF(ZEROS), AS_ZLIB, false);
    Stage stage = {0};
    save_text(&stage.files[0], MAP("<layer width='2' height='1'>%s</layer>"),
              (const char *)data.data);
    check_map_refused(&stage, NULL, "more tiles than its size calls for");
    buffer_free(&data);
    stage_close(&stage);
}

static bool fetch_from_folders(const FileSource *source, const char *name, const char *pointer,
                               Arena *arena, Span *bytes, Job *job) {
    (void)source, (void)arena;
    *bytes = span_of_text(SET_WITH("", "<image source='art/sea.png'/>"));
    return strcmp(name, "maps/../sets/sea.tsx") == 0 ||
           strcmp(name, "maps/../sets/art/sea.png") == 0 || job_refuse(job, pointer, "%s", name);
}

TEST(files_are_named_from_the_folder_of_the_file_that_names_them) {
    const Asset file = {
        span_of_text(
            MAP_WITH("", "<tileset firstgid='1' source='../sets/sea.tsx'/>" LAYER("", "1,2"))),
        "/map"};
    Arena arena = {0};
    TiledCache cache = {0};
    TileMap map;
    Job job = test_job();
    CHECK(tiled_read(&file, "maps/one.tmx", &(TiledChoice){0}, &(FileSource){fetch_from_folders},
                     &cache, &arena, &map, &job));
    CHECK_EQUAL(map.tileset_count, 1);
    tiled_cache_free(&cache);
    arena_free(&arena);
}

TEST(parsing_stops_once_the_job_is_cancelled) {
    const atomic_bool cancelled = true;
    Job job = test_job();
    job.cancelled = &cancelled;
    CHECK(!json_text_parse(span_of_text("[1, 2,"), "The map", "/map", &job));
    CHECK_CONTAINS(job.problem.detail, "The job ran past its limit");
}

enum { OUTSIDE_COLUMNS = 45, OUTSIDE_ROWS = 31 };

/* Paints the zlib layer that starts at or after `text`, and returns its end. */
static const char *paint_outside_layer(const char *text, const PngFile *tiles,
                                       const PngFile *world) {
    text = strchr(strstr(text, "<data"), '>') + 1;
    const char *end = strchr(text, '<');
    uint8_t packed[8192], ids[OUTSIDE_COLUMNS * OUTSIDE_ROWS][4];
    size_t size = 0;
    struct base64_decode_ctx decoder;
    base64_decode_init(&decoder);
    REQUIRE(base64_decode_update(&decoder, &size, packed, (size_t)(end - text), text));
    struct libdeflate_decompressor *unpacker = libdeflate_alloc_decompressor();
    REQUIRE(libdeflate_zlib_decompress(unpacker, packed, size, ids, sizeof ids, NULL) ==
            LIBDEFLATE_SUCCESS);
    libdeflate_free_decompressor(unpacker);
    for (int k = 0; k < world->width * world->height; k++) {
        const int x = k % world->width, y = k / world->width;
        const uint8_t *id = ids[y / 16 * OUTSIDE_COLUMNS + x / 16];
        const int tile = (id[1] << 8 | id[0]) - 1, u = id[3] & 0x80 ? 15 - x % 16 : x % 16;
        const int color =
            tile < 0 ? CLEAR : png_file_color(tiles, tile % 24 * 16 + u, tile / 24 * 16 + y % 16);
        if (color != CLEAR) png_file_put(world, x, y, color);
    }
    return end;
}

TEST(the_example_map_of_tiled_scrolls_correctly) {
    if (!test_outside_data("art")) return;
    Stage stage = {.files = {test_read_file(test_outside_data("art/orthogonal-outside.tmx")),
                             test_read_file(test_outside_data("art/buch-outdoor.png"))}};
    buffer_printf(&stage.files[0], "\n");
    char *text = (char *)stage.files[0].data;
    *strstr(text, "buch-outdoor.png") = '1';
    PngFile tiles = png_file_read(buffer_span(&stage.files[1])),
            world = png_file_new(16 * OUTSIDE_COLUMNS, 16 * OUTSIDE_ROWS, RGB_ALPHA, 8);
    paint_outside_layer(paint_outside_layer(text, &tiles, &world), &tiles, &world);
    stage_art(
        &stage,
        "{'camera': {'x': 't * 13', 'y': 't * 7'}, 'planes': {'a': {'tilemap': {'tiled': '0'}}}}");
    for (int t = 3; t < 80; t += 4) {
        const Frame *frame = stage_skip(&stage, 3);
        int wrong = 0;
        for (int y = 0; y < 224; y++)
            for (int x = 0; x < 320; x++)
                wrong += frame_color(frame, x, y) !=
                         as_frame_color(png_file_color(&world, (x + t * 13) % world.width,
                                                       (y + t * 7) % world.height));
        CHECK_EQUAL(wrong, 0);
    }
    png_file_free(&tiles);
    png_file_free(&world);
    stage_close(&stage);
}
