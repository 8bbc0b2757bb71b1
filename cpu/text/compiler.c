#include "cpu/text/compiler.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_WORDS = 32, FILE_NAME_BYTES = 16 };

typedef struct {
    char directory[PATH_MAX - FILE_NAME_BYTES];
    char source[PATH_MAX], library[PATH_MAX], log[PATH_MAX];
} workspace;

typedef struct {
    const char *words[MAX_WORDS];
    int count;
} command;

#define ADD(c, ...) add(c, (const char *[]){__VA_ARGS__, NULL})
static void add(command *c, const char *const *words)
{
    for (; *words; words++)
        c->words[c->count++] = *words;
}

static const char *compiler_name(void)
{
    const char *name = getenv("WEFT_CC");
    return name && *name ? name : "cc";
}

/* It looks where posix_spawnp would. */
bool wf_has_compiler(void)
{
    const char *name = compiler_name(), *folders = getenv("PATH");
    if (strchr(name, '/'))
        return access(name, X_OK) == 0;
    for (folders = folders ? folders : "/bin:/usr/bin";; folders++) {
        char path[PATH_MAX];
        int length = (int)strcspn(folders, ":");
        snprintf(path, sizeof path, "%.*s%s%s", length, folders, length ? "/" : "", name);
        if (access(path, X_OK) == 0)
            return true;
        folders += length;
        if (!*folders)
            return false;
    }
}

/* No -march=native, as unlike machines may share a cache, and no -ffast-math, whose start-up code
 * would flush subnormal numbers in the whole process. */
static command command_for(const wf_code *code)
{
    command c = {0};
    ADD(&c, compiler_name(), "-std=gnu11", "-O3", "-fPIC", "-shared", "-pipe", "-fwrapv",
        "-fsigned-char", "-Werror=vla", "-fno-math-errno", "-fno-trapping-math",
        "-Werror=implicit-function-declaration", "-Werror=int-conversion",
        "-Werror=incompatible-pointer-types");
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        ADD(&c, "-mavx2", "-mfma");
#endif
    if (code->fast_math)
        ADD(&c, "-fassociative-math", "-freciprocal-math", "-ffinite-math-only",
            "-fno-signed-zeros");
    return c;
}

static wf_store_key key_of(command c, const char *text)
{
    struct utsname system = {0};
    uname(&system);
    ADD(&c, system.machine, text);
    return wf_store_key_of(0, c.count, c.words);
}

/* ---- Files */

static weft_status open_workspace(workspace *w)
{
    const char *root = getenv("TMPDIR");
    root = root && *root ? root : "/tmp";
    int length = snprintf(w->directory, sizeof w->directory, "%s%s/weft-XXXXXX",
                          *root == '/' ? "" : "./", root);
    errno = ENAMETOOLONG;
    if (length >= (int)sizeof w->directory || !mkdtemp(w->directory))
        return wf_fail(WEFT_ERROR_FILE, "cannot make a directory in %s to compile in: %m", root);
    snprintf(w->source, sizeof w->source, "%s/text.c", w->directory);
    snprintf(w->library, sizeof w->library, "%s/text.so", w->directory);
    snprintf(w->log, sizeof w->log, "%s/log", w->directory);
    return WEFT_OK;
}

static void close_workspace(const workspace *w)
{
    unlink(w->source);
    unlink(w->library);
    unlink(w->log);
    rmdir(w->directory);
}

static weft_status write_file(const char *path, const void *data, size_t bytes)
{
    wf_new_file file;
    wf_file_begin(&file, path);
    wf_file_write(&file, data, bytes);
    errno = wf_file_end(&file, true, false);
    return errno ? wf_fail(WEFT_ERROR_FILE, "cannot write %s: %m", path) : WEFT_OK;
}

/* The contents and a terminator, for the caller to free; or NULL. */
static char *read_file(const char *path, size_t *bytes)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return NULL;
    struct stat facts;
    char *data = fstat(fileno(file), &facts) == 0 ? calloc((size_t)facts.st_size + 1, 1) : NULL;
    if (data)
        *bytes = fread(data, 1, (size_t)facts.st_size, file);
    fclose(file);
    return data;
}

/* ---- The compiler */

/* This process's, but with the compiler's messages in English, as wf_explain_log reads them. */
static char **environment(void)
{
    static char english[] = "LC_ALL=C";
    size_t count = 0;
    while (environ && environ[count])
        count++;
    char **list = (char **)calloc(count + 2, sizeof *list);
    for (size_t i = 0, kept = 1; list && i < count; i++)
        if (strncmp(environ[i], english, strlen("LC_ALL=")) != 0)
            list[kept++] = environ[i];
    if (list)
        list[0] = english;
    return list;
}

/* Returns 0 or an errno. */
static int spawn(const command *c, const char *log, pid_t *child)
{
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    char **variables = environment();
    if (!variables ||
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0) ||
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log, O_WRONLY | O_CREAT,
                                         S_IRUSR | S_IWUSR) ||
        posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO))
        error = ENOMEM;
    else
        error =
            posix_spawnp(child, c->words[0], &actions, NULL, (char *const *)c->words, variables);
    free((void *)variables);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static weft_status compile(const workspace *w, command c, const char *text, const wf_code *code)
{
    TRY(write_file(w->source, text, strlen(text)));
    ADD(&c, "-o", w->library, w->source, "-lm");
    pid_t child = 0;
    errno = spawn(&c, w->log, &child);
    if (errno == ENOMEM)
        return wf_no_host_memory();
    if (errno)
        return wf_fail(WEFT_ERROR_UNSUPPORTED,
                       "the CPU backend needs a C compiler for your text, and cannot start \"%s\": "
                       "%m. Install one, name one in WEFT_CC, or use an OpenCL device",
                       c.words[0]);
    /* Where the program ignores SIGCHLD this gives no status, so the output is what counts. */
    int outcome = 0;
    while (waitpid(child, &outcome, 0) < 0 && errno == EINTR)
        continue;
    if (outcome == 0 && access(w->library, F_OK) == 0)
        return WEFT_OK;
    size_t bytes = 0;
    char *log = read_file(w->log, &bytes);
    weft_status status =
        bytes > 0 ? wf_explain_log(code, log)
                  : wf_fail(WEFT_ERROR_COMPILE, "\"%s\" failed without a message", c.words[0]);
    free(log);
    return status;
}

static weft_status load(const workspace *w, void **library)
{
    *library = dlopen(w->library, RTLD_NOW | RTLD_LOCAL);
    if (*library)
        return WEFT_OK;
    const char *reason = dlerror();
    return wf_fail(WEFT_ERROR_COMPILE, "cannot load the compiled text: %s%s", reason,
                   strstr(reason, "symbol") ? "" : "; does TMPDIR allow programs to run?");
}

/* A cached library is loaded from a private copy, so that what runs is what was checked. */
static weft_status load_or_compile(weft_context *ctx, const workspace *w, const char *text,
                                   const wf_code *code, void **library)
{
    double start = wf_now();
    command c = command_for(code);
    wf_store_key key = key_of(c, text);
    size_t bytes = 0;
    void *binary = wf_store_read(key, true, &bytes);
    bool loaded =
        binary && write_file(w->library, binary, bytes) == WEFT_OK && load(w, library) == WEFT_OK;
    free(binary);
    if (loaded) {
        ctx->counters.kernels_loaded++;
        wf_record_compilation(ctx, "disk-cache", start);
        return WEFT_OK;
    }
    unlink(w->library);
    TRY(compile(w, c, text, code));
    TRY(load(w, library));
    ctx->counters.kernels_built++;
    binary = read_file(w->library, &bytes);
    if (binary)
        wf_store_write(key, binary, bytes);
    free(binary);
    wf_record_compilation(ctx, "source", start);
    return WEFT_OK;
}

weft_status wf_compile_library(weft_context *ctx, const char *text, const wf_code *code,
                               void **library)
{
    workspace w;
    TRY(open_workspace(&w));
    weft_status status = load_or_compile(ctx, &w, text, code, library);
    close_workspace(&w);
    return status;
}
