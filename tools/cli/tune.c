/* weft tune: tries each parameter's candidates in turn, and keeps one that is both faster and
 * right. */
#include <fcntl.h>
#include <libgen.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "lib/core/file.h"
#include "lib/tuning/tuning.h"
#include "tools/cli/commands.h"
#include "tools/cli/workloads.h"

#define LEAST_GAIN 1.03 /* less may be noise */

typedef struct {
    weft_context *ctx, *cpu;
    weft_device_info device;
    bool small;
    wf_tuning tuning;
} tuner;

static bool apply(const tuner *t, const wf_tuning *tuning)
{
    return setenv("WEFT_TUNE", wf_spell_tuning(tuning).text, 1) == 0 &&
           weft_trim(t->ctx) == WEFT_OK;
}

/* ---- Right results. The CPU backend gives them. */

typedef struct {
    int64_t count;
    double *values; /* NULL after a failure */
} result;

static result result_of(const work *w)
{
    bool is_complex = w->out.dtype == WEFT_C64 || w->out.dtype == WEFT_C128;
    result r = {weft_size(w->out) * (is_complex ? 2 : 1), NULL};
    r.values = malloc((size_t)r.count * sizeof *r.values + 1);
    weft_array host = weft_host(r.values, is_complex ? WEFT_C128 : WEFT_F64, weft_shape_of(w->out));
    /* So that a kernel which writes nothing does not pass on the one before it. */
    if (!r.values || weft_copy(w->ctx, weft_int(0), w->out) || do_work(w) ||
        weft_copy(w->ctx, w->out, host)) {
        free(r.values);
        r.values = NULL;
    }
    return r;
}

static result expected_of(const tuner *t, const workload *kind, weft_dtype dtype, int64_t side,
                          int transposed)
{
    work w;
    weft_status status = begin_work(t->cpu, kind, dtype, side, &w);
    w.transposed = transposed;
    result r = status == WEFT_OK ? result_of(&w) : (result){0};
    end_work(&w);
    return r;
}

/* Every element is within some hundred roundings of the largest. */
static bool gives(const work *w, const result *expected)
{
    weft_dtype dtype = w->out.dtype;
    double tolerance = dtype == WEFT_F32 || dtype == WEFT_C64    ? 1e-4
                       : dtype == WEFT_F64 || dtype == WEFT_C128 ? 2e-13
                                                                 : 0;
    result r = result_of(w);
    bool agrees = r.values && expected->values;
    double largest = 0;
    for (int64_t i = 0; agrees && i < r.count; i++)
        largest = fmax(largest, fabs(expected->values[i]));
    for (int64_t i = 0; agrees && i < r.count; i++)
        agrees = fabs(r.values[i] - expected->values[i]) <= tolerance * largest;
    free(r.values);
    return agrees;
}

/* A table serves other dtypes, layouts and sizes than were timed, which may need more memory. */
static bool is_right_elsewhere(const tuner *t, const workload *kind)
{
    static const weft_dtype dtypes[] = {WEFT_F32, WEFT_F64, WEFT_C64, WEFT_C128};
    int64_t side = kind->rank == 1 ? 100004 : kind->rank == 2 ? 300 : 44;
    bool right = true;
    for (int i = 0; right && i < (kind->operation == GEMM ? 7 : 4); i++) {
        weft_dtype dtype = i < 4 ? dtypes[i] : kind->dtype;
        bool is_complex = dtype == WEFT_C64 || dtype == WEFT_C128;
        if ((kind->operation == FFT && !is_complex) || (kind->operation == SORT && is_complex) ||
            ((dtype == WEFT_F64 || dtype == WEFT_C128) && !t->device.has_fp64))
            continue;
        work w;
        right = begin_work(t->ctx, kind, dtype, side, &w) == WEFT_OK;
        w.transposed = i < 4 ? 0 : i - 3;
        result expected = expected_of(t, kind, dtype, side, w.transposed);
        right = right && gives(&w, &expected);
        free(expected.values);
        end_work(&w);
    }
    return right;
}

/* ---- The search */

/* The best of three, as noise only ever adds; or infinity. */
static double time_of(const work *w)
{
    double best = INFINITY;
    double seconds = 0;
    for (int i = 0; i < 3 && time_work(w, 0.02, &seconds) == WEFT_OK; i++)
        best = fmin(best, seconds);
    return best;
}

/* Tiles that happen to divide one size, or suit one layout, may lose more on the next. So the
 * candidate must hold its own on a third more, or for a line or an FFT on half, with a product's b
 * transposed.
 */
static bool is_as_fast_elsewhere(const tuner *t, const wf_tuning *candidate, const workload *kind)
{
    int64_t side = kind->side[t->small];
    side = kind->rank == 1 || kind->operation == FFT ? side / 2 : side / 24 * 32;
    work w;
    bool holds = begin_work(t->ctx, kind, kind->dtype, side, &w) == WEFT_OK;
    w.transposed = 2;
    double seconds = holds && apply(t, candidate) ? time_of(&w) : INFINITY;
    holds = holds && apply(t, &t->tuning) && seconds < LEAST_GAIN * time_of(&w);
    end_work(&w);
    return holds;
}

static void try_candidates(tuner *t, int number, const workload *kind, const work *w,
                           const result *expected)
{
    const wf_tuning_parameter *parameter = &wf_tuning_parameters[number];
    double before = time_of(w);
    double best = before;
    for (int k = 0; k < WF_MOST_CANDIDATES && parameter->candidates[k]; k++) {
        wf_tuning candidate = t->tuning;
        candidate.chosen[number] = parameter->candidates[k];
        bool right = apply(t, &candidate) && gives(w, expected);
        double seconds = right ? time_of(w) : INFINITY;
        if (seconds * LEAST_GAIN < best && is_right_elsewhere(t, kind) &&
            is_as_fast_elsewhere(t, &candidate, kind)) {
            t->tuning = candidate;
            best = seconds;
        }
        fputs(right ? "." : "x", stdout);
        fflush(stdout);
    }
    if (t->tuning.chosen[number])
        printf(" %s: %.2f times as fast\n", t->tuning.chosen[number], before / best);
    else
        printf(" the built-in values stay\n");
}

/* False if the workload cannot run for now, as when other programs hold the memory. */
static bool tune_parameter(tuner *t, int number)
{
    const wf_tuning_parameter *parameter = &wf_tuning_parameters[number];
    const workload *kind = workloads;
    while (strcmp(kind->name, parameter->workload) != 0)
        kind++;
    printf("%2d of %d  %s.%-*s ", number + 1, wf_tuning_parameter_count, parameter->table,
           24 - (int)strlen(parameter->table), parameter->name);
    fflush(stdout);
    work w = {.ctx = t->ctx};
    weft_status status = apply(t, &t->tuning)
                             ? begin_work(t->ctx, kind, kind->dtype, kind->side[t->small], &w)
                             : WEFT_ERROR_MEMORY;
    status = status == WEFT_OK ? do_work(&w) : status;
    if (status != WEFT_OK) {
        printf("%s\n", weft_last_error());
    } else if (!strstr(weft_last_providers(t->ctx), parameter->provider)) {
        printf("not used on this device\n");
    } else {
        result expected = expected_of(t, kind, kind->dtype, kind->side[t->small], 0);
        try_candidates(t, number, kind, &w, &expected);
        free(expected.values);
    }
    end_work(&w);
    return status == WEFT_OK || status == WEFT_ERROR_UNSUPPORTED;
}

static bool tune_table(tuner *t, const char *table)
{
    for (int i = 0; i < wf_tuning_parameter_count; i++)
        if (strcmp(wf_tuning_parameters[i].table, table) == 0)
            t->tuning.chosen[i] = NULL;
    bool ran = true;
    for (int i = 0; ran && i < wf_tuning_parameter_count; i++)
        ran = strcmp(wf_tuning_parameters[i].table, table) != 0 || tune_parameter(t, i);
    if (weft_sync(t->ctx) == WEFT_OK && ran)
        return true;
    fprintf(stderr, "weft tune: stopped at %s: %s\n", table, weft_last_error());
    return false;
}

/* ---- The file */

static int refuse_file(const wf_tuning_file *file)
{
    fprintf(stderr, "weft tune: %s: %s\n", file->path, file->error);
    return EXIT_FAILURE;
}

/* Other processes may be tuning too, so the file is read again, under a lock on its directory where
 * the file system has such locks. */
static bool save(const tuner *t, const char *table)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", getenv("WEFT_TUNING_FILE"));
    wf_make_parents(path);
    int directory = open(dirname(path), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (directory >= 0)
        flock(directory, LOCK_EX);
    wf_tuning_file file;
    bool saved = wf_load_tuning(&file) && wf_parse_tuning(&file, "", &(wf_tuning){0}) &&
                 wf_save_tuning(&file, t->device.name, table, &t->tuning);
    if (directory >= 0)
        close(directory);
    free(file.text);
    if (!saved)
        refuse_file(&file);
    return saved;
}

static int tune(tuner *t, const command_line *line, wf_tuning_file *file)
{
    t->small = line->small || !t->device.is_gpu;
    if (strcmp(t->device.id, "cpu") == 0) {
        fprintf(stderr, "weft tune: the cpu backend has nothing to tune\n");
        return EXIT_FAILURE;
    }
    if (!wf_parse_tuning(file, t->device.name, &t->tuning))
        return refuse_file(file);
    if (line->word_count == 0)
        t->tuning = (wf_tuning){0};
    setenv("WEFT_TUNING_FILE", file->path, 1);
    const char *table = "";
    for (int i = 0; i < wf_tuning_parameter_count; i++) {
        if (!is_wanted(line, wf_tuning_parameters[i].table) ||
            strcmp(table, wf_tuning_parameters[i].table) == 0)
            continue;
        /* Saving no table shows, before the work, that the file can be written. */
        if (!table[0] && !save(t, table))
            return EXIT_FAILURE;
        table = wf_tuning_parameters[i].table;
        if (!tune_table(t, table) || !save(t, table))
            return EXIT_FAILURE;
    }
    if (table[0])
        printf("Wrote %s\n", file->path);
    else
        fprintf(stderr, "weft tune: no case matches\n");
    return table[0] ? EXIT_SUCCESS : EXIT_FAILURE;
}

int run_tune(const command_line *line)
{
    wf_tuning_file file;
    tuner t = {0};
    int status = EXIT_FAILURE;
    if (!wf_load_tuning(&file)) {
        refuse_file(&file);
    } else if (!file.path[0]) {
        fprintf(stderr, "weft tune: set WEFT_TUNING_FILE or HOME, to say where to write\n");
    } else {
        setenv("WEFT_TUNING_FILE", "", 1);
        setenv("WEFT_CACHE_DIR", "", 1); /* most candidates are never seen again */
        t.ctx = open_device(line, &t.device);
        if (t.ctx && weft_open("cpu", &t.cpu) == WEFT_OK)
            status = tune(&t, line, &file);
    }
    weft_close(t.ctx);
    weft_close(t.cpu);
    free(file.text);
    return status;
}
