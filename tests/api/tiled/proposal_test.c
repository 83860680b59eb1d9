#include "tests/api/tiled/support/saved_map.h"
#include "tests/renderer/art/support/imported.h"

#include "api/tiled/proposal.h"

#include <math.h>

enum { IMAGE_WIDTH = 72, IMAGE_HEIGHT = 40, ORIGIN_X = 40, ORIGIN_Y = 100 };

typedef struct {
    const char *name;
    int offset[2];
    double factor[2];
    bool repeats;
} Layer;

/* Flat at the top, and with holes at the bottom. */
static int image_at(int x, int y) {
    if (y < 16) return 0x600;
    return y >= 32 && x % 9 < 3 ? CLEAR : 2 + 2 * ((x / 3 + y) % 7);
}

static void save_map(Stage *stage, const Layer *layers, size_t count) {
    PngFile image = png_file_new(IMAGE_WIDTH, IMAGE_HEIGHT, RGB_ALPHA, 8);
    for (int k = 0; k < IMAGE_WIDTH * IMAGE_HEIGHT; k++)
        png_file_put(&image, k % IMAGE_WIDTH, k / IMAGE_WIDTH,
                     image_at(k % IMAGE_WIDTH, k / IMAGE_WIDTH));
    png_file_write(&image, &stage->files[1]);
    png_file_free(&image);
    Buffer text = {0};
    for (const Layer *layer = layers; layer < layers + count; layer++)
        buffer_printf(&text,
                      "<imagelayer name='%s' offsetx='%d' offsety='%d' parallaxx='%g' "
                      "parallaxy='%g' repeatx='%d'><image source='1'/></imagelayer>",
                      layer->name, layer->offset[0], layer->offset[1], layer->factor[0],
                      layer->factor[1], layer->repeats);
    save_text(&stage->files[0],
              "<map width='80' height='40' tilewidth='8' tileheight='8' parallaxoriginx='%d' "
              "parallaxoriginy='%d'>%s</map>",
              ORIGIN_X, ORIGIN_Y, (const char *)text.data);
    buffer_free(&text);
}

/* By Tiled's manual: a layer moves by 1 - factor times the way from the origin to the view's
 * middle. */
static int in_tiled(const Layer *layers, size_t count, const int camera[2], int x, int y) {
    while (count--) {
        const Layer *layer = &layers[count];
        const double moved_x = (1 - layer->factor[0]) * (camera[0] + 160 - ORIGIN_X),
                     moved_y = (1 - layer->factor[1]) * (camera[1] + 112 - ORIGIN_Y);
        int u = x + camera[0] - layer->offset[0] - (int)floor(moved_x);
        const int v = y + camera[1] - layer->offset[1] - (int)ceil(moved_y);
        if (layer->repeats) u = (u % IMAGE_WIDTH + IMAGE_WIDTH) % IMAGE_WIDTH;
        if (u >= 0 && u < IMAGE_WIDTH && v >= 0 && v < IMAGE_HEIGHT && image_at(u, v) != CLEAR)
            return image_at(u, v);
    }
    return 0;
}

/* With no `loss`, the spec must show what Tiled does. */
static void check_proposal(const Layer *layers, size_t count, const char *loss) {
    Stage stage = {0};
    save_map(&stage, layers, count);
    REQUIRE(stage_open(&stage, "{}"));
    Buffer spec = {0};
    Job job = test_job();
    REQUIRE(tiled_propose_spec("0", &stage.source, &spec, &job));
    CHECK_EQUAL(job.warning_count, loss != NULL);
    if (loss) CHECK_CONTAINS(warning_text(&job, "tiled-left-out"), loss);
    REQUIRE(stage_open(&stage, "%.*s", (int)spec.size, (const char *)spec.data));
    for (int part = 0; !loss && part <= 2; part++) {
        const Frame *frame = stage_skip(&stage, part ? stage.facts->length / 4 - 1 : 0);
        const int camera[] = {160 * part, 48 * part};
        int wrong = 0;
        for (int k = 0; k < 320 * 224; k++)
            wrong += frame_color(frame, k % 320, k / 320) !=
                     as_frame_color(in_tiled(layers, count, camera, k % 320, k / 320));
        CHECK_EQUAL(wrong, 0);
    }
    buffer_free(&spec);
    stage_close(&stage);
}

#define CHECK_PROPOSAL(loss, ...)                                                                  \
    check_proposal((const Layer[]){__VA_ARGS__}, sizeof((Layer[]){__VA_ARGS__}) / sizeof(Layer),   \
                   loss)

TEST(a_map_by_itself_scrolls_as_in_tiled) {
    CHECK_PROPOSAL(NULL, {"only", {300, 100}, {1, 1}});
    CHECK_PROPOSAL(NULL, {"far", {-50, -5}, {0.25, 0}}, {"near", {5, 20}, {1.5, 0.5}, true});
    /* Bands: the second lies over the first one's holes, where it is flat. */
    CHECK_PROPOSAL(NULL, {"sky", {0, 60}, {0, 0.5}, true}, {"hills", {7, 90}, {0.25, 0.5}, true},
                   {"rock", {-20, 141}, {0.5, 0.5}}, {"ground", {0, 100}, {1, 1}, true},
                   {"grass", {0, 200}, {2, 1}, true});
}

TEST(what_two_planes_cannot_show_is_named) {
    CHECK_PROPOSAL("\"x\" shows behind \"y\"", {"x", {0}, {0, 1}, true}, {"y", {0}, {0.5, 1}, true},
                   {"z", {0}, {1, 1}, true});
    CHECK_PROPOSAL("takes its vertical factor", {"x", {0}, {1, 0}, true},
                   {"y", {0, 50}, {1, 0.5}, true}, {"z", {0, 99}, {1, 1}, true});
    CHECK_PROPOSAL("\"walls\" is left out", {"BG_B", {0}, {1, 1}}, {"layer_a", {0}, {1, 1}},
                   {"walls", {0}, {1, 1}});
    CHECK_PROPOSAL("Rename one", {"x", {0}, {0, 1}}, {"x", {0}, {1, 1}});
}
