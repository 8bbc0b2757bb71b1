/* The files that a source includes: the user's, and CUDA's own headers, which are embedded. */
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lib/launch/tokens.h"

extern const char *const wf_cuda_headers[];

wf_stamp wf_stamp_of(const char *path)
{
    struct stat facts;
    if (stat(path, &facts) != 0 || S_ISDIR(facts.st_mode))
        return (wf_stamp){0};
    return (wf_stamp){(int64_t)facts.st_dev, (int64_t)facts.st_ino,
                      S_ISREG(facts.st_mode) ? facts.st_size : -1,
                      facts.st_ctim.tv_sec * 1000000000 + facts.st_ctim.tv_nsec};
}

/* As a compiler's first phase: CRLF and a lone CR end a line, and blanks do not part a backslash
 * from the end of its line. */
static const char *with_plain_lines(reader *r, const char *text)
{
    char *plain = wf_read_memory(r, strlen(text) + 1);
    for (char *out = plain; *text; text++) {
        *out++ = (char)(*text == '\r' ? '\n' : *text);
        size_t blanks = *text == '\\' ? strspn(text + 1, " \t") : 0;
        if (blanks > 0 && strchr("\r\n", text[blanks + 1]))
            text += blanks;
        else if (text[0] == '\r' && text[1] == '\n')
            text++;
    }
    return plain;
}

static source_file *add_file(reader *r, const char *name, const char *text)
{
    source_file *file = NEW(r, source_file);
    *file = (source_file){r->files, name, text, .origin = 0};
    return r->files = file;
}

static const char *fault_in_reading(reader *r, source_file *file)
{
    int64_t bytes = file->stamp.bytes;
    if (bytes < 0 || bytes > WEFT_MAX_SOURCE_BYTES)
        return bytes < 0 ? "it is not a plain file"
                         : wf_read_text(r, "it is longer than %d bytes", WEFT_MAX_SOURCE_BYTES);
    char *text = wf_read_memory(r, (size_t)bytes + 1);
    int descriptor = open(file->name, O_RDONLY | O_CLOEXEC);
    ssize_t got = descriptor < 0 ? -1 : read(descriptor, text, (size_t)bytes);
    const char *fault = got < 0       ? strerror(errno)
                        : got < bytes ? "it changed while it was read"
                                      : NULL;
    if (descriptor >= 0)
        close(descriptor);
    file->text = with_plain_lines(r, text);
    return fault || strlen(text) == (size_t)bytes ? fault : "it holds zero bytes: save it as UTF-8";
}

/* NULL if there is no such file. One that has been read is known again under any path. */
static source_file *open_file(reader *r, const char *path, const token *directive)
{
    wf_stamp stamp = wf_stamp_of(path);
    if (!stamp.inode)
        return NULL;
    for (source_file *known = r->files; known; known = known->next)
        if (known->stamp.inode == stamp.inode && known->stamp.device == stamp.device)
            return known;
    source_file *file = add_file(r, path, NULL);
    file->stamp = stamp;
    const char *fault = fault_in_reading(r, file);
    if (fault && directive)
        wf_reject(r, directive, "cannot read %s: %s", path, fault);
    if (fault)
        wf_abandon(r, wf_fail(WEFT_ERROR_FILE, "cannot read %s: %s", path, fault));
    return file;
}

source_file *wf_main_file(reader *r, const char *source)
{
    const char *path = r->options->path;
    source_file *file = source ? add_file(r, path ? path : "source", with_plain_lines(r, source))
                               : open_file(r, path, NULL);
    if (!file)
        wf_abandon(r, wf_fail(WEFT_ERROR_FILE, "cannot read %s: there is no such file", path));
    return file;
}

/* <cfloat> and <cuda/std/cfloat> are <float.h>. */
static source_file *built_in_header(reader *r, const char *header)
{
    const char *base =
        strncmp(header, "cuda/std/", strlen("cuda/std/")) == 0 ? strrchr(header, '/') + 1 : header;
    base += base[0] == 'c' && !strchr(base, '.');
    const char *path =
        wf_read_text(r, "lib/launch/headers/%.*s.cuh", (int)strcspn(base, "."), base);
    for (source_file *known = r->files; known; known = known->next)
        if (known->is_built_in && strcmp(known->name, path) == 0)
            return known;
    for (const char *const *entry = wf_cuda_headers; *entry; entry += 2)
        if (strcmp(*entry, path) == 0) {
            source_file *file = add_file(r, path, entry[1]);
            file->is_built_in = true;
            return file;
        }
    return NULL;
}

/* What a kernel can use of these is built in, and the rest serves the host's code. */
static bool is_of_the_toolkit(const char *header)
{
    static const char *const prefixes[] = {
        "cuda/",    "cooperative_groups", "cub/",   "thrust/", "cublas",  "curand", "cufft",
        "cusparse", "cusolver",           "nvtx3/", "sm_",     "cudaEGL", "cudaGL"};
    for (int i = 0; i < WF_COUNT(prefixes); i++)
        if (strncmp(header, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return wf_is_one_of(
        header,
        "cuda.h cuda_runtime.h cuda_runtime_api.h cuda_fp16.h cuda_bf16.h cuda_profiler_api.h "
        "cuComplex.h device_launch_parameters.h device_functions.h driver_types.h "
        "builtin_types.h vector_types.h vector_functions.h math_constants.h mma.h "
        "math_functions.h assert.h float.h limits.h math.h stddef.h stdint.h stdio.h "
        "stdlib.h string.h time.h unistd.h sys/time.h omp.h mpi.h");
}

static source_file *search(reader *r, const token *directive, const char *header, bool is_quoted)
{
    if (header[0] == '/')
        return open_file(r, header, directive);
    const char *own = directive->file->name;
    const char *slash = strrchr(own, '/');
    source_file *file = NULL;
    if (is_quoted && (directive->file->stamp.inode || r->options->path))
        file =
            open_file(r, wf_read_text(r, "%.*s%s", slash ? (int)(slash + 1 - own) : 0, own, header),
                      directive);
    bool is_ours = wf_is_one_of(header, "cuda.h cuda_runtime.h cuda_fp16.h cuda_bf16.h") ||
                   strncmp(header, "cooperative_groups", strlen("cooperative_groups")) == 0;
    for (int i = 0; !file && !is_ours && i < r->options->include_dir_count; i++)
        file =
            open_file(r, wf_read_text(r, "%s/%s", r->options->include_dirs[i], header), directive);
    return file;
}

source_file *wf_find_header(reader *r, const token *directive, const char *header, bool is_quoted,
                            bool *exists)
{
    bool is_cuda = r->options->language == WEFT_LANGUAGE_CUDA;
    source_file *file =
        directive->file->is_built_in ? NULL : search(r, directive, header, is_quoted);
    file = file || !is_cuda ? file : built_in_header(r, header);
    *exists = file || is_of_the_toolkit(header) ||
              (!r->options->path && strncmp(header, "cuda", strlen("cuda")) == 0);
    return file;
}
