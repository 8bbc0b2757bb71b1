#define PARTS (1 + IS_COMPLEX)
#define CHUNK (CHUNK_BYTES / (int)sizeof(T))

static T TYPED(outside)(const stencil_problem *problem)
{
    return wf_present(&problem->outside) ? *(const T *)wf_data(&problem->outside) : 0;
}

static T *TYPED(line_of)(const weft_array *a, const int64_t *point)
{
    if (wf_is_constant(a))
        return wf_data(a);
    return (T *)wf_memory(a) + wf_offset(a) + wf_cpu_stencil_offset(a, point);
}

WF_INLINE void TYPED(copy_line)(const T *from, int64_t from_stride, T *to, int64_t to_stride,
                                int64_t length)
{
    if (from_stride == 1 && to_stride == 1) {
#pragma omp simd
        for (int64_t i = 0; i < length * PARTS; i++)
            ((REAL *)to)[i] = ((const REAL *)from)[i];
    } else {
        for (int64_t i = 0; i < length; i++)
            to[i * to_stride] = from[i * from_stride];
    }
}

WF_VECTORIZED static void TYPED(load)(const stencil_problem *problem, const stencil_line *line,
                                      int64_t count, void *memory, int64_t pitch)
{
    T outside = TYPED(outside)(problem);
    int64_t left = line->at[STENCIL_X], stride = problem->in.strides[STENCIL_X], first, end;
    find_interior(problem, line, &first, &end);
    stencil_line next = *line;
    for (int64_t y = 0; y < count;) {
        const T *rows[GROUP];
        T *cells[GROUP];
        int found = 0;
        for (; y < count && found < GROUP; y++, next.at[STENCIL_Y]++) {
            int64_t start[STENCIL_RANK];
            T *to = (T *)memory + y * pitch;
            if (!locate_row(problem, &next, start)) {
                TYPED(copy_line)(&outside, 0, to, 1, line->length);
                continue;
            }
            const T *row = TYPED(line_of)(&problem->in, start);
            TYPED(copy_line)(row + (left + first) * stride, stride, to + first, 1, end - first);
            rows[found] = row;
            cells[found++] = to;
        }
        for (int64_t edge = 0; edge < line->length - (end - first); edge++) {
            int64_t i = edge < first ? edge : edge + end - first;
            int64_t x = wf_stencil_locate(left + i, problem->out.shape[STENCIL_X],
                                          problem->boundary[STENCIL_X]);
#pragma GCC unroll 4
            for (int k = 0; k < found; k++)
                cells[k][i] = x == STENCIL_OUTSIDE ? outside : rows[k][x * stride];
        }
    }
}

static void TYPED(reset)(const stencil_problem *problem, const stencil_line *line, void *memory)
{
    T *cells = memory, outside = TYPED(outside)(problem);
    int64_t start[STENCIL_RANK], first = 0, end = line->length;
    if (!locate_row(problem, line, start))
        end = 0;
    else if (problem->boundary[STENCIL_X] == WEFT_BOUNDARY_CONSTANT)
        find_interior(problem, line, &first, &end);
    TYPED(copy_line)(&outside, 0, cells, 1, first);
    TYPED(copy_line)(&outside, 0, cells + end, 1, line->length - end);
}

/* A factor of zero leaves its term out. C's own complex product would not vectorise. */
WF_INLINE T TYPED(term)(T factor, T value)
{
#if IS_COMPLEX
    union {
        T whole;
        REAL at[2];
    } a = {factor}, b = {value},
      product = {
          .at = {a.at[0] * b.at[0] - a.at[1] * b.at[1], a.at[0] * b.at[1] + a.at[1] * b.at[0]}};
    return factor == 0 ? 0 : product.whole;
#else
    return factor * (factor == 0 ? 0 : value);
#endif
}

/* A line of an operand, read in contiguous chunks whatever its stride. */
typedef struct {
    const T *line;
    int64_t stride;
    T chunk[CHUNK];
} TYPED(reader);

WF_INLINE void TYPED(start_reading)(TYPED(reader) * reader, const weft_array *a, int64_t offset,
                                    const stencil_line *line, T if_absent)
{
    reader->line = wf_present(a) ? TYPED(line_of)(a, line->at) + offset : NULL;
    reader->stride = a->strides[STENCIL_X];
    T first = reader->line ? *reader->line : if_absent;
    for (int i = 0; reader->stride == 0 && i < CHUNK; i++)
        reader->chunk[i] = first;
}

WF_INLINE const T *TYPED(read_chunk)(TYPED(reader) * reader, int64_t x, int64_t count)
{
    if (reader->stride == 1)
        return reader->line + x;
    for (int64_t i = 0; reader->stride != 0 && i < count; i++)
        reader->chunk[i] = reader->line[(x + i) * reader->stride];
    return reader->chunk;
}

WF_VECTORIZED static void TYPED(sum_varying)(const stencil_problem *problem,
                                             const stencil_line *line, const void *cells,
                                             const int64_t *offsets, void *sums)
{
    memset(sums, 0, (size_t)line->length * sizeof(T));
    for (int k = 0; k < problem->tap_count; k++) {
        T weight = ((const T *)wf_data(&problem->weights))[problem->taps[k].weight];
        TYPED(reader) field;
        TYPED(start_reading)(&field, &problem->per_point, k * problem->per_point_stride, line, 0);
        for (int64_t x = 0; x < line->length; x += CHUNK) {
            int64_t count = wf_min(CHUNK, line->length - x);
            const T *factors = TYPED(read_chunk)(&field, x, count);
            const T *values = (const T *)cells + offsets[k] + x;
#pragma omp simd
            for (int64_t i = 0; i < count; i++)
                ((T *)sums)[x + i] += TYPED(term)(TYPED(term)(weight, factors[i]), values[i]);
        }
    }
}

WF_VECTORIZED static void TYPED(update)(const stencil_problem *problem, const stencil_line *line,
                                        const void *centres, const void *sums)
{
    enum { SCALE, SELF, KEEP, OLD, SOURCE, TERMS };
    const weft_array *terms[TERMS] = {&problem->scale, &problem->self, &problem->keep,
                                      &problem->old, &problem->source};
    TYPED(reader) readers[TERMS];
    for (int term = 0; term < TERMS; term++)
        TYPED(start_reading)(&readers[term], terms[term], 0, line, term == SCALE);
    T *out = TYPED(line_of)(&problem->out, line->at), strided[CHUNK];
    int64_t stride = problem->out.strides[STENCIL_X];
    for (int64_t x = 0; x < line->length; x += CHUNK) {
        int64_t count = wf_min(CHUNK, line->length - x);
        const T *at[TERMS], *sum = (const T *)sums + x, *in = (const T *)centres + x;
#pragma GCC unroll 8
        for (int term = 0; term < TERMS; term++)
            at[term] = TYPED(read_chunk)(&readers[term], x, count);
        T *result = stride == 1 ? out + x : strided;
#pragma omp simd
        for (int64_t i = 0; i < count; i++)
            result[i] = TYPED(term)(at[SCALE][i], sum[i]) + TYPED(term)(at[SELF][i], in[i]) +
                        TYPED(term)(at[KEEP][i], at[OLD][i]) + at[SOURCE][i];
        if (stride != 1)
            TYPED(copy_line)(strided, 1, out + x * stride, stride, count);
    }
}

WF_VECTORIZED static void TYPED(store)(const stencil_problem *problem, const stencil_line *line,
                                       const void *sums)
{
    TYPED(copy_line)
    (sums, 1, TYPED(line_of)(&problem->out, line->at), problem->out.strides[STENCIL_X],
     line->length);
}

static const stencil_line_functions TYPED(lines) = {TYPED(load), TYPED(reset), TYPED(sum_varying),
                                                    TYPED(update), TYPED(store)};

#undef PARTS
#undef CHUNK
