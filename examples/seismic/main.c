/* Models a seismic shot. The physics is in shot.c; docs/seismic.md is the manual. */
#include <errno.h>
#include <getopt.h>
#include <libgen.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "examples/seismic/domain.h"
#include "examples/seismic/fail.h"
#include "examples/seismic/gather.h"

#define REPORTS 20
#define PATH_BYTES 4096

/* Order 8 wants this many points in a wavelength at 2.5 times the peak frequency. */
#define POINTS_PER_WAVELENGTH 3.0

#define SLOWER_THAN_ANY_ROCK 20.0 /* m/s; and no rock reaches as many km/s */

static const char usage[] =
    "usage: seismic [OPTION]... [MODEL.npy]\n"
    "Models an acoustic shot and writes its record to shot.npy and shot.png. MODEL holds speeds "
    "in\n"
    "m/s on 2 or 3 axes, depth first; without it a built-in model is used.\n"
    "\n"
    "  --spacing M      between the model's points (20)\n"
    "  --frequency HZ   the peak of the Ricker source (8)\n"
    "  --duration S     of the record (4)\n"
    "  --source M       the source's distance along the last axis (the middle)\n"
    "  --depth M        of the source and the receivers (two points down)\n"
    "  --courant SHARE  the time step, as a share of the longest stable one (0.8)\n"
    "  --3d             use the 3-D built-in model\n"
    "  --device NAME    as `weft devices` lists them ($WEFT_DEVICE, else a GPU, else cpu)\n"
    "  --output STEM    write STEM.npy and STEM.png (shot)\n";

typedef struct {
    const char *model, *device, *stem;
    int rank;
    double spacing, source, depth; /* NaN: the default */
    shot_plan plan;
} settings;

static double number(const char *option, bool zero_allowed)
{
    char *end;
    double value = strtod(optarg, &end);
    if (end == optarg || *end || !isfinite(value) || value < 0 || (value == 0 && !zero_allowed))
        FAIL("--%s is \"%s\": it must be a number %s", option, optarg,
             zero_allowed ? "from 0 up" : "above 0");
    return value;
}

static settings read_arguments(int count, char **arguments)
{
    static const struct option options[] = {
        {"spacing", 1, NULL, 's'}, {"frequency", 1, NULL, 'f'}, {"duration", 1, NULL, 't'},
        {"source", 1, NULL, 'x'},  {"depth", 1, NULL, 'z'},     {"courant", 1, NULL, 'c'},
        {"3d", 0, NULL, '3'},      {"device", 1, NULL, 'd'},    {"output", 1, NULL, 'o'},
        {"help", 0, NULL, 'h'},    {NULL, 0, NULL, 0}};
    settings given = {NULL, NULL, "shot", 2, 20, NAN, NAN, {8, 4, 0.8, {0}, 0}};
    for (int option; (option = getopt_long(count, arguments, "h", options, NULL)) != -1;) {
        switch (option) {
        case 's':
            given.spacing = number("spacing", false);
            break;
        case 'f':
            given.plan.frequency = number("frequency", false);
            break;
        case 't':
            given.plan.duration = number("duration", false);
            break;
        case 'c':
            given.plan.courant = number("courant", false);
            break;
        case 'x':
            given.source = number("source", true);
            break;
        case 'z':
            given.depth = number("depth", true);
            break;
        case '3':
            given.rank = 3;
            break;
        case 'd':
            given.device = optarg;
            break;
        case 'o':
            given.stem = optarg;
            break;
        case 'h':
            fputs(usage, stdout);
            exit(EXIT_SUCCESS);
        default:
            fputs(usage, stderr);
            exit(EXIT_FAILURE);
        }
    }
    if (count - optind > 1)
        FAIL("there are %d models: give one", count - optind);
    given.model = arguments[optind];
    if (given.model && given.rank == 3)
        FAIL("--3d chooses a built-in model: leave it out for %s", given.model);
    if (given.plan.courant >= 1)
        FAIL("--courant is %g: only a share under 1 is stable", given.plan.courant);
    return given;
}

/* Refuses a place that cannot be written before the work is done, not after. */
static void name_output(const settings *given, const char *extension, char *path)
{
    char copy[PATH_BYTES];
    if (snprintf(path, PATH_BYTES, "%s.%s", given->stem, extension) >= PATH_BYTES)
        FAIL("--output is over %d bytes long", PATH_BYTES);
    if (access(dirname(memcpy(copy, path, strlen(path) + 1)), W_OK) != 0)
        FAIL("cannot write %s: %s", path, strerror(errno));
    struct stat output, model;
    if (stat(path, &output) != 0)
        return;
    if (S_ISDIR(output.st_mode))
        FAIL("cannot write %s: it is a directory", path);
    if (given->model && stat(given->model, &model) == 0 && model.st_dev == output.st_dev &&
        model.st_ino == output.st_ino)
        FAIL("%s is the model: choose another --output", path);
}

static int64_t nearest_point(const earth_model *model, int axis, const char *option, double metres,
                             int64_t otherwise)
{
    int64_t last = model->size[axis] - 1;
    if (isnan(metres))
        return otherwise < last ? otherwise : last;
    if (round(metres / model->spacing) > (double)last)
        FAIL("--%s is %g m: the model ends at %g m", option, metres, (double)last * model->spacing);
    return llround(metres / model->spacing);
}

static shot_plan plan_shot(const settings *given, const earth_model *model)
{
    shot_plan plan = given->plan;
    plan.receiver_depth = plan.source[DEPTH] =
        nearest_point(model, DEPTH, "depth", given->depth, 2);
    plan.source[CROSSLINE] = model->size[CROSSLINE] / 2;
    plan.source[INLINE] =
        nearest_point(model, INLINE, "source", given->source, model->size[INLINE] / 2);

    double slowest, fastest;
    speed_range(model, &slowest, &fastest);
    if (fastest / plan.frequency < 2 * model->spacing)
        FAIL("the fastest speed is %g m/s, so no wave of %g Hz spans two points that are %g m "
             "apart%s",
             fastest, plan.frequency, model->spacing,
             fastest < SLOWER_THAN_ANY_ROCK ? ". If the model is in km/s, multiply it by 1000"
                                            : ". Lower --frequency, or use a finer model");
    double highest = slowest / (2.5 * POINTS_PER_WAVELENGTH * model->spacing);
    if (plan.frequency > highest)
        fprintf(stderr, "seismic: warning: this grid disperses a source above %.3g Hz\n", highest);
    printf("model: %s, %g to %g m/s, points %g m apart\n", given->model ? given->model : "built in",
           slowest, fastest, model->spacing);
    return plan;
}

static double seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void run(shot *s)
{
    double points = 1;
    for (int axis = 0; axis < s->grid.rank; axis++) {
        printf("%s %lld", axis ? " x" : "grid:", (long long)s->grid.dims[axis]);
        points *= (double)s->grid.dims[axis];
    }
    printf(" with its absorbing layers, %lld steps of %.3g ms\n", (long long)s->steps, 1e3 * s->dt);

    /* The first step builds the kernels, so the clock starts after it. */
    shot_advance(s, 1);
    check(weft_sync(s->ctx));
    double start = seconds();
    for (int report = 1; report <= REPORTS; report++) {
        shot_advance(s, s->steps * report / REPORTS);
        check(weft_sync(s->ctx));
        printf(isatty(STDOUT_FILENO) ? "\r%d%%" : "%d%% ", 100 * report / REPORTS);
        fflush(stdout);
    }
    double elapsed = seconds() - start;
    printf("\nrate: %.3g billion points a second, %.3g s in all\n",
           1e-9 * points * (double)(s->steps - 1) / elapsed, elapsed);
}

int main(int count, char **arguments)
{
    settings given = read_arguments(count, arguments);
    char record[PATH_BYTES], picture[PATH_BYTES];
    name_output(&given, "npy", record);
    name_output(&given, "png", picture);

    weft_context *ctx = domain_open(given.device);
    weft_device_info device;
    check(weft_device_of(ctx, &device));
    printf("device: %s (%s)\n", device.name, device.id);

    earth_model model = given.model ? load_model(ctx, given.model, given.spacing)
                                    : built_in_model(given.rank, given.spacing);
    shot_plan plan = plan_shot(&given, &model);
    shot s = shot_begin(ctx, &model, &plan);
    free(model.speed);
    run(&s);

    bool drawn = true;
    if (domain_collect(ctx, s.record)) {
        check(weft_save(ctx, s.record, record));
        printf("wrote %s\n", record);
        drawn = draw_gather(&s, picture);
    }
    shot_end(&s);
    domain_close(ctx);
    return drawn ? EXIT_SUCCESS : EXIT_FAILURE;
}
