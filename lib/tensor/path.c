/* The order of contraction. First each operand is summed over the indices that it alone has. Then
 * pairs are contracted: in the order of fewest multiply-adds where all orders can be searched, and
 * otherwise greedily. */
#include "lib/tensor/network.h"

enum { MOST_SEARCHED = 10 }; /* the search takes 3^n steps */

/* The tensors that are still to be contracted. */
typedef struct {
    network *net;
    int *numbers, count;
} pending;

double wf_volume(const int64_t *sizes, index_set indices)
{
    double volume = 1;
    EACH_INDEX (index, indices)
        volume *= (double)sizes[index];
    return volume;
}

double wf_step_cost(const network *net, const tensor *step)
{
    index_set right = step->right == NO_TENSOR ? 0 : net->tensors[step->right].indices;
    return wf_volume(net->sizes, net->tensors[step->left].indices | right);
}

static int add_step(network *net, int left, int right, index_set kept)
{
    tensor *step = &net->tensors[net->count];
    step->indices = kept;
    step->left = left;
    step->right = right;
    return net->count++;
}

static index_set indices_of(const pending *p, int i)
{
    return p->net->tensors[p->numbers[i]].indices;
}

/* The indices that occur at least twice, and three times, among the output and the tensors. */
static void count_uses(const pending *p, index_set *twice, index_set *thrice)
{
    index_set once = p->net->output;
    *twice = *thrice = 0;
    for (int i = 0; i < p->count; i++) {
        *thrice |= *twice & indices_of(p, i);
        *twice |= once & indices_of(p, i);
        once |= indices_of(p, i);
    }
}

static void sum_lone_indices(pending *p)
{
    index_set twice, thrice;
    count_uses(p, &twice, &thrice);
    for (int i = 0; i < p->count; i++)
        if (indices_of(p, i) & ~twice || p->count == 1)
            p->numbers[i] = add_step(p->net, p->numbers[i], NO_TENSOR, indices_of(p, i) & twice);
}

/* ---- Greedy: the pair that shrinks the network most, among those that share an index */

typedef struct {
    int second; /* the first is the tensor that keeps it */
    index_set kept;
    bool apart;
    double growth, cost;
    bool stale; /* one of the two has gone: no pair that is left is better */
} pairing;

static bool is_better(const pairing *a, const pairing *b)
{
    if (a->apart != b->apart)
        return b->apart;
    return a->growth != b->growth ? a->growth < b->growth : a->cost < b->cost;
}

/* The best pair that a tensor makes with any other. */
static pairing pair_up(const pending *p, int first, index_set thrice)
{
    const int64_t *sizes = p->net->sizes;
    index_set a = indices_of(p, first);
    double own_volume = wf_volume(sizes, a);
    pairing best = {.second = NO_TENSOR};
    for (int second = 0; second < p->count; second++) {
        index_set b = indices_of(p, second);
        if (second == first)
            continue;
        pairing pair = {second, (a ^ b) | (a & b & thrice), .apart = (a & b) == 0};
        pair.growth = wf_volume(sizes, pair.kept) - own_volume - wf_volume(sizes, b);
        pair.cost = wf_volume(sizes, a | b);
        if (best.second == NO_TENSOR || is_better(&pair, &best))
            best = pair;
    }
    return best;
}

/* A step changes the worth of no pair but those with its result. So each tensor keeps its best
 * pair, and looks for another only when that has gone and could still be the best of all. */
static void contract_best_pair(pending *p, pairing *pairs)
{
    index_set twice, thrice;
    count_uses(p, &twice, &thrice);
    pairing *best = NULL;
    while (!best || best->stale) {
        if (best)
            *best = pair_up(p, (int)(best - pairs), thrice);
        best = pairs;
        for (pairing *pair = pairs; pair < pairs + p->count; pair++)
            if (is_better(pair, best) || (best->stale && !pair->stale && !is_better(best, pair)))
                best = pair;
    }
    int own = (int)(best - pairs), kept = (int)wf_min(own, best->second);
    int gone = (int)wf_max(own, best->second);
    p->numbers[kept] = add_step(p->net, p->numbers[kept], p->numbers[gone], best->kept);
    p->numbers[gone] = p->numbers[--p->count];
    pairs[gone] = pairs[p->count];
    for (pairing *pair = pairs; pair < pairs + p->count; pair++) {
        pair->stale |= pair->second == kept || pair->second == gone;
        pair->second = pair->second == p->count ? gone : pair->second;
    }
    count_uses(p, &twice, &thrice);
    pairs[kept] = pair_up(p, kept, thrice);
}

static weft_status contract_greedily(weft_context *ctx, pending *p)
{
    void *memory = NULL;
    TRY(wf_host_scratch(ctx, p->count * (int64_t)sizeof(pairing), &memory));
    pairing *pairs = memory;
    index_set twice, thrice;
    count_uses(p, &twice, &thrice);
    for (int i = 0; i < p->count; i++)
        pairs[i] = pair_up(p, i, thrice);
    while (p->count > MOST_SEARCHED)
        contract_best_pair(p, pairs);
    return WEFT_OK;
}

/* ---- Exact: the best way to make each subset of the tensors, from those of its two parts */

typedef struct {
    index_set all, kept;   /* of its tensors, and of their contraction */
    double cost, elements; /* elements of intermediates, which settle a tie */
    unsigned part;
} subset;

static void split_best(const int64_t *sizes, subset *subsets, unsigned members)
{
    subset *whole = &subsets[members];
    unsigned rest = members & (members - 1); /* the first member stays out of `part` */
    for (unsigned part = rest; part != 0; part = (part - 1) & rest) {
        const subset *a = &subsets[part], *b = &subsets[members ^ part];
        double cost = a->cost + b->cost + wf_volume(sizes, a->kept | b->kept);
        double elements = a->elements + b->elements;
        if (part == rest || cost < whole->cost ||
            (cost == whole->cost && elements < whole->elements)) {
            whole->cost = cost;
            whole->elements = elements;
            whole->part = part;
        }
    }
    whole->elements += rest ? wf_volume(sizes, whole->kept) : 0;
}

/* NOLINTNEXTLINE(misc-no-recursion): at most MOST_SEARCHED deep */
static int add_subset(pending *p, const subset *subsets, unsigned members)
{
    const subset *whole = &subsets[members];
    if (whole->part == 0)
        return p->numbers[__builtin_ctz(members)];
    int left = add_subset(p, subsets, members ^ whole->part);
    int right = add_subset(p, subsets, whole->part);
    return add_step(p->net, left, right, whole->kept);
}

static weft_status contract_in_best_order(weft_context *ctx, pending *p)
{
    unsigned everything = (1U << p->count) - 1;
    void *memory = NULL;
    TRY(wf_host_scratch(ctx, (everything + 1) * (int64_t)sizeof(subset), &memory));
    subset *subsets = memory;
    subsets[0] = (subset){0};
    for (unsigned members = 1; members <= everything; members++)
        subsets[members] = (subset){.all = subsets[members & (members - 1)].all |
                                           indices_of(p, __builtin_ctz(members))};
    for (unsigned members = 1; members <= everything; members++) {
        subsets[members].kept =
            subsets[members].all & (p->net->output | subsets[everything ^ members].all);
        split_best(p->net->sizes, subsets, members);
    }
    add_subset(p, subsets, everything);
    return WEFT_OK;
}

weft_status wf_choose_path(weft_context *ctx, network *net)
{
    void *numbers = NULL;
    TRY(wf_host_scratch(ctx, net->operand_count * (int64_t)sizeof(int), &numbers));
    pending p = {net, numbers, net->operand_count};
    for (int i = 0; i < p.count; i++)
        p.numbers[i] = i;
    sum_lone_indices(&p);
    if (p.count > MOST_SEARCHED)
        TRY(contract_greedily(ctx, &p));
    return contract_in_best_order(ctx, &p);
}
