#include "renderer/encode/zip.h"

#include "tests/renderer/encode/support/decode.h"
#include "tests/support/test.h"

TEST(an_archive_gives_back_its_files) {
    static const uint8_t zeros[5000];
    const char *const names[] = {"res/zeros.bin", "empty", "src/short.c"};
    const Span files[] = {{zeros, sizeof zeros}, {0}, span_of_text("x")};
    for (int deflate = 0; deflate < 2; deflate++) {
        Buffer out = {0};
        Zip zip = {.out = &out};
        for (size_t k = 0; k < 3; k++) zip_add(&zip, names[k], files[k], deflate);
        zip_finish(&zip);
        CHECK_EQUAL(out.size < sizeof zeros, deflate);
        CHECK_EQUAL(decode_zip_count(buffer_span(&out)), 3);
        for (size_t k = 0; k < 3; k++) {
            Buffer file = decode_zip_file(buffer_span(&out), names[k]);
            CHECK(span_equal(buffer_span(&file), files[k]));
            buffer_free(&file);
        }
        buffer_free(&out);
    }
}
