#include "server/cli/output_file.h"

#include "server/io.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_standard_output(const struct stat *file) {
    struct stat output;
    return fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == file->st_dev &&
           output.st_ino == file->st_ino;
}

static bool replace(const char *path, mode_t mode, Span bytes) {
    char draft[PATH_MAX];
    snprintf(draft, sizeof draft, "%.*s.scrolld-XXXXXX", (int)(basename(path) - path), path);
    /* Ctrl-C waits until the draft is renamed or removed. */
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    const int file = mkstemp(draft);
    bool replaced = false;
    if (file >= 0) {
        fchmod(file, mode); /* some file systems have no modes */
        replaced = io_close(file, io_write_all(file, bytes)) && rename(draft, path) == 0;
        const int cause = errno;
        if (!replaced) unlink(draft);
        errno = cause;
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    return replaced;
}

bool output_file_write(const char *path, Span bytes) {
    if (strcmp(path, "-") == 0) return io_write_all(STDOUT_FILENO, bytes);
    struct stat old;
    if (stat(path, &old) != 0) {
        const mode_t mask = umask(0);
        umask(mask);
        return replace(path, 0666 & ~mask, bytes);
    }
    if (is_standard_output(&old)) return io_write_all(STDOUT_FILENO, bytes);
    if (!S_ISREG(old.st_mode)) {
        const int file = open(path, O_WRONLY);
        return file >= 0 && io_close(file, io_write_all(file, bytes));
    }
    /* A symbolic link stays one, and a read-only file stays as it is. */
    char target[PATH_MAX];
    return access(path, W_OK) == 0 && realpath(path, target) &&
           replace(target, old.st_mode & 0777, bytes);
}
