#include "tests/fuzz/png_checksums.h"

#include <endian.h>
#include <libdeflate.h>
#include <string.h>

enum { SIGNATURE = 8, CHUNK_FRAME = 12 };

size_t png_mend_checksums(uint8_t *file, size_t size) {
    for (size_t at = SIGNATURE; at + CHUNK_FRAME <= size;) {
        uint8_t *chunk = file + at;
        uint32_t length = 0;
        memcpy(&length, chunk, sizeof length);
        length = be32toh(length);
        if (length > size - at - CHUNK_FRAME) break;
        const uint32_t checksum = htobe32(libdeflate_crc32(0, chunk + 4, length + 4));
        memcpy(chunk + 8 + length, &checksum, sizeof checksum);
        at += CHUNK_FRAME + length;
        if (memcmp(chunk + 4, "IEND", 4) == 0) return at;
    }
    return size;
}
