#include "lib/program/element.h"

#include <stdlib.h>
#include <string.h>

#include "lib/table.h"
#include "lib/text/text.h"

/* ---- The code of built-in operations, which the .inc files beside this hold */

typedef enum { TEXT_COPY, TEXT_AXPBY, TEXT_FOLD } text_kind;

/* The operators of fold.inc that weft_reduce lacks. */
enum { OP_DOT = WF_OP_NORM + 1 };

typedef struct {
    int32_t kind, op, from, to, out;
} text_key;

static void destroy_code(weft_context *ctx, void *code)
{
    (void)ctx;
    wf_code_free(code);
    free(code);
}

static void define_type(wf_code *code, const char *name, weft_dtype dtype)
{
    static const char *const limits[WF_DTYPE_LIMIT][2] = {[WEFT_I32] = {"INT_MIN", "INT_MAX"},
                                                          [WEFT_I64] = {"LONG_MIN", "LONG_MAX"},
                                                          [WEFT_U8] = {"0", "255"},
                                                          [WEFT_U32] = {"0", "UINT_MAX"},
                                                          [WEFT_U64] = {"0", "ULONG_MAX"},
                                                          [WEFT_BOOL] = {"0", "1"},
                                                          [WEFT_I8] = {"(-128)", "127"},
                                                          [WEFT_I16] = {"(-32768)", "32767"},
                                                          [WEFT_U16] = {"0", "65535"}};
    bool whole = wf_is_integer(dtype);
    wf_code_add(code, "#define WF_%s %s\n", name, wf_c_type(dtype));
    wf_code_add(code, "#define WF_%s_PART %s\n", name, wf_c_type(wf_real_dtype(dtype)));
    wf_code_add(code, "#define WF_%s_IS_WHOLE %d\n", name, whole);
    wf_code_add(code, "#define WF_%s_IS_COMPLEX %d\n", name, wf_is_complex(dtype));
    wf_code_add(code, "#define WF_%s_IS_DOUBLE %d\n", name, wf_needs_fp64(dtype));
    wf_code_add(code, "#define WF_%s_LOWEST %s\n", name, whole ? limits[dtype][0] : "(-INFINITY)");
    wf_code_add(code, "#define WF_%s_HIGHEST %s\n", name, whole ? limits[dtype][1] : "INFINITY");
}

static const wf_code *find_code(wf_recording *r, text_key key)
{
    static const char *const files[] = {"copy", "axpby", "fold"};
    weft_context *ctx = r->ctx;
    wf_code *code = wf_cache_find(&ctx->plans, destroy_code, &key, sizeof key);
    if (code)
        return code;
    code = calloc(1, sizeof *code);
    if (!code || wf_cache_store(ctx, &ctx->plans, destroy_code, &key, sizeof key, code, 0))
        longjmp(r->arena.escape, 1);
    define_type(code, "FROM", key.from);
    define_type(code, "TO", key.to);
    wf_code_add(code, "#define WF_TO_IS_BOOL %d\n", key.to == WEFT_BOOL);
    wf_code_add(code, "#define WF_OUT %s\n#define WF_OP %d\n", wf_c_type(key.out), key.op);
    wf_code_add(code, "#include \"lib/program/open.inc\"\n#include \"lib/program/%s.inc\"\n",
                files[key.kind]);
    wf_code_add(code, "#include \"lib/program/close.inc\"\n");
    if (wf_code_finish(code) != WEFT_OK) {
        wf_cache_forget(ctx, &ctx->plans, destroy_code, &key, sizeof key);
        longjmp(r->arena.escape, 1);
    }
    return code;
}

/* Whether a text has a type for it. */
static bool is_computed(weft_dtype dtype)
{
    return wf_text_dtype(dtype) == dtype;
}

/* ---- Elements */

static void set_shape(element *e, const weft_array *model, int kept)
{
    e->shape = model->shape;
    e->rank = model->rank;
    e->kept = kept;
    e->rows = e->length = 1;
    for (int axis = 0; axis < e->rank; axis++)
        *(axis < kept ? &e->rows : &e->length) *= e->shape[axis];
    e->along = wf_fastest_axis(model) >= kept;
}

/* Operand 0 is the output, and the other arrays are loaded. */
static void of_builtin(wf_recording *r, text_key key, int count, const weft_array *list, int kept,
                       element *e)
{
    for (int k = 0; k < count; k++)
        if (!wf_present(&list[k]) || !is_computed(list[k].dtype))
            return;
    operand_list *o = &e->operands;
    *o = (operand_list){find_code(r, key), .count = count, .stored = 1, .cost = 1};
    o->list = wf_arena_copy(&r->arena, list, (size_t)count * sizeof *list);
    for (int k = 1; k < count; k++)
        o->loaded |= (uint32_t)wf_has(&list[k], WF_IN_BUFFER) << k;
    e->kind = key.kind == TEXT_FOLD ? ELEMENT_REDUCTION : ELEMENT_MAP;
    set_shape(e, &o->list[key.kind == TEXT_FOLD], kept);
    e->state_bytes =
        wf_round_up(weft_dtype_size(key.to), sizeof(int64_t)) * (key.op == WF_OP_NORM        ? 3
                                                                 : wf_op_gives_index(key.op) ? 2
                                                                                             : 1);
}

void wf_element_of_copy(wf_recording *r, const weft_array *src, const weft_array *dst, element *e)
{
    text_key key = {TEXT_COPY, 0, src->dtype, dst->dtype, dst->dtype};
    of_builtin(r, key, 2, (weft_array[]){*dst, *src}, dst->rank, e);
    e->is_copy = src->dtype == dst->dtype && wf_has(src, WF_IN_BUFFER) && !wf_is_conjugated(src);
}

static void of_elementwise(wf_recording *r, const elementwise_problem *p, element *e)
{
    weft_dtype dtype = p->y.dtype;
    bool scales = p->formula == WF_PRODUCT;
    if ((p->formula != WF_AXPBY && !scales) || wf_is_complex(dtype))
        return;
    text_key key = {TEXT_AXPBY, scales, dtype, dtype, dtype};
    weft_array list[] = {p->y, p->x, p->p, scales ? p->p : p->q};
    of_builtin(r, key, WF_COUNT(list), list, p->y.rank, e);
    e->operands.loaded |= !scales && !wf_constant_equals(&p->q, 0);
    e->operands.cost = 2;
}

weft_array wf_counter_along(int rank, const int64_t *shape, int first, int end)
{
    weft_array a = {WEFT_I64, rank, .opaque[WF_KIND] = WF_ON_HOST};
    int64_t stride = 1;
    for (int axis = rank - 1; axis >= 0; axis--) {
        a.shape[axis] = shape[axis];
        a.strides[axis] = axis >= first && axis < end ? stride : 0;
        stride *= axis >= first && axis < end ? shape[axis] : 1;
    }
    return a;
}

static void of_reduce(wf_recording *r, const reduce_problem *p, element *e)
{
    if (p->op == WF_OP_ABS_SUM || p->op == WF_OP_ABS_ARGMAX || wf_op_is_moment(p->op) ||
        (wf_is_complex(p->dtype) && p->op >= WEFT_OP_PRODUCT && p->op <= WEFT_OP_ARGMAX))
        return;
    int rank = p->in.rank;
    weft_array list[] = {p->out, p->in, wf_counter_along(rank, p->in.shape, p->kept, rank)};
    while (list[0].rank < rank)
        wf_insert_axis(&list[0], list[0].rank, p->in.shape[list[0].rank], 0);
    text_key key = {TEXT_FOLD, p->op, p->in.dtype, p->dtype, p->out.dtype};
    of_builtin(r, key, 2 + wf_op_gives_index(p->op), list, p->kept, e);
    e->operands.cost = p->op == WF_OP_NORM ? 8 : 1;
}

static void of_scan(wf_recording *r, const scan_problem *p, element *e)
{
    weft_dtype dtype = p->out.dtype;
    if (wf_present(&p->heads) || (wf_is_complex(dtype) && p->op != WEFT_OP_SUM))
        return;
    text_key key = {TEXT_FOLD, p->op, dtype, dtype, dtype};
    of_builtin(r, key, 2, (weft_array[]){p->out, p->in}, p->in.rank - 1, e);
    e->kind = e->kind ? ELEMENT_ORDERED : ELEMENT_NONE;
    e->scans = true;
    e->exclusive = p->exclusive;
}

/* Only a product that reuses little is as well off without tiles: dot products, and sums over a
 * short axis such as x, y and z. */
static void of_gemm(wf_recording *r, const gemm_problem *p, element *e)
{
    enum { SHORT = 4, NARROW = 16 };
    gemm_sizes n = wf_gemm_sizes(p);
    weft_dtype dtype = p->c.dtype;
    bool thin = n.depth <= SHORT || n.rows * n.columns == 1 ||
                (n.depth <= NARROW && wf_min(n.rows, n.columns) <= NARROW);
    if (!thin || n.depth == 0 || p->triangle != WF_WHOLE || p->a.dtype != (int32_t)dtype ||
        !wf_constant_equals(&p->alpha, 1) || !wf_constant_equals(&p->beta, 0) ||
        p->c.rank + p->depth_rank >= WEFT_MAX_RANK)
        return;
    gemm_layout layout;
    wf_gemm_layout(p, &layout);
    weft_array list[] = {p->c, p->a, p->b};
    static const int stride_of[] = {GEMM_C, GEMM_A, GEMM_B};
    const gemm_axes *groups[] = {&layout.batch, &layout.rows, &layout.columns, &layout.depth};
    int kept = layout.batch.rank + layout.rows.rank + layout.columns.rank;
    for (int k = 0; k < WF_COUNT(list); k++) {
        list[k].rank = 0;
        for (int group = 0; group < WF_COUNT(groups); group++)
            for (const gemm_axis *x = groups[group]->at;
                 x < groups[group]->at + groups[group]->rank; x++)
                wf_insert_axis(&list[k], list[k].rank, x->size, x->strides[stride_of[k]]);
        if (list[k].rank == kept)
            wf_insert_axis(&list[k], kept, 1, 0);
    }
    kept = wf_merge_axes(3, (weft_array *[]){&list[0], &list[1], &list[2]}, 0, kept);
    of_builtin(r, (text_key){TEXT_FOLD, OP_DOT, dtype, dtype, dtype}, 3, list, kept, e);
}

static void of_fold(const fold_problem *p, element *e)
{
    if (p->length == 0 || p->state_bytes > WF_FUSED_TOTAL_BYTES)
        return;
    *e = (element){p->scans || !p->commutes ? ELEMENT_ORDERED : ELEMENT_REDUCTION, p->operands,
                   .state_bytes = p->state_bytes, .scans = p->scans, .exclusive = p->exclusive};
    set_shape(e, p->operands.list, p->kept);
    e->along = p->along;
}

void wf_element_of_note(wf_recording *r, const wf_note *note, element *e)
{
    const wf_operation *operation = note->operation;
    *e = (element){0};
    if (operation == &wf_map_operation) {
        *e = (element){ELEMENT_MAP, .operands = ((const map_problem *)note->problem)->operands};
        set_shape(e, e->operands.list, e->operands.list->rank);
    } else if (operation == &wf_copy_operation) {
        const copy_problem *p = note->problem;
        wf_element_of_copy(r, &p->src, &p->dst, e);
    } else if (operation == &wf_fold_operation) {
        of_fold(note->problem, e);
    } else if (operation == &wf_reduce_operation) {
        of_reduce(r, note->problem, e);
    } else if (operation == &wf_scan_operation) {
        of_scan(r, note->problem, e);
    } else if (operation == &wf_elementwise_operation) {
        of_elementwise(r, note->problem, e);
    } else if (operation == &wf_gemm_operation) {
        of_gemm(r, note->problem, e);
    }
}
