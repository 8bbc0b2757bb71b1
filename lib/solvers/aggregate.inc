/* The passes that gather a graph's nodes into aggregates. The roots are a maximal independent set
 * at distance 2 (Bell, Dalton and Olson, 2012), and each other node joins a root or a root's
 * follower.
 *
 * `links` has an element for each entry: its column if the coupling is strong, and otherwise its
 * own row, which changes no maximum. Each row judges for itself, so links need not be mutual. */

/* A node's claim to be a root is one of these, or else its priority. */
#define WF_NO_CLAIM 0U
#define WF_ROOT 0xffffffffU

/* A bijection on 31 bits, so that no two nodes tie. */
DEVICE uint32_t TYPED(scramble)(int64_t node)
{
    uint32_t bits = (uint32_t)node;
    for (int round = 0; round < 3; round++) {
        bits = (bits * 0x2c1b3c6dU + 0x297a2d39U) & 0x7fffffffU;
        bits ^= bits >> 15;
    }
    return bits;
}

/* ---- The graph of a matrix in blocks is the product of its moduli with a matrix of nodes. */

DEVICE void TYPED(take_moduli)(int64_t entry, global const T *values, global T *moduli)
{
    moduli[entry] = make_T(magnitude(values[entry]), 0);
}

DEVICE void TYPED(number_nodes)(int64_t row, global int32_t *nodes, global T *ones, int64_t block)
{
    nodes[row] = (int32_t)(row / block);
    ones[row] = ONE;
}

/* ---- Strength */

/* Smooth errors do not follow a coupling with the diagonal's sign, so it counts for less. */
DEVICE real TYPED(strength_of)(T entry, T diagonal)
{
    return (real_part(entry) > 0) == (real_part(diagonal) > 0) ? magnitude(entry) / 4
                                                               : magnitude(entry);
}

/* A coupling is strong if it is `threshold` times the row's strongest. A row that its diagonal all
 * but decides is left to the smoother. */
DEVICE void TYPED(link_nodes)(int64_t node, global const int64_t *starts,
                              global const int32_t *indices, global const T *values,
                              global int32_t *links, global uint32_t *claims, real threshold)
{
    int64_t first = starts[node], end = starts[node + 1];
    int64_t own = TYPED(place_of)(indices, first, end, node);
    T diagonal = own < 0 ? ZERO : values[own];
    real strongest = 0, total = 0;
    for (int64_t at = first; at < end; at++)
        if (at != own) {
            real strength = TYPED(strength_of)(values[at], diagonal);
            strongest = strength > strongest ? strength : strongest;
            total += magnitude(values[at]);
        }
    bool coupled = total > magnitude(diagonal) / 8;
    for (int64_t at = first; at < end; at++) {
        bool strong = coupled && TYPED(strength_of)(values[at], diagonal) >= threshold * strongest;
        links[at] = strong ? indices[at] : (int32_t)node;
    }
    claims[node] = coupled ? TYPED(scramble)(node) + 1 : WF_NO_CLAIM;
}

/* ---- Roots. A round spreads the greatest claim over two links. */

DEVICE uint32_t TYPED(greatest_around)(int64_t node, global const int64_t *starts,
                                       global const int32_t *links, global const uint32_t *claims)
{
    uint32_t greatest = claims[node];
    for (int64_t at = starts[node], end = starts[node + 1]; at < end; at++)
        greatest = claims[links[at]] > greatest ? claims[links[at]] : greatest;
    return greatest;
}

DEVICE void TYPED(spread_claims)(int64_t node, global const int64_t *starts,
                                 global const int32_t *links, global const uint32_t *claims,
                                 global uint32_t *spread)
{
    if (spread[node] != WF_ROOT)
        spread[node] = TYPED(greatest_around)(node, starts, links, claims);
}

/* Sets the flag while a claim is open. */
DEVICE void TYPED(settle_claims)(int64_t node, global const int64_t *starts,
                                 global const int32_t *links, global const uint32_t *spread,
                                 global uint32_t *claims, global int32_t *flag)
{
    if (claims[node] == WF_ROOT || claims[node] == WF_NO_CLAIM)
        return;
    uint32_t greatest = TYPED(greatest_around)(node, starts, links, spread);
    if (greatest == WF_ROOT)
        claims[node] = WF_NO_CLAIM;
    else if (greatest == claims[node])
        claims[node] = WF_ROOT;
    else
        *flag = 1;
}

/* ---- Members */

/* A node's owner is itself if it is a root, else the root with which it has the strongest link,
 * else -1. `followed` starts as 0. */
DEVICE void TYPED(join_roots)(int64_t node, global const int64_t *starts,
                              global const int32_t *links, global const T *values,
                              global const uint32_t *claims, global int32_t *owners,
                              global int32_t *followed)
{
    int32_t owner = claims[node] == WF_ROOT ? (int32_t)node : -1;
    real strongest = -1;
    for (int64_t at = starts[node]; at < starts[node + 1] && owner != node; at++)
        if (claims[links[at]] == WF_ROOT && magnitude(values[at]) > strongest) {
            strongest = magnitude(values[at]);
            owner = links[at];
        }
    owners[node] = owner;
    if (owner >= 0 && owner != node)
        followed[owner] = 1;
}

/* 1 for a root that founds an aggregate. One that nobody follows joins another if it can. */
DEVICE void TYPED(count_roots)(int64_t node, global const int64_t *starts,
                               global const int32_t *links, global const int32_t *owners,
                               global const int32_t *followed, global int64_t *counts)
{
    bool founds = owners[node] == node;
    for (int64_t at = starts[node]; founds && !followed[node] && at < starts[node + 1]; at++)
        founds = owners[links[at]] < 0 || !followed[owners[links[at]]];
    counts[node] = founds;
}

/* The aggregate of a node's owner, or -1. `numbers` are the exclusive sums of those counts. */
DEVICE int64_t TYPED(aggregate_of)(int64_t node, global const int32_t *owners,
                                   global const int64_t *numbers)
{
    int32_t owner = owners[node];
    return owner >= 0 && numbers[owner + 1] > numbers[owner] ? numbers[owner] : -1;
}

/* The rest join the aggregate to which their links add up to most, or in a long row that of the
 * strongest link. A node with none gets the number `none`. */
DEVICE void TYPED(join_neighbours)(int64_t node, global const int64_t *starts,
                                   global const int32_t *links, global const T *values,
                                   global const int32_t *owners, global const int64_t *numbers,
                                   global int32_t *aggregates, int64_t none)
{
    const int long_row = 64;
    int64_t chosen = TYPED(aggregate_of)(node, owners, numbers);
    int64_t first = starts[node], end = chosen < 0 ? starts[node + 1] : first;
    real strongest = -1;
    for (int64_t at = first; at < end; at++) {
        int64_t aggregate = TYPED(aggregate_of)(links[at], owners, numbers);
        if (aggregate < 0 || (aggregate == chosen && end - first <= long_row))
            continue;
        real sum = magnitude(values[at]);
        for (int64_t later = at + 1; later < end && end - first <= long_row; later++)
            sum += owners[links[later]] == owners[links[at]] ? magnitude(values[later]) : 0;
        if (sum > strongest) {
            strongest = sum;
            chosen = aggregate;
        }
    }
    aggregates[node] = (int32_t)(chosen < 0 ? none : chosen);
}
