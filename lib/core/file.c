#include "lib/core/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NAME_TRIES = 100, MOST_LINKS = 40 };

/* The temporary starts with this much of the target's name, which leaves room for its suffix. */
enum { KEPT_OF_NAME = 64 };

static void note(wf_new_file *file, bool ok)
{
    if (!ok && file->error == 0)
        file->error = errno;
}

static int directory_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

static bool same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* The N of a path that means /proc/self/fd/N, as /dev/fd/1 does; else -1. */
static int descriptor_named(const char *path)
{
    char directory[PATH_MAX + 1];
    int length = directory_length(path);
    struct stat given, own;
    snprintf(directory, sizeof directory, "%.*s.", length, path);
    bool names_one =
        stat(directory, &given) == 0 && stat("/proc/self/fd", &own) == 0 && same_file(&given, &own);
    return names_one ? (int)strtol(path + length, NULL, 10) : -1;
}

/* Follows links, also to a file that is not there yet, but not past one of this process's
 * descriptors. Sets errno if it fails. */
static bool find_target(const char *path, char target[PATH_MAX], int *descriptor)
{
    char link[PATH_MAX];
    for (int links = 0, kept = 0; links <= MOST_LINKS; links++) {
        if (snprintf(target + kept, (size_t)(PATH_MAX - kept), "%s", path) >= PATH_MAX - kept) {
            errno = ENAMETOOLONG;
            return false;
        }
        ssize_t length = readlink(target, link, sizeof link - 1);
        *descriptor = length < 0 ? -1 : descriptor_named(target);
        if (length < 0 || *descriptor >= 0)
            return true;
        link[length] = '\0';
        path = link;
        kept = link[0] == '/' ? 0 : directory_length(target);
    }
    errno = ELOOP;
    return false;
}

static void create_temporary(wf_new_file *file, mode_t mode)
{
    static atomic_uint serial;
    int kept = directory_length(file->target) + KEPT_OF_NAME;
    for (int i = 0; i < NAME_TRIES; i++) {
        snprintf(file->temporary, sizeof file->temporary, "%.*s.%ld-%u.tmp", kept, file->target,
                 (long)getpid(), serial++);
        file->descriptor = open(file->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (file->descriptor >= 0 || errno != EEXIST)
            break;
    }
}

static void open_regular(wf_new_file *file, const char *path, bool exists)
{
    int descriptor = -1;
    if (!find_target(path, file->target, &descriptor))
        return;
    if (descriptor >= 0) /* Whoever opened it chose the place, and may write more afterwards. */
        file->descriptor = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    else if (!exists)
        create_temporary(file, DEFFILEMODE);
    else if (access(path, W_OK) == 0) /* It is private until it takes the old permissions. */
        create_temporary(file, S_IRUSR | S_IWUSR);
}

void wf_file_begin(wf_new_file *file, const char *path)
{
    struct stat old;
    bool exists = stat(path, &old) == 0;
    file->descriptor = -1;
    file->error = 0;
    file->temporary[0] = '\0';
    if (exists && !S_ISREG(old.st_mode))
        file->descriptor = open(path, O_WRONLY | O_CLOEXEC);
    else
        open_regular(file, path, exists);
    note(file, file->descriptor >= 0);
}

/* Only root can give a file away. Where even the group cannot be kept, the one that the new file
 * has gets no more than others do. */
static void inherit_access(const wf_new_file *file)
{
    struct stat old;
    if (stat(file->target, &old) != 0)
        return;
    mode_t mode = old.st_mode & ACCESSPERMS;
    if (fchown(file->descriptor, old.st_uid, old.st_gid) != 0 &&
        fchown(file->descriptor, (uid_t)-1, old.st_gid) != 0)
        mode &= (mode_t)~S_IRWXG | (mode & S_IRWXO) << 3;
    fchmod(file->descriptor, mode);
}

void wf_file_write(wf_new_file *file, const void *data, size_t bytes)
{
    for (size_t done = 0; done < bytes && file->error == 0;) {
        ssize_t written = write(file->descriptor, (const char *)data + done, bytes - done);
        note(file, written >= 0 || errno == EINTR);
        done += written > 0 ? (size_t)written : 0;
    }
}

int wf_file_end(wf_new_file *file, bool keep, bool durable)
{
    if (file->descriptor < 0)
        return file->error;
    bool replaces = file->temporary[0] != '\0';
    if (keep && replaces)
        inherit_access(file);
    if (keep && durable && replaces)
        note(file, fsync(file->descriptor) == 0 || errno == EINVAL);
    note(file, close(file->descriptor) == 0);
    if (replaces && keep && file->error == 0)
        note(file, rename(file->temporary, file->target) == 0);
    if (replaces && (!keep || file->error != 0))
        unlink(file->temporary);
    return file->error;
}

void wf_make_parents(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
}
