#include "lib/eig/hessenberg.inc"

HOT void TYPED(pass)(const void *argument, int64_t part)
{
    const step *s = argument;
    strided h = strided_of(&s->problem->h, s->number),
            work = strided_of(&s->problem->work, s->number);
    int64_t n = s->partials.shape[2];
    const T *v = &EL(work, s->k % 2, 0), *next = &EL(work, 1 - s->k % 2, 0);
    const T *z = &EL(work, WF_CHANGE_Z, 0);
    T *sums = &EL(strided_of(&s->partials, s->number), part, 0);
    memset(sums, 0, (size_t)n * sizeof(T));
    for (int64_t j = s->k + 1 + part; j < n; j += s->partials.shape[1]) {
        T *column = &EL(h, 0, j), own_v = conjugate(v[j]), own_w = EL(work, WF_CHANGE_W, j);
        T own_next = next[j];
        REAL re = 0, im = 0;
#pragma omp simd reduction(+ : re, im)
        for (int64_t i = 0; i < n; i++) {
            T element = column[i] - multiply(z[i], own_v) - multiply(v[i], own_w);
            T term = multiply(conjugate(next[i]), element);
            column[i] = element;
            sums[i] += multiply(element, own_next);
            re += real_part(term);
            im += imag_part(term);
        }
        EL(work, WF_TIMES_LEFT, j) = make_T(re, im);
    }
}

static void TYPED(reduce)(const void *argument, int64_t number)
{
    step s = *(const step *)argument;
    strided h = strided_of(&s.problem->h, number), work = strided_of(&s.problem->work, number);
    strided partials = strided_of(&s.partials, number);
    int n = (int)s.partials.shape[2], parts = (int)s.partials.shape[1];
    for (s.number = number, s.k = 0; s.k < n; s.k++) {
        TYPED(next_reflector)(h, strided_of(&s.problem->tau, number), work, n, s.k, NULL);
        if (s.ctx)
            run_tasks(s.ctx, TYPED(pass), &s, parts, (int64_t)4 * n * (n - s.k));
        for (int part = 0; part < parts; part++) {
            if (!s.ctx)
                TYPED(pass)(&s, part);
            for (int i = 0; i < n; i++)
                EL(work, WF_TIMES_RIGHT, i) =
                    EL(partials, part, i) + (part ? EL(work, WF_TIMES_RIGHT, i) : 0);
        }
    }
}
