#include "lib/solvers/scalars.inc"

WF_INLINE void TYPED(run_step)(wf_step_kind kind, T *to, const T *a, T scalar, const T *b,
                               int count)
{
#pragma omp simd
    for (int i = 0; i < count; i++)
        to[i] = kind == WF_STEP_ADD     ? a[i] + scalar * b[i]
                : kind == WF_STEP_SCALE ? scalar * b[i]
                : kind == WF_STEP_TIMES ? a[i] * b[i]
                : scalar == 0           ? 0
                                        : b[i] / (REAL)scalar;
}

WF_INLINE T TYPED(dot)(const T *a, const T *b, int count)
{
    T sums[PARTIAL_SUMS] = {0};
    int i = 0;
    for (; i + PARTIAL_SUMS <= count; i += PARTIAL_SUMS)
        for (int j = 0; j < PARTIAL_SUMS; j++)
            sums[j] += conjugate(a[i + j]) * b[i + j];
    T sum = 0;
    for (; i < count; i++)
        sum += conjugate(a[i]) * b[i];
    for (int j = 0; j < PARTIAL_SUMS; j++)
        sum += sums[j];
    return sum;
}

WF_VECTORIZED static void TYPED(sweep_block)(const sweep_problem *p, int64_t first, T *dots)
{
    const wf_sweep *sweep = &p->sweep;
    const T *registers = wf_data(&p->registers);
    int count = (int)wf_min(BLOCK, p->length - first);
    T *v[WF_SWEEP_VECTORS];
    for (int i = 0; i < WF_SWEEP_VECTORS; i++)
        v[i] = wf_present(&p->vectors[i]) ? (T *)wf_data(&p->vectors[i]) + first : NULL;
    for (const wf_step *s = sweep->steps; s < sweep->steps + sweep->step_count; s++) {
        T scalar = registers[s->scalar];
        /* The commonest kinds get loops of their own. */
        if (s->kind == WF_STEP_ADD)
            TYPED(run_step)(WF_STEP_ADD, v[s->to], v[s->a], scalar, v[s->b], count);
        else if (s->kind == WF_STEP_TIMES)
            TYPED(run_step)(WF_STEP_TIMES, v[s->to], v[s->a], scalar, v[s->b], count);
        else
            TYPED(run_step)((wf_step_kind)s->kind, v[s->to], v[s->a], scalar, v[s->b], count);
    }
    for (int d = 0; d < sweep->dot_count; d++)
        dots[d] = TYPED(dot)(v[sweep->dots[d][0]], v[sweep->dots[d][1]], count);
}

static void TYPED(sweep)(const sweep_problem *p, int threads, int64_t blocks, void *scratch)
{
    T *registers = wf_data(&p->registers);
    T(*partials)[WF_SWEEP_DOTS] = scratch;
    if (registers[WF_STOP] != 0)
        return;
#pragma omp parallel for num_threads(threads) if (threads > 1)
    for (int64_t block = 0; block < blocks; block++)
        TYPED(sweep_block)(p, block * BLOCK, partials[block]);
    for (int d = 0; d < p->sweep.dot_count; d++) {
        double complex sum = 0;
        for (int64_t block = 0; block < blocks; block++)
            sum += partials[block][d];
        registers[WF_DOT + d] = (T)sum;
    }
    T second = registers[p->sweep.formula_dots > 1 ? WF_SECOND_DOT : WF_DOT];
    registers[WF_STOP] =
        (REAL)TYPED(evaluate)(p->sweep.formula, registers, registers[WF_DOT], second);
}
