#include "server/io.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

bool io_read_all(int descriptor, size_t limit, Buffer *out) {
    enum { PIPE_BYTES = 1 << 16 };
    struct stat status;
    if (fstat(descriptor, &status) != 0) return false;
    size_t expected = S_ISREG(status.st_mode) ? (size_t)status.st_size : PIPE_BYTES;
    if (!S_ISREG(status.st_mode) && expected > limit) expected = limit;
    for (const size_t start = out->size; expected <= limit && out->size - start <= limit;
         expected = 0) {
        /* The extra byte finds the end of the file without growing the buffer. */
        uint8_t *room = buffer_reserve(out, expected + 1);
        const ssize_t got = TEMP_FAILURE_RETRY(read(descriptor, room, out->capacity - out->size));
        if (got <= 0) return got == 0;
        out->size += (size_t)got;
    }
    errno = EFBIG;
    return false;
}

bool io_read_path(const char *path, size_t limit, Buffer *out) {
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    return file >= 0 && io_close(file, io_read_all(file, limit, out));
}

bool io_write_all(int descriptor, Span bytes) {
    for (size_t done = 0; done < bytes.size;) {
        const ssize_t put =
            TEMP_FAILURE_RETRY(write(descriptor, bytes.data + done, bytes.size - done));
        if (put < 0) return false;
        done += (size_t)put;
    }
    return true;
}

bool io_close(int descriptor, bool worked) {
    const int cause = errno;
    const bool closed = close(descriptor) == 0;
    if (!worked) errno = cause;
    return worked && closed;
}

int complain(int status, const char *format, ...) {
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (char *letter = line; *letter; letter++)
        if (iscntrl((unsigned char)*letter)) *letter = '?';
    fprintf(stderr, "scrolld: %s\n", line);
    return status;
}
