/* SuperLU reads compressed columns, so it factors the transpose, and solves transposed. */
#include "lib/solvers/superlu.h"

#include <pthread.h>
#include <stdlib.h>

#include "lib/core/dtype.h"
#include "lib/core/library.h"

enum { SLU_NC = 0, SLU_DN = 6, SLU_GE = 0, TRANS = 1 };

/* NCformat and DNformat */
typedef struct {
    int entries;
    void *values;
    int *indices, *starts;
} compressed_store;

typedef struct {
    int leading;
    void *values;
} dense_store;

/* Room for a superlu_options_t or a SuperLUStat_t, which only SuperLU reads. */
typedef struct {
    double room[64];
} opaque;

/* The two lists are in the order of weft_dtype, which is also that of Dtype_t. */
static struct {
    void (*set_default_options)(opaque *options);
    void (*begin_statistics)(opaque *statistics), (*end_statistics)(opaque *statistics);
    void (*destroy_l)(wf_super_matrix *l), (*destroy_u)(wf_super_matrix *u);
    void (*gssv[4])(opaque *options, wf_super_matrix *a, int *column_order, int *row_order,
                    wf_super_matrix *l, wf_super_matrix *u, wf_super_matrix *b, opaque *statistics,
                    int *info);
    void (*gstrs[4])(int transpose, const wf_super_matrix *l, const wf_super_matrix *u,
                     const int *column_order, const int *row_order, wf_super_matrix *b,
                     opaque *statistics, int *info);
    bool found;
} api;

static void open_library(void)
{
    const wf_symbol symbols[] = {{"set_default_options", (void *)&api.set_default_options},
                                 {"StatInit", (void *)&api.begin_statistics},
                                 {"StatFree", (void *)&api.end_statistics},
                                 {"Destroy_SuperNode_Matrix", (void *)&api.destroy_l},
                                 {"Destroy_CompCol_Matrix", (void *)&api.destroy_u},
                                 {"sgssv", (void *)&api.gssv[0]},
                                 {"dgssv", (void *)&api.gssv[1]},
                                 {"cgssv", (void *)&api.gssv[2]},
                                 {"zgssv", (void *)&api.gssv[3]},
                                 {"sgstrs", (void *)&api.gstrs[0]},
                                 {"dgstrs", (void *)&api.gstrs[1]},
                                 {"cgstrs", (void *)&api.gstrs[2]},
                                 {"zgstrs", (void *)&api.gstrs[3]}};
    const char *const usual[] = {"libsuperlu.so.7", "libsuperlu.so.6", "libsuperlu.so.5", NULL};
    const char *const named[] = {getenv("WEFT_SUPERLU"), NULL};
    api.found = wf_open_library(named[0] ? named : usual, WF_COUNT(symbols), symbols);
}

bool wf_has_superlu(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_library);
    return api.found;
}

weft_status wf_superlu_factor(weft_dtype dtype, int order, int *starts, int *indices, void *values,
                              wf_superlu *lu)
{
    int kind = (int)dtype - WEFT_F32, info = 0;
    *lu = (wf_superlu){dtype, order, .permutations = calloc(2 * (size_t)order, sizeof(int))};
    void *zeros = calloc((size_t)order, (size_t)weft_dtype_size(dtype));
    if (lu->permutations && zeros) {
        compressed_store columns = {starts[order], values, indices, starts};
        wf_super_matrix a = {SLU_NC, kind, SLU_GE, order, order, &columns};
        wf_super_matrix b = {SLU_DN, kind, SLU_GE, order, 1, &(dense_store){order, zeros}};
        opaque options, statistics;
        api.set_default_options(&options);
        api.begin_statistics(&statistics);
        api.gssv[kind](&options, &a, lu->permutations, lu->permutations + order, &lu->l, &lu->u, &b,
                       &statistics, &info);
        api.end_statistics(&statistics);
    }
    free(zeros);
    if (!lu->l.store || info < 0 || info > order)
        return wf_fail(WEFT_ERROR_MEMORY, "the host has no room for SuperLU's factors");
    if (info > 0)
        return wf_fail(WEFT_ERROR_SINGULAR, "the matrix is singular: pivot %d of %d is zero", info,
                       order);
    return WEFT_OK;
}

void wf_superlu_solve(const wf_superlu *lu, void *vector)
{
    int kind = (int)lu->dtype - WEFT_F32, info = 0;
    wf_super_matrix b = {SLU_DN, kind, SLU_GE, lu->order, 1, &(dense_store){lu->order, vector}};
    opaque statistics;
    api.begin_statistics(&statistics);
    api.gstrs[kind](TRANS, &lu->l, &lu->u, lu->permutations, lu->permutations + lu->order, &b,
                    &statistics, &info);
    api.end_statistics(&statistics);
}

void wf_superlu_free(wf_superlu *lu)
{
    if (lu->l.store)
        api.destroy_l(&lu->l);
    if (lu->u.store)
        api.destroy_u(&lu->u);
    free(lu->permutations);
}
