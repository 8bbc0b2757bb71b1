/* libFuzzer's entry to each parser; $FUZZ_TARGET names one, and tools/fuzz runs them all. Any input
 * may be refused, but none may crash, leak, hang, or fail without a message. */
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <weft.h>

#include "lib/core/store.h"
#include "lib/launch/program.h"
#include "lib/nd/syntax.h"
#include "lib/tuning/tuning.h"

static weft_context *ctx;
static char path[4096];

static void write_file(const char *name, const void *data, size_t bytes)
{
    FILE *file = fopen(name, "wb");
    if (!file || fwrite(data, 1, bytes, file) != bytes || fclose(file) != 0)
        abort();
}

static weft_status array_file(const char *data, size_t bytes)
{
    weft_array a = {0};
    write_file(path, data, bytes);
    weft_status status = weft_load(ctx, path, &a);
    return status != WEFT_OK ? status : weft_free(ctx, a);
}

static weft_status matrix_file(const char *data, size_t bytes)
{
    weft_sparse a = {0};
    array_file(data, bytes);
    weft_status status = weft_sparse_load(ctx, path, &a, NULL);
    return status != WEFT_OK ? status : weft_sparse_free(ctx, a);
}

/* The first byte gives the count of operands, and the next four their ranks. */
static weft_status subscripts(const char *data, size_t bytes)
{
    static float values[1 << 7];
    weft_array operands[4];
    char text[4096];
    if (bytes < 5)
        return WEFT_OK;
    for (int i = 0; i < 4; i++)
        operands[i] =
            weft_host(values, WEFT_F32, (weft_shape){data[1 + i] & 7, {2, 2, 2, 1, 2, 2, 2}});
    return weft_einsum_path(ctx, data + 5, 1 + (data[0] & 3), operands, text, sizeof text, NULL);
}

static weft_status nd_kernel_text(const char *data, size_t bytes)
{
    static nd_kernel kernel;
    (void)bytes;
    memset(&kernel, 0, sizeof kernel);
    weft_status status = wf_nd_parse(data, &kernel);
    wf_nd_forget(&kernel);
    return status;
}

static weft_status kernel_source(const char *data, size_t bytes)
{
    static wf_program program;
    memset(&program, 0, sizeof program);
    weft_launch_options options = {.language = bytes > 0 && data[0] == ' '};
    weft_status status =
        wf_translate(data, "k", (wf_target){true, "cl_khr_fp64 cl_khr_fp16"}, &options, &program);
    wf_program_free(&program);
    return status;
}

/* A file that is sound must still be so once it has been rewritten. */
static weft_status tuning_file(const char *data, size_t bytes)
{
    wf_tuning_file file = {.text = (char *)data};
    wf_tuning before, after;
    (void)bytes;
    snprintf(file.path, sizeof file.path, "%s", path);
    if (!wf_parse_tuning(&file, "card", &before))
        return WEFT_OK;
    setenv("WEFT_TUNING_FILE", path, 1);
    if (!wf_save_tuning(&file, "card", "scan_tiles", &before) || !wf_load_tuning(&file) ||
        !wf_parse_tuning(&file, "card", &after) || memcmp(&before, &after, sizeof before) != 0)
        abort();
    free(file.text);
    return WEFT_OK;
}

/* The input damages a sound entry, which must then be whole or a miss. */
static weft_status cache_file(const char *data, size_t bytes)
{
    static const char binary[] = "what a driver compiled";
    wf_store_key key = wf_store_key_of(0, 0, NULL);
    char pattern[sizeof path];
    char contents[256] = {0};
    glob_t found;
    wf_store_write(key, binary, sizeof binary);
    snprintf(pattern, sizeof pattern, "%s/*.bin", getenv("WEFT_CACHE_DIR"));
    FILE *file = glob(pattern, 0, NULL, &found) == 0 ? fopen(found.gl_pathv[0], "rb") : NULL;
    if (!file || fread(contents, 1, sizeof contents, file) == 0 || fclose(file) != 0)
        abort();
    bytes = bytes < sizeof contents ? bytes : sizeof contents;
    for (size_t i = 0; i < bytes; i++)
        contents[i] = (char)(contents[i] ^ data[i]);
    write_file(found.gl_pathv[0], contents, bytes);
    globfree(&found);
    void *read = wf_store_read(key, true, &bytes);
    if (read && (bytes != sizeof binary || memcmp(read, binary, bytes) != 0))
        abort();
    free(read);
    return WEFT_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes)
{
    static const struct {
        const char *name;
        weft_status (*run)(const char *data, size_t bytes);
    } targets[] = {{"npy", array_file},    {"mtx", matrix_file},      {"subscripts", subscripts},
                   {"nd", nd_kernel_text}, {"source", kernel_source}, {"tuning", tuning_file},
                   {"cache", cache_file}};
    if (!ctx && (weft_open("cpu", &ctx) || weft_set(ctx, WEFT_MEMORY_LIMIT, 1 << 22) ||
                 weft_set(ctx, WEFT_THREADS, 1)))
        abort();
    snprintf(path, sizeof path, "%s/input", getenv("WEFT_CACHE_DIR"));
    const char *wanted = getenv("FUZZ_TARGET");
    int target = 0;
    while (target < WF_COUNT(targets) && (!wanted || strcmp(targets[target].name, wanted) != 0))
        target++;
    char *text = calloc(bytes + 1, 1);
    if (!text || target == WF_COUNT(targets))
        abort();
    wf_set_error("\a");
    if (targets[target].run(memcpy(text, data, bytes), bytes) != WEFT_OK &&
        strstr(weft_last_error(), ": \a") == strchr(weft_last_error(), ':'))
        abort();
    free(text);
    return 0;
}
