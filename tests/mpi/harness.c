#include "tests/mpi/harness.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

weft_mpi_team *team;
weft_context *ctx;
test_case *t;
int rank, ranks;

static const char *directory;
static weft_array blocks[64];
static int block_count, passed, failed;

void finish(void)
{
    while (block_count > 0)
        OK(weft_free(ctx, blocks[--block_count]));
    int well = case_end(t);
    MPI_Allreduce(MPI_IN_PLACE, &well, 1, MPI_INT, MPI_LAND, MPI_COMM_WORLD);
    passed += well;
    failed += !well;
}

sample *whole_new(weft_dtype dtype, weft_shape shape)
{
    return sample_new(t, dtype, shape, LAYOUT_HOST);
}

weft_mpi_array spread(const sample *whole, weft_shape grid)
{
    weft_mpi_array a = {0};
    OK(weft_mpi_alloc(team, whole->array.dtype, weft_shape_of(whole->array), grid, &a));
    if (expect(t, block_count < COUNT(blocks), "too many arrays"))
        blocks[block_count++] = a.local;
    OK(weft_copy(ctx, part_of(whole->array, &a), a.local));
    return a;
}

weft_array part_of(weft_array whole, const weft_mpi_array *a)
{
    for (int axis = 0; axis < a->shape.rank; axis++)
        whole = weft_slice(whole, axis - (int)a->shape.rank, a->start[axis],
                           a->start[axis] + a->local.shape[axis], 1);
    return whole;
}

void expect_like(const weft_mpi_array *a, const sample *expected, long double tolerance)
{
    const number *values = sample_read(t, expected);
    long double largest = 0;
    for (int64_t i = 0; i < expected->count; i++)
        largest = isfinite(cabsl(values[i])) ? fmaxl(largest, cabsl(values[i])) : largest;
    sample *got = whole_new(a->local.dtype, a->shape);
    OK(weft_mpi_gather(team, *a, WEFT_MPI_ALL, got->array));
    expect_values(t, got, values, tolerance * largest);
}

const char *path_of(const char *name)
{
    enum { PATH_BYTES = 4096 };
    char *path = case_memory(t, PATH_BYTES);
    snprintf(path, PATH_BYTES, "%s/%s", directory, name);
    return path;
}

int main(int argc, char **argv)
{
    test_case shared = {.quiet = true};
    t = &shared;
    bool refused_early = weft_mpi_open(MPI_COMM_WORLD, NULL, &team) == WEFT_ERROR_ARGUMENT;
    MPI_Init(&argc, &argv);
    /* The caller's own communicator, whose ranks are not the world's. */
    MPI_Comm backwards;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_split(MPI_COMM_WORLD, 0, -rank, &backwards);
    MPI_Comm_rank(backwards, &rank);
    MPI_Comm_size(backwards, &ranks);
    if (argc < 2 || !refused_early || weft_mpi_open(backwards, NULL, &team) ||
        weft_open("cpu", &t->ctx)) {
        printf("FAIL  %s\n", argc < 2 ? "usage: cases DIRECTORY [FILTER]..." : weft_last_error());
        MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    }
    MPI_Comm_free(&backwards);
    directory = argv[1];
    ctx = weft_mpi_context(team);
    weft_device_of(t->ctx, &t->device);
    for (int i = 2; i < argc || i == 2; i++) {
        t->filter = i < argc ? argv[i] : NULL;
        int before = passed + failed;
        test_arrays();
        test_stencils();
        test_operations();
        test_solvers();
        test_errors();
        if (passed + failed == before) {
            printf("FAIL  no case matches \"%s\"\n", t->filter);
            failed++;
        }
    }
    weft_device_info device;
    weft_device_of(ctx, &device);
    if (rank == 0)
        printf("%d ranks on %s: %s\n%d passed, %d failed\n", ranks, device.id, device.name, passed,
               failed);
    weft_close(t->ctx);
    weft_mpi_close(team);
    MPI_Finalize();
    return failed > 0 || passed == 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
