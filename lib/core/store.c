#include "lib/core/store.h"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lib/core/cache.h"
#include "lib/core/file.h"

enum { FORMAT = 2, NAME_DIGITS = 16 };
enum { DEFAULT_BYTE_LIMIT = 1 << 30, FILE_LIMIT = 10000 };

/* A file is named by the key's first half, and holds this header and then the data. */
typedef struct {
    wf_store_key key;
    uint64_t bytes, checksum;
} header;

wf_store_key wf_store_key_of(uint64_t options, int count, const char *const *parts)
{
    wf_store_key key = {{FORMAT, ~options}};
    for (int i = 0; i < count; i++)
        for (int half = 0; half < 2; half++)
            key.halves[half] = wf_hash(key.halves[half], parts[i], strlen(parts[i]));
    return key;
}

static const char *setting(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static bool path_of(wf_store_key key, char path[PATH_MAX])
{
    const char *root = getenv("WEFT_CACHE_DIR");
    const char *below = "";
    if (!root && (root = setting("XDG_CACHE_HOME")))
        below = "/weft";
    if (!root && (root = setting("HOME")))
        below = "/.cache/weft";
    return root && *root &&
           snprintf(path, PATH_MAX, "%s%s/%016" PRIx64 ".bin", root, below, key.halves[0]) <
               PATH_MAX;
}

bool wf_store_in_use(void)
{
    char path[PATH_MAX];
    return path_of((wf_store_key){0}, path);
}

static void *read_data(FILE *file, wf_store_key key, bool only_own, size_t *bytes)
{
    header h;
    struct stat facts;
    if (fstat(fileno(file), &facts) != 0 || (only_own && facts.st_uid != geteuid()) ||
        fread(&h, sizeof h, 1, file) != 1 || memcmp(&h.key, &key, sizeof key) != 0 ||
        h.bytes == 0 || h.bytes != (uint64_t)facts.st_size - sizeof h)
        return NULL;
    *bytes = h.bytes;
    void *data = malloc(*bytes);
    if (data && fread(data, *bytes, 1, file) == 1 && wf_hash(0, data, *bytes) == h.checksum)
        return data;
    free(data);
    return NULL;
}

void *wf_store_read(wf_store_key key, bool only_own, size_t *bytes)
{
    char path[PATH_MAX];
    FILE *file = path_of(key, path) ? fopen(path, "rbe") : NULL;
    if (!file)
        return NULL;
    void *data = read_data(file, key, only_own, bytes);
    if (data)
        futimens(fileno(file), NULL); /* the time of its last use */
    fclose(file);
    return data;
}

/* The directories are private, as the files hold code that will run. */
void wf_write_private(char *path, const void *head, size_t head_bytes, const void *data,
                      size_t bytes)
{
    wf_make_parents(path);
    wf_new_file file;
    wf_file_begin(&file, path);
    wf_file_write(&file, head, head_bytes);
    wf_file_write(&file, data, bytes);
    wf_file_end(&file, true, false);
}

/* ---- The bound
 *
 * Processes prune without a lock. Removing a file harms no reader that has it open, and makes any
 * other compile again; and those that prune at once choose the same files. */

typedef struct {
    struct timespec used;
    int64_t bytes;
    char name[64];
} entry;

/* $WEFT_CACHE_LIMIT: bytes, or with K, M or G behind the number as many times 2^10, 2^20 or 2^30.
 */
static int64_t byte_limit(void)
{
    static const char units[] = "KMG";
    const char *text = setting("WEFT_CACHE_LIMIT");
    char *end = NULL;
    int64_t limit = text ? strtoll(text, &end, 10) : -1;
    if (limit < 0 || end == text)
        return DEFAULT_BYTE_LIMIT;
    if (!*end)
        return limit;
    const char *unit = strchr(units, *end & ~('a' - 'A'));
    if (!unit || !*unit || __builtin_mul_overflow(limit, 1 << 10 * (unit + 1 - units), &limit))
        return DEFAULT_BYTE_LIMIT;
    return limit;
}

/* A cache file, or the temporary of one whose writer was killed. The rest may be the user's. */
static bool is_ours(const char *name)
{
    if (strspn(name, "0123456789abcdef") != NAME_DIGITS)
        return false;
    return fnmatch(".bin", name + NAME_DIGITS, 0) == 0 ||
           fnmatch(".bin.*.tmp", name + NAME_DIGITS, 0) == 0;
}

/* Returns how many there are. The caller frees the list. */
static size_t list_entries(DIR *directory, entry **list)
{
    size_t count = 0, capacity = 0;
    for (const struct dirent *d; (d = readdir(directory));) {
        struct stat facts;
        if (!is_ours(d->d_name) || strlen(d->d_name) >= sizeof(*list)->name ||
            fstatat(dirfd(directory), d->d_name, &facts, AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        if (count == capacity) {
            capacity = 2 * capacity + 256;
            entry *longer = realloc(*list, capacity * sizeof *longer);
            if (!longer)
                return 0;
            *list = longer;
        }
        entry *e = &(*list)[count++];
        *e = (entry){.used = facts.st_mtim, .bytes = facts.st_size};
        memcpy(e->name, d->d_name, strlen(d->d_name));
    }
    return count;
}

static int latest_first(const void *first, const void *second)
{
    const entry *a = first, *b = second;
    int64_t lead = b->used.tv_sec - a->used.tv_sec;
    lead = lead ? lead : b->used.tv_nsec - a->used.tv_nsec;
    return lead ? (lead > 0) - (lead < 0) : strcmp(a->name, b->name);
}

static void prune(const char *path, int64_t limit)
{
    DIR *directory = opendir(path);
    if (!directory)
        return;
    entry *list = NULL;
    size_t count = list_entries(directory, &list);
    if (count > 0)
        qsort(list, count, sizeof *list, latest_first);
    for (size_t i = 0; i < count; i++) {
        limit -= list[i].bytes;
        if (limit < 0 || i >= FILE_LIMIT)
            unlinkat(dirfd(directory), list[i].name, 0);
    }
    free(list);
    closedir(directory);
}

void wf_store_write(wf_store_key key, const void *data, size_t bytes)
{
    header h = {key, bytes, wf_hash(0, data, bytes)};
    char path[PATH_MAX];
    int64_t limit = byte_limit();
    if (!path_of(key, path))
        return;
    if ((int64_t)(sizeof h + bytes) <= limit)
        wf_write_private(path, &h, sizeof h, data, bytes);
    prune(dirname(path), limit);
}
