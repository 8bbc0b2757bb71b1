/* The tests of libweftmpi, for any count of ranks: test_mpi DIRECTORY [FILTER]...
 *
 * Each is a case that all ranks run with the same random numbers. Expected values come from the
 * plain call on whole arrays, on the CPU backend. */
#ifndef WEFT_TESTS_MPI_HARNESS_H
#define WEFT_TESTS_MPI_HARNESS_H

#include <weft/mpi.h>

#include "tools/check/test_case.h"

extern weft_mpi_team *team;
extern weft_context *ctx; /* the team's */
extern test_case *t;      /* its context is another, on the CPU */
extern int rank, ranks;

#define OK(call) expect(t, (call) == WEFT_OK, "line %d: %s", __LINE__, weft_last_error())
#define REFUSED(call, words) expect_error(t, call, WEFT_ERROR_ARGUMENT, words)

/* Ends a case, which passes if it did on every rank, and frees its distributed arrays. */
void finish(void);

sample *whole_new(weft_dtype dtype, weft_shape shape);
/* A distributed copy of a sample, and the part of it that goes with a block. */
weft_mpi_array spread(const sample *whole, weft_shape grid);
weft_array part_of(weft_array whole, const weft_mpi_array *a);

/* The array's values differ from those now in the sample by at most `tolerance` times the largest.
 */
void expect_like(const weft_mpi_array *a, const sample *expected, long double tolerance);

/* In the directory that all ranks share. */
const char *path_of(const char *name);

void test_arrays(void);
void test_errors(void);
void test_stencils(void);
void test_operations(void);
void test_solvers(void);

#endif
