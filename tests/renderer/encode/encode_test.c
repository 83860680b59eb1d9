#include "renderer/encode/encode.h"

#include "renderer/encode/cadence.h"
#include "support/memory.h"
#include "tests/renderer/encode/support/decode.h"
#include "tests/renderer/encode/support/painted_reel.h"
#include "tests/support/test.h"
#include "vdpmodel/vdp/timing.h"

#include <libdeflate.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef bool Encoder(Reel *reel, PictureStyle style, Buffer *out, Job *job);

static bool encode_crc_in_any_style(Reel *reel, PictureStyle style, Buffer *out, Job *job) {
    (void)style;
    return encode_crc(reel, out, job);
}

static Encoder *const ENCODERS[] = {encode_gif, encode_apng, encode_frames_zip,
                                    encode_crc_in_any_style, encode_png};
static const PictureStyle PLAIN = {.scale = 1};

static Painting plain_painting(uint32_t count) {
    return (Painting){
        .seed = 1, .count = count, .sizes = {{64, 32}}, .values = 64, .palettes = 1, .run = 3};
}

static bool try_encoder(Encoder *encoder, Painting painting, PictureStyle style, Buffer *out,
                        Job *job) {
    PaintedReel *painted = painted_reel(painting);
    const bool done = encoder(&painted->reel, style, out, job);
    memory_free(painted);
    return done;
}

static Buffer encoded(Encoder *encoder, Painting painting, PictureStyle style, Job *job) {
    Buffer out = {0};
    REQUIRE(try_encoder(encoder, painting, style, &out, job));
    return out;
}

static Decoded round_trip(Encoder *encoder, Decoded (*decoder)(Span), Painting painting,
                          PictureStyle style, Job *job) {
    Buffer file = encoded(encoder, painting, style, job);
    const Decoded decoded = decoder(buffer_span(&file));
    buffer_free(&file);
    return decoded;
}

static int level(unsigned step, ColorRamp ramp) {
    static const int MEASURED[] = {0,   29,  52,  70,  87,  101, 116, 130,
                                   144, 158, 172, 187, 206, 228, 255};
    return ramp == COLORS_HARDWARE ? MEASURED[step] : (int)(255 * step + 7) / 14;
}

/* The sum of each channel's error, against the frame in the middle of black. */
static long error_of(const Decoded *decoded, size_t number, const Frame *frame, PictureStyle style,
                     bool with_border) {
    const unsigned width = decoded->width / style.scale, height = decoded->height / style.scale;
    REQUIRE(frame->width <= width && frame->height <= height);
    const unsigned left = width / 2 - frame->width / 2U, top = height / 2 - frame->height / 2U;
    long error = 0;
    for (unsigned row = 0; row < decoded->height; row++)
        for (unsigned column = 0; column < decoded->width; column++) {
            const unsigned x = column / style.scale - left, y = row / style.scale - top;
            const bool inside = x < frame->width && y < frame->height;
            const unsigned steps = inside ? frame_steps_at(frame, x, y) : 0;
            const uint8_t *rgb = decoded_at(decoded, number, column, row);
            for (unsigned k = 0; k < 3 && (inside || with_border); k++)
                error += abs(rgb[k] - level(steps >> (8 - 4 * k) & 15, style.colors));
        }
    return error;
}

typedef struct {
    unsigned colors;
    uint32_t crc;
} Facts;

static Facts facts_of(const Frame *frame) {
    Facts facts = {0};
    bool seen[0x1000] = {0};
    for (unsigned y = 0; y < frame->height; y++)
        for (unsigned x = 0; x < frame->width; x++) {
            const uint16_t steps = frame_steps_at(frame, x, y);
            facts.colors += !seen[steps];
            seen[steps] = true;
            facts.crc =
                libdeflate_crc32(facts.crc, (uint8_t[]){(uint8_t)steps, (uint8_t)(steps >> 8)}, 2);
        }
    return facts;
}

static size_t shown_at(const Decoded *gif, double seconds) {
    size_t number = 0;
    while (number + 1 < gif->count && (seconds -= decoded_delay(gif, number)) > 0) number++;
    return number;
}

/* When a GIF should show each frame, or 0 for one that it leaves out. The caller frees it. */
static double *gif_times(Painting painting) {
    double *seconds = memory_zeroed(painting.count, sizeof *seconds);
    Job job = test_job();
    PaintedReel *painted = painted_reel(painting);
    Cadence *cadence = cadence_new(&painted->reel, 1, &job);
    for (ChosenFrame chosen; cadence_next(cadence, &chosen, &job) && chosen.frame;)
        seconds[chosen.number] = (double)(cadence_centiseconds(cadence, chosen.number) + 1) / 100;
    cadence_free(cadence);
    memory_free(painted);
    return seconds;
}

static void check_png(Span file, const Frame *frame, PictureStyle style, unsigned colors) {
    Decoded png = decode_png(file);
    CHECK(png.width == frame->width * style.scale && png.height == frame->height * style.scale);
    CHECK_EQUAL(error_of(&png, 0, frame, style, true), 0);
    CHECK_EQUAL(png.indexed, colors <= 256);
    decoded_free(&png);
}

/* Holds every output to the reel's own frames. Returns whether the GIF had to lose colours. */
static bool check_outputs(Painting painting, PictureStyle style) {
    Job job = test_job();
    Decoded gif = round_trip(encode_gif, decode_gif, painting, style, &job);
    Decoded apng = round_trip(encode_apng, decode_apng, painting, style, &job);
    Buffer zip = encoded(encode_frames_zip, painting, style, &job);
    Buffer png = encoded(encode_png, painting, style, &job);
    Buffer crc = encoded(encode_crc_in_any_style, painting, style, &job), want_crc = {0};
    REQUIRE(apng.count == painting.count && decode_zip_count(buffer_span(&zip)) == painting.count);

    PaintedReel *painted = painted_reel(painting);
    const Frame *frame = &painted->frame;
    double *times = gif_times(painting);
    bool lossy = false;
    for (uint32_t k = 0; k < painting.count; k++) {
        REQUIRE(painted->reel.next(&painted->reel, NULL, NEED_NOTHING, &job));
        const Facts facts = facts_of(frame);
        buffer_printf(&want_crc, "%u %08x\n", painting.first + k, facts.crc);
        char name[16];
        snprintf(name, sizeof name, "%05u.png", painting.first + k);
        Buffer file = decode_zip_file(buffer_span(&zip), name);
        check_png(buffer_span(&file), frame, style, facts.colors);
        if (k == 0) CHECK(span_equal(buffer_span(&file), buffer_span(&png)));
        buffer_free(&file);

        CHECK_EQUAL(error_of(&apng, k, frame, style, facts.colors != 256), 0);
        CHECK(fabs(decoded_delay(&apng, k) * frames_per_second(painting.pal) - 1) < 1e-4);

        CHECK(times[k] > 0 || !painting.pal);
        if (times[k] == 0) continue;
        const size_t shown = shown_at(&gif, times[k]);
        const long error = error_of(&gif, shown, frame, style, facts.colors < 256);
        CHECK(error <= (facts.colors <= 256 ? 0 : 3 * 12L * gif.width * gif.height));
        lossy |= facts.colors > 256;
    }
    CHECK(span_equal(buffer_span(&crc), buffer_span(&want_crc)));
    CHECK_EQUAL(job_has_warning(&job, "gif-colors"), lossy);
    memory_free(times);
    memory_free(painted);
    decoded_free(&gif);
    decoded_free(&apng);
    Buffer *const buffers[] = {&zip, &png, &crc, &want_crc};
    for (size_t k = 0; k < COUNT_OF(buffers); k++) buffer_free(buffers[k]);
    return lossy;
}

TEST(every_output_shows_the_frames_of_random_reels) {
    unsigned lossy = 0;
    for (unsigned seed = 0; seed < 150; seed++) {
        const PictureStyle style = {seed % 5 ? 1 : 2 + seed % 3, seed % 2};
        lossy += check_outputs(painting_from_seed(seed), style);
    }
    CHECK(lossy > 3);
}

TEST(every_output_shows_full_screens_and_whole_planes) {
    Painting painting = plain_painting(5);
    memcpy(painting.sizes, (PaintedSize[]){{256, 224}, {320, 240}, {256, 224}},
           sizeof painting.sizes);
    check_outputs(painting, PLAIN);
    painting.count = 3;
    painting.values = PIXEL_MARK + 1;
    painting.run = 50;
    memcpy(painting.sizes, (PaintedSize[]){{1024, 256}, {512, 512}, {256, 1024}},
           sizeof painting.sizes);
    check_outputs(painting, PLAIN);
}

TEST(a_gif_is_exact_through_more_colours_than_one_table_holds) {
    Painting painting = plain_painting(60);
    painting.recolors = true;
    CHECK(!check_outputs(painting, PLAIN));
}

TEST(an_apng_is_indexed_while_one_palette_holds_its_colours) {
    Job job = test_job();
    Painting painting = plain_painting(60);
    for (int recolors = 0; recolors < 2; recolors++) {
        painting.recolors = recolors;
        Decoded apng = round_trip(encode_apng, decode_apng, painting, PLAIN, &job);
        CHECK_EQUAL(apng.indexed, !recolors);
        decoded_free(&apng);
    }
}

TEST(a_gif_lasts_as_long_as_its_frames) {
    Job job = test_job();
    for (uint32_t k = 0; k < 80; k++) {
        Painting painting = plain_painting(1 + k / 4);
        painting.pal = k & 1;
        painting.frozen = k & 2;
        Decoded gif = round_trip(encode_gif, decode_gif, painting, PLAIN, &job);
        double total = 0;
        for (size_t image = 0; image < gif.count; image++) {
            CHECK(decoded_delay(&gif, image) >= 0.02);
            total += decoded_delay(&gif, image);
        }
        CHECK(fabs(total - painting.count / (painting.pal ? 50.0 : 60.0)) < 0.007);
        if (painting.frozen) CHECK_EQUAL(gif.count, 1);
        decoded_free(&gif);
    }
}

TEST(the_bytes_do_not_depend_on_the_thread_count) {
    for (unsigned k = 0; k < 12 * COUNT_OF(ENCODERS); k++) {
        Painting painting = painting_from_seed(1000 + k);
        painting.count += 40;
        Job job = test_job();
        job.threads = 1;
        Buffer alone = encoded(ENCODERS[k % COUNT_OF(ENCODERS)], painting, PLAIN, &job);
        job.threads = 2 + k % 19;
        Buffer together = encoded(ENCODERS[k % COUNT_OF(ENCODERS)], painting, PLAIN, &job);
        CHECK(span_equal(buffer_span(&alone), buffer_span(&together)));
        buffer_free(&alone);
        buffer_free(&together);
    }
}

TEST(an_answer_may_reach_its_limit_and_not_pass_it) {
    for (size_t k = 0; k < COUNT_OF(ENCODERS); k++) {
        Job job = test_job();
        Buffer out = encoded(ENCODERS[k], plain_painting(30), PLAIN, &job);
        Limits limits = *job.limits;
        job.limits = &limits;
        limits.answer_bytes = out.size;
        out.size = 0;
        CHECK(try_encoder(ENCODERS[k], plain_painting(30), PLAIN, &out, &job));
        limits.answer_bytes--;
        out.size = 0;
        CHECK(!try_encoder(ENCODERS[k], plain_painting(30), PLAIN, &out, &job));
        CHECK_EQUAL(job.problem.kind, PROBLEM_IMPOSSIBLE);
        CHECK_CONTAINS(job.problem.detail, "fewer frames");
        buffer_free(&out);
    }
}

TEST(an_encoder_stops_soon_after_its_limit) {
    for (size_t k = 0; ENCODERS[k] != encode_png; k++) {
        Job job = test_job();
        Limits limits = *job.limits;
        limits.answer_bytes = 1000;
        job.limits = &limits;
        PaintedReel *painted = painted_reel(plain_painting(3000));
        Buffer out = {0};
        CHECK(!ENCODERS[k](&painted->reel, PLAIN, &out, &job));
        CHECK(painted->played < 300);
        buffer_free(&out);
        memory_free(painted);
    }
}

TEST(an_encoder_stops_at_the_memory_limit) {
    for (size_t k = 0; ENCODERS[k] != encode_png; k++) {
        Job job = test_job();
        job.memory.limit = 3 << 19;
        memory_charge_to(&job.memory);
        Buffer out = {0};
        CHECK(!try_encoder(ENCODERS[k], plain_painting(60000), PLAIN, &out, &job));
        CHECK_CONTAINS(job.problem.detail, "--job-memory");
        buffer_free(&out);
        memory_charge_to(NULL);
    }
}

TEST(an_encoder_stops_with_its_reel_or_at_the_deadline) {
    for (size_t k = 0; ENCODERS[k] != encode_png; k++) {
        Painting painting = plain_painting(100);
        painting.fails_at = 51;
        Job job = test_job();
        job.threads = 4;
        Buffer out = {0};
        CHECK(!try_encoder(ENCODERS[k], painting, PLAIN, &out, &job));
        CHECK_CONTAINS(job.problem.detail, "broke");
        job = test_job();
        job.deadline = 0;
        CHECK(!try_encoder(ENCODERS[k], plain_painting(100), PLAIN, &out, &job));
        CHECK_CONTAINS(job.problem.detail, "seconds");
        buffer_free(&out);
    }
}
