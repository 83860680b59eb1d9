#include "tests/support/stage.h"

#define EFFECT(keys) "{'planes': {'a': {'effects': [{" keys "}]}}}"
#define AT "/planes/a/effects/0"

TEST(a_fault_names_its_key_and_what_would_be_right) {
    static const char *const CASES[][3] = {
        {"[]", "", "A spec must be an object"},
        {"{'frame': 1}", "/frame", "Did you mean \"frames\""},
        {"{'a/b~': 1}", "/a~1b~0", "no key"},
        {"{'frames': 0}", "/frames", "from 1 to 36001"},
        {"{'frames': 1.5}", "/frames", "not 1.5"},
        {"{'frames': '60'}", "/frames", "not the text"},
        {"{'frames': 3601}", "/frames", "at most 3600"},
        {"{'version': 2}", "/version", "must be 1"},
        {"{'screen': {'width': 288}}", "/screen/width", "256 or 320"},
        {"{'screen': {'height': 240}}", "/screen/height", "PAL"},
        {"{'screen': {'backdrop': '#fff'}}", "/screen/backdrop", "#rrggbb"},
        {"{'math': 'Fix16'}", "/math", "Did you mean \"fix16\""},
        {"{'camera': {'x': 'cam_y'}}", "/camera/x", "no meaning here"},
        {"{'camera': {'x': [1]}}", "/camera/x", "an expression"},
        {"{'camera': {'x': 1, 'follow': {}}}", "/camera/follow", "not both"},
        {"{'camera': {'world': [9, 9]}}", "/camera/world", "follow"},
        {"{'camera': {'x': {'key': []}}}", "/camera/x/key", "\"keys\""},
        {"{'camera': {'x': {'keys': [[5, 0], [1, 0]]}}}", "/camera/x/keys/1", "rising"},
        {"{'camera': {'x': {'keys': [[5, 0, 'inout']]}}}", "/camera/x/keys/0/2", "in-out"},
        {"{'planes': {'A': {}}}", "/planes/A", "Did you mean \"a\""},
        {"{'planes': {'a': {'image': 'builtin:nothing'}}}", "/planes/a/image", "no built-in"},
        {"{'planes': {'a': {'image': 'data:image/png,abc'}}}", "/planes/a/image", "base64"},
        {"{'planes': {'a': {'image': 'data:;base64,a?c'}}}", "/planes/a/image", "not valid base64"},
        {"{'planes': {'a': {'image': '0', 'road': {}}}}", "/planes/a/road", "one source"},
        {"{'planes': {'a': {'loop': true}}}", "/planes/a/loop", "screens"},
        {"{'planes': {'a': {'tilemap': {'tileset': '0'}}}}", "/planes/a/tilemap/tileset", "rows"},
        {"{'planes': {'a': {'tilemap': {}}}}", "/planes/a/tilemap", "\"tileset\" or \"tiled\""},
        {EFFECT("'type': 'tilt', 'angle': 1, 'axis': 'x'"), AT "/axis", "both axes"},
        {"{'planes': {'a': {'tilemap': {'tileset': '0', 'rows': [[0], [0, 1]]}}}}",
         "/planes/a/tilemap/rows/1", "first row"},
        {"{'planes': {'a': {'tilemap': {'tileset': '0', 'rows': [[0, [1, -2]]]}}}}",
         "/planes/a/tilemap/rows/0/1", "tile number"},
        {"{'planes': {'window': {'effects': [{'type': 'scroll'}]}}}", "/planes/window/effects",
         "never scrolls"},
        {"{'sprites': [{'sheet': '0', 'blend': 'shadow'}]}", "/sprites/0/blend",
         "shadow_highlight"},
        {EFFECT(""), AT, "\"type\" is missing"},
        {EFFECT("'type': 'wav'"), AT "/type", "Did you mean \"wave\""},
        {EFFECT("'type': 'wave'"), AT, "\"amplitude\" is missing"},
        {EFFECT("'type': 'scroll', 'sped': 1"), AT "/sped", "Did you mean \"speed\""},
        {EFFECT("'type': 'scroll', 'speed': null"), AT "/speed", "not null"},
        {EFFECT("'type': 'scroll', 'speed': [1, 2]"), AT "/speed", "224 lines"},
        {EFFECT("'type': 'scroll', 'speed': [[0, 1]]"), AT "/speed/0", "keyframes go in"},
        {EFFECT("'type': 'scroll', 'speed': 'x'"), AT "/speed", "no \"x\""},
        {EFFECT("'type': 'scroll', 'lines': [0, 224]"), AT "/lines", "0 to 223"},
        {EFFECT("'type': 'scroll', 'lines': [9, 8]"), AT "/lines", "first comes before"},
        {EFFECT("'type': 'scroll', 'columns': [0, 1], 'axis': 'x'"), AT "/axis",
         "only move along y"},
        {EFFECT("'type': 'parallax', 'depth': 1, 'factor': 1"), AT, "only one"},
    };
    for (size_t k = 0; k < COUNT_OF(CASES); k++)
        check_refused(CASES[k][0], CASES[k][1], CASES[k][2]);
}

TEST(json_as_people_type_it_is_read_or_refused_by_name) {
    Stage stage = {0};
    REQUIRE(stage_open(
        &stage,
        "\xEF\xBB\xBF{\r\n'$schema': 'x', 'frames': 2.0, 'screen': {'width': 2.56e2}\r\n}\r\n"));
    CHECK_EQUAL(stage.spec->frames, 2);
    CHECK_EQUAL(stage.spec->screen.width, 256);
    stage_close(&stage);
    check_refused("{'frames': 2,\n}", "", "trailing comma");
    check_refused("{'palette': [1, ]}", "", "trailing comma");
    check_refused("{\n// note\n}", "", "no comments");
    check_refused("{\xE2\x80\x9C", "", "typographic");
    check_refused("\xFF\xFE{", "", "UTF-16");
    check_refused("{'title': '\xE9'}", "", "UTF-8");
    check_refused("{'frames': ", "", "ends too soon");
    check_refused("{'frames': 1, 'frames': 2}", "", "duplicate");
}

static uint64_t picks_of(int seed) {
    Stage stage = {0};
    stage_open(&stage,
               "{'planes': {'a': {'tilemap': {'tileset': '0', 'seed': %d, 'rows': [[-1, 7, "
               "[1, 2], [1, 2], [1, 2], [1, 2], [1, 2], [1, 2], [1, 2], [1, 2]]]}}}}",
               seed);
    REQUIRE(stage.spec);
    const uint32_t *blocks = stage.spec->planes[PLANE_A].tilemap.map.layers->blocks;
    CHECK(blocks[0] == 0 && blocks[1] == 8);
    uint64_t picks = 0;
    for (int k = 2; k < 10; k++) {
        CHECK(blocks[k] == 2 || blocks[k] == 3);
        picks = picks << 4 | blocks[k];
    }
    stage_close(&stage);
    return picks;
}

TEST(tile_variants_follow_the_seed) {
    const uint64_t first = picks_of(1);
    CHECK_EQUAL(picks_of(1), first);
    CHECK(picks_of(2) != first);
}

static void check_lists(size_t count, const char *part) {
    Buffer text = {0};
    buffer_printf(&text, "{\"title\": [0");
    for (size_t k = 2; k < count; k++) buffer_append(&text, ",[]", 3);
    buffer_printf(&text, "]}");
    Arena arena = {0};
    Job job = test_job();
    memory_budget_start(&job.memory, 4 << 20);
    memory_charge_to(&job.memory);
    CHECK(!spec_read(buffer_span(&text), NULL, &arena, &job));
    CHECK_CONTAINS(job.problem.detail, part);
    arena_free(&arena);
    memory_charge_to(NULL);
    CHECK(job.memory.used == 0);
    buffer_free(&text);
}

TEST(parsed_json_counts_toward_the_memory_of_a_job) {
    check_lists(10000, "must be text");
    check_lists(100000, "limit of 4 MiB of memory");
}
