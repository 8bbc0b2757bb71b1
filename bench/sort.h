/* What bench/sort.c asks of CUB. */
#ifndef WEFT_BENCH_SORT_H
#define WEFT_BENCH_SORT_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* With no workspace, a call only sets `bytes` to the size of one. */
typedef struct {
    void *workspace;
    size_t bytes;
    void *in, *out;
    void *second, *second_out; /* values; row starts; flags and their count; segments' keys */
    int count, rows;
} cub_job;

typedef int cub_call(cub_job *j);
cub_call cub_sort_keys, cub_sort_doubles, cub_sort_pairs, cub_sort_rows, cub_compact,
    cub_scan_by_key;

#ifdef __cplusplus
}
#endif

#endif
