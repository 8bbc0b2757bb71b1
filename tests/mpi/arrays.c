/* Layouts, copies and files. */
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

#include "tests/mpi/harness.h"

static void try_copies(weft_shape shape, const char *name)
{
    if (!case_begin(t, "copies, %s", name))
        return;
    sample *whole = whole_new(WEFT_F32, shape);
    weft_mpi_array slabs = spread(whole_new(WEFT_F32, shape), WEFT_SCALAR);
    weft_mpi_array pencils = spread(whole_new(WEFT_F32, shape), WEFT_SHAPE(1, 0, 0));
    int64_t rows = shape.dims[0] / ranks + (rank < shape.dims[0] % ranks);
    expect(t, slabs.grid[0] == ranks && slabs.local.shape[0] == rows, "the slabs are not even");

    OK(weft_mpi_scatter(team, ranks - 1, rank == ranks - 1 ? whole->array : (weft_array){0},
                        slabs));
    expect_like(&slabs, whole, 0);
    OK(weft_mpi_copy(team, slabs, pencils));
    sample *back = whole_new(WEFT_F64, shape);
    OK(weft_mpi_gather(team, pencils, ranks / 2, back->array));
    expect_values(t, back, rank == ranks / 2 ? whole->values : back->values, 0);

    /* A block in the caller's own memory. */
    slabs.local = part_of(back->array, &slabs);
    OK(weft_mpi_copy(team, pencils, slabs));
    expect_like(&slabs, whole, 0);

    weft_array saved = {0};
    weft_mpi_array loaded = {0};
    OK(weft_mpi_save(team, pencils, path_of("a.npy")));
    OK(weft_load(t->ctx, path_of("a.npy"), &saved));
    case_owns(t, saved);
    OK(weft_copy(t->ctx, saved, back->array));
    expect_values(t, back, whole->values, 0);
    OK(weft_mpi_load(team, path_of("a.npy"), WEFT_SHAPE(0, 1, 0), &loaded));
    expect_like(&loaded, whole, 0);
    OK(weft_free(ctx, loaded.local));
    finish();
}

/* Element (i, j) of the file is 100 i - j. */
static void write_foreign_file(const char *path, int elements)
{
    static const char dict[] = "{'descr': '>i2', 'fortran_order': True, 'shape': (5, 3), }\n";
    FILE *file = rank == 0 ? fopen(path, "wb") : NULL;
    if (file) {
        fprintf(file, "\x93NUMPY%c%c%c%c%s", 1, 0, (int)strlen(dict), 0, dict);
        for (int at = 0; at < elements; at++) {
            uint16_t value = (uint16_t)(100 * (at % 5) - at / 5);
            fprintf(file, "%c%c", value >> 8, value & 255);
        }
        fclose(file);
    }
    MPI_Barrier(MPI_COMM_WORLD);
}

static void try_files(void)
{
    if (!case_begin(t, "files, foreign and damaged"))
        return;
    const char *path = path_of("foreign.npy");
    sample *expected = whole_new(WEFT_I16, WEFT_SHAPE(5, 3));
    for (int at = 0; at < 15; at++)
        expected->values[at] = 100 * (at - at % 3) / 3.0L - at % 3;
    sample_write(t, expected);
    weft_mpi_array a = {0};
    write_foreign_file(path, 14);
    expect_error(t, weft_mpi_load(team, path, WEFT_SCALAR, &a), WEFT_ERROR_FORMAT, "truncated");
    expect_error(t, weft_mpi_load(team, path_of("absent"), WEFT_SCALAR, &a), WEFT_ERROR_FILE,
                 "absent");
    write_foreign_file(path, 15);
    REFUSED(weft_mpi_load(team, path, WEFT_SHAPE(0, 1, 1), &a), "an entry for each axis");
    expect(t, a.shape.rank == 0, "a refused load wrote its output");
    OK(weft_mpi_load(team, path, WEFT_SHAPE(0, 0), &a));
    expect_like(&a, expected, 0);
    expect_error(t, weft_mpi_save(team, a, path_of("absent/a.npy")), WEFT_ERROR_FILE, "absent");
    OK(weft_free(ctx, a.local));
    finish();
}

/* The limit is on all ranks, or on one. */
static void try_a_failed_save(weft_shape grid, int limited, const char *name)
{
    if (!case_begin(t, "files, past a limit on %s", name))
        return;
    const char *path = path_of("kept.npy");
    sample *old = whole_new(WEFT_F32, WEFT_SHAPE(7, 3));
    weft_mpi_array large = spread(whole_new(WEFT_F32, WEFT_SHAPE(400, 300)), grid), loaded = {0};
    OK(weft_mpi_save(team, spread(old, WEFT_SCALAR), path));
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    if (limited < 0 || rank == limited)
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){50000, usual.rlim_max});
    weft_status status = weft_mpi_save(team, large, path);
    setrlimit(RLIMIT_FSIZE, &usual);
    expect_error(t, status, WEFT_ERROR_FILE, "kept.npy");
    OK(weft_mpi_load(team, path, WEFT_SCALAR, &loaded));
    expect_like(&loaded, old, 0);
    OK(weft_free(ctx, loaded.local));
    finish();
}

/* Open MPI aborts on a path that is somewhat longer than the limit. */
static void try_long_paths(void)
{
    enum { LONGEST = 200 };
    if (!case_begin(t, "files, with long paths"))
        return;
    int room = LONGEST - (int)strlen(path_of(""));
    char name[2 * LONGEST];
    sample *whole = whole_new(WEFT_F32, WEFT_SHAPE(7, 3));
    weft_mpi_array a = spread(whole, WEFT_SCALAR), loaded = {0};
    snprintf(name, sizeof name, "%0*d", room, 0);
    OK(weft_mpi_save(team, a, path_of(name)));
    OK(weft_mpi_load(team, path_of(name), WEFT_SHAPE(1, 0), &loaded));
    expect_like(&loaded, whole, 0);
    OK(weft_free(ctx, loaded.local));
    snprintf(name, sizeof name, "%0*d", room + 50, 0);
    if (rank == 0)
        OK(weft_save(t->ctx, whole->array, path_of(name)));
    expect_error(t, weft_mpi_load(team, path_of(name), WEFT_SCALAR, &loaded),
                 WEFT_ERROR_UNSUPPORTED, "200 bytes");
    expect_error(t, weft_mpi_save(team, a, path_of(name)), WEFT_ERROR_UNSUPPORTED, "200 bytes");
    finish();
}

static void try_transfer_beside(void)
{
    if (!case_begin(t, "copies, beside the queue"))
        return;
    sample *whole = whole_new(WEFT_F32, WEFT_SHAPE(1001)),
           *back = whole_new(WEFT_F32, WEFT_SHAPE(1001));
    weft_array both = {0}, pinned = {0};
    void *memory = NULL;
    uint64_t fence = 0;
    OK(weft_alloc(ctx, WEFT_F32, WEFT_SHAPE(2, 1001), &both));
    OK(weft_alloc_pinned(ctx, WEFT_F32, WEFT_SHAPE(1001), &pinned, &memory));
    OK(weft_copy(ctx, whole->array, weft_index(both, 0, 1)));
    OK(weft_fence(ctx, &fence));
    OK(weft_copy_beside(ctx, weft_index(both, 0, 1), pinned, fence));
    OK(weft_copy_beside(ctx, pinned, weft_index(both, 0, 0), fence));
    OK(weft_copy(ctx, weft_index(both, 0, 0), back->array));
    expect_values(t, back, whole->values, 0);
    REFUSED(weft_copy_beside(ctx, whole->array, weft_index(both, 0, 0), fence), "pinned");
    REFUSED(weft_copy_beside(ctx, weft_slice(pinned, 0, -1, WEFT_END, -1), weft_index(both, 0, 0),
                             fence),
            "C order");
    OK(weft_free(ctx, both));
    OK(weft_free(ctx, pinned));
    finish();
}

void test_arrays(void)
{
    try_transfer_beside();
    try_copies(WEFT_SHAPE(13, 7, 9), "uneven");
    try_copies(WEFT_SHAPE(2, 1, 3), "with empty blocks");
    try_copies(WEFT_SHAPE(3, 0, 2), "of nothing");
    try_files();
    try_a_failed_save(WEFT_SCALAR, -1, "all ranks");
    try_a_failed_save(WEFT_SHAPE(1, 0), -1, "all ranks, in columns");
    try_a_failed_save(WEFT_SCALAR, 0, "the first rank");
    try_long_paths();
}
