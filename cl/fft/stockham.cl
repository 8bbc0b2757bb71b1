/* Transforms of whole lines by Stockham's algorithm, with one read and one write of global memory.
 *
 * A group takes LINES lines, and WORKERS work-items share each. The points of a line stay in their
 * registers. In a stage of radix R, butterfly j owns points j + r * CORE / R, and worker w runs
 * butterflies w, w + WORKERS and so on. Between stages the points change hands through the line's
 * row of a tile in local memory. A line that is too long for that goes BY_PARTS: first its real
 * parts, and then its imaginary ones.
 *
 * Neighbouring work-items take neighbouring points of a line, or the same point of neighbouring
 * lines, whichever lie closer in global memory. They may choose anew at the first exchange, so a
 * transposition is free. Where neither order reads or writes well, the lines pass through the tile.
 *
 * Rader's and Bluestein's second transform takes the radices in reverse, so that it starts from
 * the registers in which the first one ends.
 *
 * In place, one worker overwrites what another has read, so barriers order global memory too. */
#include "cl/fft/butterfly.cl"
#include "cl/fft/lines.cl"
#include "cl/fft/shared.h"
#include "cl/shim/hints.cl"
#include "cl/shim/index.cl"

#define ITEMS (LINES * WORKERS)
#define CLOSING_RADIX (METHOD == WF_FFT_DIRECT ? LAST_RADIX : FIRST_RADIX)
#define CEILING(a, b) (((a) + (b)-1) / (b))

DEFINE_INDEX_MAP(batch_map, RANK, 4)

/* A work-item's place in one of the orders. */
typedef struct {
    int line, worker;
} seat;

/* Where a line lies. One past the end of the batch reads the last line and writes nothing. */
typedef struct {
    global const in_element *in;
    global out_element *out;
    global const T *factors;
    long phase;
    bool exists;
} place;

typedef struct {
    const batch_map *map;
    global const in_element *in;
    global out_element *out;
    long first_line, lines;
    line_format format;
    global const T *twiddles, *filter, *chirp;
    global const int *powers;
    local T *tile;
    const fft_lines_plan *plan;
    global const T *factors;
} group;

/* What a work-item holds. All but `points` and `rader_term` is known when compiling. */
typedef struct {
    T *points;
    T rader_term; /* x[0] and later X[0], which stay out of Rader's convolution */
    int order;
    bool tile_in_use;
} hand;

DEVICE seat seat_in(int order)
{
    uint item = ITEM;
    seat s;
    s.line = order == FFT_ACROSS ? item % LINES : LINES == 1 ? 0 : item / WORKERS;
    s.worker = order == FFT_ACROSS ? item / LINES : item % WORKERS;
    return s;
}

DEVICE place place_of(const group *g, int line)
{
    long number = g->first_line + line, offsets[4];
    place p;
    p.exists = LINES == 1 || number < g->lines;
    batch_map_offsets(g->map, p.exists ? number : g->lines - 1, offsets);
    p.in = g->in + offsets[0];
    p.out = g->out + offsets[1];
    p.phase = g->plan->first_phase + offsets[2];
    p.factors = g->factors + offsets[3];
    return p;
}

DEVICE local T *row_of(const group *g, seat s)
{
    return g->tile + s.line * PITCH;
}

/* Whether a worker has a task in this round, out of `count` for its line. */
DEVICE bool has_task(seat s, int round, int count)
{
    return (round + 1) * WORKERS <= count || s.worker + round * WORKERS < count;
}

/* The seat for one round of a sweep over `count` elements of every line, with the element's number
 * as its worker. */
DEVICE bool sweep(int order, int round, int count, seat *s)
{
    if (order != FFT_FLAT) {
        *s = seat_in(order);
        bool busy = has_task(*s, round, count);
        s->worker += round * WORKERS;
        return busy;
    }
    uint element = ITEM + round * ITEMS;
    s->line = element / count;
    s->worker = element % count;
    return (round + 1) * WORKERS <= count || s->line < LINES;
}

/* Before the tile is written again, all must have read what it holds. */
DEVICE void claim_tile(hand *h)
{
    if (h->tile_in_use)
        sync_group();
    h->tile_in_use = true;
}

/* ---- In */

DEVICE void load_tile(const group *g, hand *h)
{
    claim_tile(h);
    place own = place_of(g, seat_in(IN_ORDER).line);
    UNROLL_WHOLE
    for (int round = 0; round < CEILING(POINTS, WORKERS); round++) {
        seat s;
        if (sweep(IN_ORDER, round, POINTS, &s)) {
            place p = IN_ORDER == FFT_FLAT ? place_of(g, s.line) : own;
            row_of(g, s)[s.worker] = read_point(&g->format, p.in, s.worker);
        }
    }
    sync_group_global();
    h->order = OUT_ORDER;
    h->rader_term = row_of(g, seat_in(OUT_ORDER))[0];
}

DEVICE void fetch(const group *g, hand *h)
{
    const int butterflies = CORE / FIRST_RADIX;
    seat s = seat_in(h->order);
    place p = place_of(g, s.line);
    bool reads = WORKERS > 1 || p.exists; /* lone workers may meet no barrier */
    UNROLL_WHOLE
    for (int round = 0; round < CEILING(butterflies, WORKERS); round++) {
        if (!has_task(s, round, butterflies))
            continue;
        UNROLL_WHOLE
        for (int r = 0; r < FIRST_RADIX; r++) {
            int j = s.worker + round * WORKERS + r * butterflies;
            T point = ZERO;
            if (FACTOR_SIDE == WF_FFT_TERMS) {
                if (reads && j < g->plan->factors)
                    point = multiply(read_point(&g->format, p.in, j),
                                     p.factors[j * g->plan->factor_stride]);
            } else if (reads &&
                       (METHOD != WF_FFT_BLUESTEIN || (r * butterflies < POINTS && j < POINTS))) {
                point = TILED_IN ? row_of(g, s)[METHOD == WF_FFT_RADER ? g->powers[j] : j]
                                 : read_point(&g->format, p.in, j);
                if (METHOD == WF_FFT_BLUESTEIN)
                    point = multiply(point, g->chirp[j]);
            }
            h->points[round * FIRST_RADIX + r] = point;
        }
    }
}

#if PREFETCHED_GROUPS
/* Few lines fit a group, so its reads are narrow. The groups of a run of lines therefore share out
 * the rows of the next run, and ask for those whole. */
DEVICE void prefetch_next_run(const group *g, bool descending)
{
    const int run = PREFETCHED_GROUPS * LINES;
    int within = (int)g->first_line & (run - 1);
    long first = g->first_line - within + (descending ? -run : run), offsets[4];
    if (first < 0 || first >= g->lines)
        return;
    batch_map_offsets(g->map, first, offsets);
    for (int j = ITEM * PREFETCHED_GROUPS + within / LINES; j < POINTS;
         j += ITEMS * PREFETCHED_GROUPS)
        prefetch_bytes(g->in + offsets[0] + j * g->format.in_stride, run * T_BYTES);
}
#endif

/* ---- Stages */

#if BY_PARTS
typedef real cell;
#define cell_of(point, part) ((part) ? (point).y : (point).x)
#define take_cell(point, part, value)                                                              \
    (*(point) = (part) ? make_T((point)->x, value) : make_T(value, (point)->y))
#else
typedef T cell;
#define cell_of(point, part) (point)
#define take_cell(point, part, value) (*(point) = (value))
#endif

DEVICE local cell *cells_of(const group *g, seat s)
{
    return (local cell *)g->tile + s.line * PITCH;
}

/* After a stage of radix `from`, the line is a row of transforms of length `span`. A gap of `pad`
 * after each keeps the writers on different banks. */
DEVICE void exchange(const group *g, hand *h, int from, int to, int span, int pad)
{
    const int earlier_span = span / from;
    UNROLL_WHOLE
    for (int part = 0; part <= BY_PARTS; part++) {
        claim_tile(h);
        seat s = seat_in(h->order);
        UNROLL_WHOLE
        for (int round = 0; round < CEILING(CORE / from, WORKERS); round++) {
            uint j = s.worker + round * WORKERS;
            local cell *first = cells_of(g, s) + j / earlier_span * (span + pad) + j % earlier_span;
            if (has_task(s, round, CORE / from)) {
                UNROLL_WHOLE
                for (int r = 0; r < from; r++)
                    first[r * earlier_span] = cell_of(h->points[round * from + r], part);
            }
        }
        sync_group_global();

        s = seat_in(OUT_ORDER);
        UNROLL_WHOLE
        for (int round = 0; round < CEILING(CORE / to, WORKERS); round++) {
            uint j = s.worker + round * WORKERS;
            local const cell *first = cells_of(g, s) + j + j / span * pad;
            if (has_task(s, round, CORE / to)) {
                UNROLL_WHOLE
                for (int r = 0; r < to; r++)
                    take_cell(&h->points[round * to + r], part,
                              first[r * (CORE / to / span) * (span + pad)]);
            }
        }
    }
    h->order = OUT_ORDER;
}

/* Multiplies point r by W(span * size)^(k r), which is twiddles[(r - 1) * span]. */
DEVICE void twiddle(T *points, int size, int span, global const T *twiddles)
{
    UNROLL_WHOLE
    for (int r = 1; r < size; r++) {
        int low = r % 4, high = r - low;
        T factor = DERIVED && low && high
                       ? multiply(twiddles[(low - 1) * span], twiddles[(high - 1) * span])
                       : twiddles[(r - 1) * span];
        points[r] = multiply(points[r], factor);
    }
}

DEVICE void run_stage(const group *g, hand *h, int inner, int outer, int roots_at, int previous,
                      int span, int pad, int twiddles_at)
{
    const radix r = {inner, outer, roots_at};
    const int size = inner * outer;
    if (span > 1)
        exchange(g, h, previous, size, span, pad);
    seat s = seat_in(h->order);
    UNROLL_WHOLE
    for (int round = 0; round < CEILING(CORE / size, WORKERS); round++) {
        if (!has_task(s, round, CORE / size))
            continue;
        uint j = s.worker + round * WORKERS;
        if (span > 1)
            twiddle(h->points + round * size, size, span, g->twiddles + twiddles_at + j % span);
        butterfly(h->points + round * size, r);
    }
}

/* Adding x[0] to the first term adds it to every result of the second transform. */
DEVICE void apply_filter(const group *g, hand *h)
{
    const int butterflies = CORE / LAST_RADIX;
    seat s = seat_in(h->order);
    T first = h->points[0];
    UNROLL_WHOLE
    for (int round = 0; round < CEILING(butterflies, WORKERS); round++) {
        if (!has_task(s, round, butterflies))
            continue;
        UNROLL_WHOLE
        for (int r = 0; r < LAST_RADIX; r++) {
            T *point = h->points + round * LAST_RADIX + r;
            *point = multiply(*point, g->filter[s.worker + round * WORKERS + r * butterflies]);
        }
    }
    if (METHOD == WF_FFT_RADER && s.worker == 0) {
        h->points[0] = h->points[0] + h->rader_term;
        h->rader_term = h->rader_term + first;
    }
}

/* ---- Out */

/* The twist of result j + r * CORE / R is a root for j times a root for r. Looking roots up
 * scatters the loads, so the workers of a line share those for r. */
DEVICE void share_twists(const group *g, roots twist, local T *shared_roots)
{
    seat s = seat_in(OUT_ORDER);
    long phase = place_of(g, s.line).phase;
    for (int r = s.worker; r < LAST_RADIX; r += WORKERS)
        shared_roots[r * LINES + s.line] = root_of(twist, phase * r * (CORE / LAST_RADIX));
}

DEVICE void apply_twists(const group *g, hand *h, roots twist, local const T *shared_roots)
{
    seat s = seat_in(OUT_ORDER);
    long phase = place_of(g, s.line).phase;
    UNROLL_WHOLE
    for (int round = 0; round < CEILING(CORE / LAST_RADIX, WORKERS); round++) {
        if (!has_task(s, round, CORE / LAST_RADIX))
            continue;
        T own = root_of(twist, phase * (s.worker + round * WORKERS));
        UNROLL_WHOLE
        for (int r = 0; r < LAST_RADIX; r++) {
            T *point = h->points + round * LAST_RADIX + r;
            *point = multiply(*point, r ? multiply(own, shared_roots[r * LINES + s.line]) : own);
        }
    }
}

DEVICE void deliver(const group *g, hand *h)
{
    const int butterflies = CORE / CLOSING_RADIX;
    const int wanted = TILED_OUT ? POINTS : RESULTS;
    if (TILED_OUT)
        claim_tile(h);
    seat s = seat_in(h->order);
    place p = place_of(g, s.line);
    if (METHOD == WF_FFT_RADER && s.worker == 0)
        row_of(g, s)[0] = h->rader_term;
    UNROLL_WHOLE
    for (int round = 0; round < CEILING(butterflies, WORKERS); round++) {
        if (!has_task(s, round, butterflies) || !p.exists)
            continue;
        UNROLL_WHOLE
        for (int r = 0; r < CLOSING_RADIX; r++) {
            int k = s.worker + round * WORKERS + r * butterflies;
            if ((r + 1) * butterflies > wanted && (r * butterflies >= wanted || k >= wanted))
                continue;
            if (FACTOR_SIDE == WF_FFT_RESULTS && k >= g->plan->factors)
                continue;
            T point = h->points[round * CLOSING_RADIX + r];
            if (FACTOR_SIDE == WF_FFT_RESULTS)
                point = multiply(point, p.factors[k * g->plan->factor_stride]);
            if (METHOD == WF_FFT_BLUESTEIN)
                point = multiply(point, g->chirp[k]);
            if (TILED_OUT)
                row_of(g, s)[METHOD == WF_FFT_RADER ? g->powers[k] : k] = point;
            else
                write_result(&g->format, p.out, k, point);
        }
    }
}

DEVICE void store_tile(const group *g)
{
    sync_group_global();
    place own = place_of(g, seat_in(OUT_ORDER).line);
    UNROLL_WHOLE
    for (int round = 0; round < CEILING(RESULTS, WORKERS); round++) {
        seat s;
        if (sweep(OUT_ORDER, round, RESULTS, &s)) {
            place p = OUT_ORDER == FFT_FLAT ? place_of(g, s.line) : own;
            if (p.exists)
                write_result(&g->format, p.out, s.worker,
                             result_of(&g->format, row_of(g, s), s.worker));
        }
    }
}

/* All that is no buffer, as one argument. */
typedef struct {
    fft_lines_plan plan;
    batch_map map;
    real in_sign, out_sign, scale, unused;
} fft_arguments;

KERNEL(ITEMS)
void fft_lines(global const in_element *in, global out_element *out, LOOKUP(T, twiddles),
               LOOKUP(T, filter), LOOKUP(T, chirp), LOOKUP(int, powers), LOOKUP(T, untangling),
               LOOKUP(int, before_index), LOOKUP(T, before_weight), LOOKUP(int, after_index),
               LOOKUP(T, after_weight), LOOKUP(T, twist_table), LOOKUP(T, factors),
               fft_arguments given)
{
    /* PITCH is padded so that the lines of one warp fall in different banks (pitch_of in
     * schedule.c). */
    SHARED T tile[CEILING(LINES * PITCH, 1 + BY_PARTS)];
    const fft_lines_plan plan = given.plan;
    const group g = {&given.map,
                     in + plan.in_offset,
                     out + plan.out_offset,
                     (long)(plan.descending ? GROUPS - 1 - GROUP : GROUP) * LINES,
                     plan.lines,
                     {IN_IS_DENSE ? 1 : plan.in_stride,
                      OUT_IS_DENSE ? 1 : plan.out_stride,
                      given.in_sign,
                      make_T(given.scale, given.scale * given.out_sign),
                      untangling,
                      {before_index, before_weight},
                      {after_index, after_weight}},
                     twiddles,
                     filter,
                     chirp,
                     powers,
                     tile,
                     &plan,
                     factors + plan.factor_offset};
    T points[HELD];
    hand h = {points, ZERO, IN_ORDER, false};

    /* Groups that each fill a compute unit would all read, compute and write in step, and leave
     * memory idle in between. Starting the first wave one by one keeps them apart. */
    if (STAGGERED && GROUP < plan.first_wave)
        idle_for(GROUP * plan.stagger);
    if (TILED_IN)
        load_tile(&g, &h);
    fetch(&g, &h);
#if PREFETCHED_GROUPS
    if (plan.prefetches)
        prefetch_next_run(&g, plan.descending);
#endif
#if TWISTED
    /* A barrier of the first exchange publishes these. Without one, a line has a single worker. */
    SHARED T shared_roots[LINES * LAST_RADIX];
    const roots twist = {twist_table, plan.twist_shift};
    share_twists(&g, twist, shared_roots);
#endif

#define RUN_STAGE(inner, outer, roots_at, previous, span, pad, twiddles_at)                        \
    run_stage(&g, &h, inner, outer, roots_at, previous, span, pad, twiddles_at);
    STAGES(RUN_STAGE)
#if METHOD != WF_FFT_DIRECT
    apply_filter(&g, &h);
    SECOND_STAGES(RUN_STAGE)
#endif

#if TWISTED
    apply_twists(&g, &h, twist, shared_roots);
#endif
    deliver(&g, &h);
    if (TILED_OUT)
        store_tile(&g);
}
