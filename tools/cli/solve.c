/* weft solve: a sparse system from files. */
#include <getopt.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/cli/commands.h"
#include "tools/cli/strategy.h"

enum { EXIT_USAGE = 2, EXIT_UNSOLVED = 3, GO_ON = -1 };

static const char usage[] =
    "Usage: weft solve [OPTION]... A.mtx [b]\n"
    "\n"
    "Solves A x = b. A is a Matrix Market file, and b a vector: .npy, Matrix Market, or one\n"
    "number a line. Either may be compressed with gzip. Without b it takes A times a vector of\n"
    "ones. Without -m and -M it chooses them, and goes on to stronger ones if those fail.\n"
    "  -o, --output FILE          where x goes: a .npy, .mtx or .mtx.gz file (default: x.npy)\n"
    "  -m, --method NAME          cg, minres, bicgstab, gmres or fgmres\n"
    "  -M, --preconditioner NAME  none, jacobi, block-jacobi, amg, ilu, ic or lu (with -m\n"
    "                             alone: jacobi)\n"
    "  -t, --tolerance T          for |b - A x| / |b| (default: 1e-8, or 1e-5 without fp64)\n"
    "  -n, --max-iterations N     in all (default: from 1000 to ten times the rows, for each)\n"
    "      --restart N            iterations between restarts of gmres (default: 30)\n"
    "      --block N              rows in a block of block-jacobi (default: 8), or unknowns\n"
    "                             at a node for amg (default: 1)\n"
    "  -d, --device NAME          as for weft check\n"
    "  -q, --quiet                show no progress\n"
    "\n"
    "Exit status: 0 solved, 1 an error, 2 wrong usage, 3 not converged. The best x found is then\n"
    "written only if that replaces no file.\n";

typedef struct {
    command_line line;
    const char *output;
    bool as_market;
    char standard_output[32]; /* what `output` becomes where it means that */
    weft_krylov_options options;
    weft_context *ctx;
    weft_sparse a;
    weft_array b, x;
} job;

/* ---- The command line */

static bool read_name(const char *text, const char *const *names, int32_t *choice)
{
    for (*choice = 0; names[*choice]; ++*choice)
        if (strcasecmp(text, names[*choice]) == 0)
            return true;
    return false;
}

static bool read_number(const char *text, double most, bool whole, double *value)
{
    char *end = NULL;
    *value = strtod(text, &end);
    return !*end && *value > 0 && *value <= most && (!whole || *value == floor(*value));
}

static bool read_option(job *j, int letter, const char *text)
{
    weft_krylov_options *o = &j->options;
    double count = 0;
    if (letter == 'm' || letter == 'M')
        return letter == 'm' ? read_name(text, method_names, &o->method)
                             : read_name(text, preconditioner_names, &o->preconditioner);
    if (letter == 't')
        return read_number(text, 1, false, &o->tolerance);
    if (strchr("nrb", letter) && !read_number(text, INT32_MAX, true, &count))
        return false;
    o->max_iterations = letter == 'n' ? (int64_t)count : o->max_iterations;
    o->restart = letter == 'r' ? (int32_t)count : o->restart;
    o->block_rows = letter == 'b' ? (int32_t)count : o->block_rows;
    j->output = letter == 'o' ? text : j->output;
    j->line.device = letter == 'd' ? text : j->line.device;
    j->line.quiet |= letter == 'q';
    return true;
}

/* Returns an exit status, or GO_ON. */
static int read_command_line(job *j, int argc, char **argv)
{
    static const struct option options[] = {{"output", required_argument, NULL, 'o'},
                                            {"method", required_argument, NULL, 'm'},
                                            {"preconditioner", required_argument, NULL, 'M'},
                                            {"tolerance", required_argument, NULL, 't'},
                                            {"max-iterations", required_argument, NULL, 'n'},
                                            {"restart", required_argument, NULL, 'r'},
                                            {"block", required_argument, NULL, 'b'},
                                            {"device", required_argument, NULL, 'd'},
                                            {"quiet", no_argument, NULL, 'q'},
                                            {"help", no_argument, NULL, 'h'},
                                            {NULL, 0, NULL, 0}};
    bool sound = true;
    for (int letter;
         sound && (letter = getopt_long(argc, argv, "o:m:M:t:n:d:qh", options, NULL)) != -1;) {
        if (letter == 'h')
            return fputs(usage, stdout) < 0;
        sound = letter != '?' && read_option(j, letter, optarg);
        for (const struct option *o = options; !sound && o->name; o++)
            if (o->val == letter)
                fprintf(stderr, "weft solve: --%s does not take \"%s\"\n", o->name, optarg);
    }
    j->line.words = argv + optind + 1;
    j->line.word_count = argc - optind - 1;
    if (sound && j->line.word_count >= 1 && j->line.word_count <= 2)
        return GO_ON;
    fputs(usage, stderr);
    return EXIT_USAGE;
}

/* ---- The output */

static bool ends_in(const char *name, const char *ending)
{
    size_t length = strlen(name);
    return length >= strlen(ending) && strcasecmp(name + length - strlen(ending), ending) == 0;
}

static bool is_at(const struct stat *file, const char *path)
{
    struct stat other;
    return stat(path, &other) == 0 && file->st_dev == other.st_dev && file->st_ino == other.st_ino;
}

/* A name without an ending, such as that of a pipe, gets .npy. */
static bool choose_format(job *j)
{
    const char *slash = strrchr(j->output, '/');
    j->as_market = ends_in(j->output, ".mtx") || ends_in(j->output, ".mtx.gz");
    if (j->as_market || ends_in(j->output, ".npy") || !strchr(slash ? slash : j->output, '.'))
        return true;
    fprintf(stderr,
            "weft solve: %s names no format that x is written in: end it in .npy, or for text in "
            ".mtx or .mtx.gz\n",
            j->output);
    return false;
}

static bool spares_inputs(const job *j)
{
    struct stat output;
    bool is_file = stat(j->output, &output) == 0 && S_ISREG(output.st_mode);
    for (int i = 0; is_file && i < j->line.word_count; i++)
        if (is_at(&output, j->line.words[i])) {
            fprintf(stderr, "weft solve: x would overwrite the input %s: choose another --output\n",
                    j->line.words[i]);
            return false;
        }
    return true;
}

/* Where x goes to the standard output, the messages go to the standard error. */
static void keep_messages_out_of_x(job *j)
{
    struct stat output;
    if (fstat(STDOUT_FILENO, &output) != 0 || S_ISCHR(output.st_mode) || !is_at(&output, j->output))
        return;
    snprintf(j->standard_output, sizeof j->standard_output, "/dev/fd/%d", dup(STDOUT_FILENO));
    j->output = j->standard_output;
    dup2(STDERR_FILENO, STDOUT_FILENO);
}

static bool would_replace_a_file(const job *j)
{
    struct stat output;
    return !j->standard_output[0] && stat(j->output, &output) == 0 && S_ISREG(output.st_mode);
}

/* ---- The system */

static bool ok(weft_status status)
{
    fflush(stdout);
    if (status != WEFT_OK)
        fprintf(stderr, "%s\n", weft_last_error());
    return status == WEFT_OK;
}

static bool is_complex(int dtype)
{
    return dtype == WEFT_C64 || dtype == WEFT_C128;
}

static bool load_matrix(job *j, bool has_fp64)
{
    const char *path = j->line.words[0];
    weft_sparse_options options = {.dtype = has_fp64 ? 0 : WEFT_F32};
    weft_status status = weft_sparse_load(j->ctx, path, &j->a, &options);
    if (status == WEFT_ERROR_ARGUMENT && !has_fp64)
        status = weft_sparse_load(j->ctx, path, &j->a, &(weft_sparse_options){.dtype = WEFT_C64});
    if (!ok(status))
        return false;
    printf("A: %" PRId64 "x%" PRId64 " %s, %" PRId64 " entries\n", j->a.rows, j->a.columns,
           weft_dtype_name(j->a.dtype), j->a.entries);
    if (j->a.rows != j->a.columns)
        fprintf(stderr, "weft solve: %s is not square\n", path);
    return j->a.rows == j->a.columns;
}

static bool load_vectors(job *j, bool has_fp64)
{
    weft_shape shape = WEFT_SHAPE(j->a.rows);
    weft_array given = weft_int(1);
    if (j->line.word_count == 2 && !ok(weft_load(j->ctx, j->line.words[1], &given)))
        return false;
    bool is_vector =
        given.rank == 1 || (given.rank == 2 && (given.shape[0] == 1 || given.shape[1] == 1));
    if (j->line.word_count == 2 && (!is_vector || weft_size(given) != j->a.rows)) {
        fprintf(stderr,
                "weft solve: %s has %" PRId64 " elements in %d axes: b must be one row or "
                "column of %" PRId64 "\n",
                j->line.words[1], weft_size(given), given.rank, j->a.rows);
        return false;
    }
    weft_dtype dtype = !is_complex(given.dtype) ? j->a.dtype : has_fp64 ? WEFT_C128 : WEFT_C64;
    if (!ok(weft_alloc(j->ctx, dtype, shape, &j->b)) ||
        !ok(weft_alloc(j->ctx, dtype, shape, &j->x)))
        return false;
    if (j->line.word_count == 2)
        return ok(weft_copy(j->ctx, weft_reshape(given, shape), j->b));
    printf("b: A times a vector of ones\n");
    return ok(weft_sparse_multiply(j->ctx, weft_int(1), j->a, weft_broadcast(given, shape),
                                   weft_int(0), j->b, NULL));
}

/* ---- Solving */

static weft_status save_as_market(const job *j, int64_t *starts)
{
    int64_t n = j->a.rows;
    for (int64_t i = 0; i <= n; i++)
        starts[i] = i;
    weft_sparse column;
    weft_status status = weft_sparse_from_csr(
        j->ctx, WEFT_SHAPE(n, 1), weft_host(starts, WEFT_I64, WEFT_SHAPE(n + 1)),
        weft_broadcast(weft_int(0), WEFT_SHAPE(n)), j->x, &column, NULL);
    return status == WEFT_OK ? weft_sparse_save(j->ctx, column, j->output) : status;
}

static bool save(const job *j)
{
    if (!j->as_market)
        return ok(weft_save(j->ctx, j->x, j->output));
    int64_t *starts = malloc(sizeof *starts * (size_t)(j->a.rows + 1));
    if (!starts)
        perror("weft solve");
    bool saved = starts && ok(save_as_market(j, starts));
    free(starts);
    return saved;
}

static int solve(job *j)
{
    weft_krylov_report report = {0};
    weft_status status =
        solve_by_strategy(j->ctx, j->a, j->b, j->x, j->options, j->line.quiet, &report);
    if (status != WEFT_OK && status != WEFT_ERROR_NO_CONVERGENCE)
        return EXIT_FAILURE;
    if (status != WEFT_OK && would_replace_a_file(j)) {
        fprintf(stderr, "weft solve: %s is left as it was\n", j->output);
        return EXIT_UNSOLVED;
    }
    if (status == WEFT_OK)
        printf("converged in %" PRId64 " iterations: |b - A x| / |b| = %.2e\n", report.iterations,
               report.residual);
    if (!save(j))
        return EXIT_FAILURE;
    printf("wrote %s to %s\n", status == WEFT_OK ? "x" : "the best x found", j->output);
    return status == WEFT_OK ? EXIT_SUCCESS : EXIT_UNSOLVED;
}

int run_solve(int argc, char **argv)
{
    job j = {.output = "x.npy", .options = {.method = AUTOMATIC, .preconditioner = AUTOMATIC}};
    int status = read_command_line(&j, argc, argv);
    if (status != GO_ON)
        return status;
    if (!choose_format(&j))
        return EXIT_USAGE;
    if (!spares_inputs(&j))
        return EXIT_FAILURE;
    keep_messages_out_of_x(&j);
    weft_device_info device;
    j.ctx = open_device(&j.line, &device);
    bool loaded = j.ctx && load_matrix(&j, device.has_fp64) && load_vectors(&j, device.has_fp64);
    status = loaded ? solve(&j) : EXIT_FAILURE;
    weft_close(j.ctx);
    return status;
}
