#include "lib/core/store.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lib/core/cache.h"
#include "lib/core/file.h"

enum { FORMAT = 2 };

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

void wf_store_write(wf_store_key key, const void *data, size_t bytes)
{
    header h = {key, bytes, wf_hash(0, data, bytes)};
    char path[PATH_MAX];
    if (path_of(key, path))
        wf_write_private(path, &h, sizeof h, data, bytes);
}
