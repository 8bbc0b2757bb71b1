/* weft_einsum: bad input, the path, and memory. The values of ordinary contractions are the cases
 * of tools/check/tensor.c, and test_numpy.py. */
#include <math.h>
#include <string.h>

#include "tests/harness.h"
#include "tools/check/contraction.h"

static const layout packed[3] = {0};

static weft_status contract_as(const char *subscripts, const contraction *c)
{
    weft_array operands[MOST_FACTORS];
    for (int i = 0; i < c->count; i++)
        operands[i] = c->factors[i]->array;
    return weft_einsum(ctx, subscripts, weft_real((double)c->alpha), c->count, operands,
                       weft_real((double)c->beta), c->out->array, NULL);
}

static weft_status contract_within(int64_t scratch_bytes, const contraction *c)
{
    int64_t limit = counter(WEFT_SCRATCH_LIMIT);
    OK(weft_set(ctx, WEFT_SCRATCH_LIMIT, scratch_bytes));
    weft_status status = contract_as(c->subscripts, c);
    OK(weft_set(ctx, WEFT_SCRATCH_LIMIT, limit));
    return status;
}

TEST(mistakes_have_a_position)
{
    static const char *const mistakes[][2] = {
        {"ij,j1->i1", "position 4: an index must be a letter"},
        {"ij,jk-ik", "position 5: '-' must be part of"},
        {"ij,jk>ik", "position 5: an index must be a letter"},
        {"i..j,jk->ik", "position 1: '.' must be part of"},
        {"...i...,jk->ik", "position 4: an array has one"},
        {"ij,jk->iz", "position 8: this index of the output is in no operand"},
        {"ij,jk->ii", "position 8: this index is repeated"},
        {"ij,jk->ik,", "position 9: there is one output"},
        {"ij,jk->i->k", "position 8: there is one output"},
        {"...j,jk->k", "position 10: the output needs"},
        {"ij->ij", "position 2: count is 2, but the operands end after 1"},
        {"ij,jk,kl->il", "position 5: count is 2, but more operands follow"},
        {"ij,jkl->ik", "position 3: operands[1] is 4x5, of rank 2, but has 3 letters"},
        {"abcdefghijklmnopq,jk", "position 16: more letters"},
        {"i\xc3\xa9,jk", "position 1: an index must be a letter"},
        {"", "position 0: operands[0] is 3x4"}};
    contraction c = contraction_new(t, "ij,jk->ik", "i=3 j=4 k=5", WEFT_F32, packed);
    for (int i = 0; i < COUNT(mistakes); i++)
        REFUSED(contract_as(mistakes[i][0], &c), mistakes[i][1]);
    expect_unchanged(t, c.out);
}

TEST(conflicts_name_the_index_and_both_sizes)
{
    contraction c = contraction_new(t, "ij,jk->ik", "i=3 j=4 k=5", WEFT_F32, packed);
    REFUSED(contract_as("ij,kj->ik", &c),
            "index 'j' has size 4 in operands[0] and 5 in operands[1]");
    REFUSED(contract_as("ii,jk->ik", &c),
            "index 'i' has size 3 in operands[0] and 4 in operands[0]");
    REFUSED(contract_as("...j,...k", &c), "axis -1 of \"...\" has size 3 in operands[0] and 4");
    REFUSED(contract_as("ij,jk->ij", &c), "index 'j' has size 4 in the operands and 5 in out");
    REFUSED(contract_as("ij,jk->i", &c), "the result is 3, but out is 3x5");
    expect_unchanged(t, c.out);
}

TEST(bad_arguments_are_refused)
{
    contraction c = contraction_new(t, "i,i->i", "i=3", WEFT_F32, packed);
    weft_array one = weft_real(1), out = c.out->array, a = c.factors[0]->array;
    REFUSED(contract_as(NULL, &c), "subscripts is NULL");
    REFUSED(weft_einsum(ctx, "i", one, 1, NULL, one, out, NULL), "operands is NULL");
    REFUSED(weft_einsum(ctx, "i", one, 0, &a, one, out, NULL), "count is 0");
    REFUSED(
        weft_einsum(ctx, "i,->i", one, 2, (weft_array[]){a, weft_index(a, 0, 7)}, one, out, NULL),
        "operands[1]");
    REFUSED(
        weft_einsum(ctx, "i,->i", one, 2, (weft_array[]){a, weft_complex(0, 1)}, one, out, NULL),
        "complex to real");
    expect_unchanged(t, c.out);
}

/* The matrix chain of Cormen, Leiserson, Rivest and Stein, section 15.2. */
TEST(the_path_is_the_cheapest)
{
    static const int64_t sizes[] = {30, 35, 15, 5, 10, 20, 25};
    weft_array chain[6];
    for (int i = 0; i < COUNT(chain); i++)
        chain[i] = weft_broadcast(weft_real(0), WEFT_SHAPE(sizes[i], sizes[i + 1]));
    const char *subscripts = "ab,bc,cd,de,ef,fg";
    char text[500];
    double cost = 0;
    OK(weft_einsum_path(ctx, subscripts, 6, chain, text, sizeof text, &cost));
    ck_assert_double_eq(cost, 15125);
    ck_assert_ptr_nonnull(
        strstr(text, "t0[bd] = x1[bc] x2[cd]: 2625 multiply-adds, 175 elements\n"));
    ck_assert_ptr_nonnull(strstr(text, "total: 15125 multiply-adds\n"));
    REFUSED(weft_einsum_path(ctx, subscripts, 6, chain, text, 10, NULL), "the text needs");
}

/* From the vector's end, each step is a matrix times a vector. */
TEST(the_greedy_path_follows_a_long_chain)
{
    enum { MATRICES = 24, N = 10 };
    weft_array chain[MATRICES + 1];
    char subscripts[3 * MATRICES + 2] = "", *next = subscripts;
    for (int i = 0; i < MATRICES; i++) {
        chain[i] = weft_broadcast(weft_real(0.5), WEFT_SHAPE(N, N));
        next = stpcpy(next, (char[]){(char)('a' + i), (char)('b' + i), ',', '\0'});
    }
    chain[MATRICES] = weft_broadcast(weft_real(1), WEFT_SHAPE(N));
    *next = 'a' + MATRICES;
    double cost = 0, out[N];
    OK(weft_einsum_path(ctx, subscripts, COUNT(chain), chain, NULL, 0, &cost));
    ck_assert_double_eq(cost, MATRICES * N * N);
    OK(weft_einsum(ctx, subscripts, weft_real(1), COUNT(chain), chain, weft_real(0),
                   weft_host(out, WEFT_F64, WEFT_SHAPE(N)), NULL));
    ck_assert_double_eq_tol(out[N - 1] / pow(N * 0.5, MATRICES), 1, MATRICES * N * 0x1p-52);
}

TEST(two_operands_need_no_copy)
{
    contraction c =
        contraction_new(t, "aebd,ce->dcba", "a=16 b=3 c=24 d=20 e=12", WEFT_F64, packed);
    OK(contract_within(0, &c));
    expect_contraction(t, &c, epsilon(WEFT_F64), 0);
}

/* Slices of summed indices and of the output's, which do not divide their sizes. */
TEST_EACH(intermediates_are_sliced, 3)
{
    static const int64_t limits[] = {2000, 400, 48};
    contraction c =
        contraction_new(t, "aij,jk,kl,li->a", "a=3 i=11 j=7 k=13 l=9", WEFT_F64, packed);
    c.alpha = 2;
    c.beta = 0.5;
    OK(contract_within(limits[_i], &c));
    expect_contraction(t, &c, epsilon(WEFT_F64), 0);

    c = contraction_new(t, "ij,jk,kl->il", "i=17 j=11 k=13 l=19", WEFT_F64, packed);
    sample_fill(t, c.out, NAN);
    OK(contract_within(limits[_i], &c));
    expect_contraction(t, &c, epsilon(WEFT_F64), 0);
}

/* The sum has more bits than a double holds. */
TEST(sliced_integer_sums_are_exact)
{
    const uint64_t large = (UINT64_C(1) << 53) + 1, one = 1;
    weft_shape square = WEFT_SHAPE(7, 7);
    weft_array ones = weft_broadcast(weft_host_const(&one, WEFT_U64, WEFT_SCALAR), square);
    weft_array operands[] = {
        ones, ones, weft_broadcast(weft_host_const(&large, WEFT_U64, WEFT_SCALAR), square)};
    uint64_t sum = 0;
    int64_t limit = counter(WEFT_SCRATCH_LIMIT);
    OK(weft_set(ctx, WEFT_SCRATCH_LIMIT, 200));
    weft_status status = weft_einsum(ctx, "ij,jk,ki->", weft_int(1), 3, operands, weft_int(0),
                                     weft_host(&sum, WEFT_U64, WEFT_SCALAR), NULL);
    OK(weft_set(ctx, WEFT_SCRATCH_LIMIT, limit));
    OK(status);
    ck_assert_uint_eq(sum, large * 7 * 7 * 7);
}

TEST(no_room_is_refused_before_work_starts)
{
    contraction c = contraction_new(t, "ij,jk,kl->il", "i=3 j=4 k=5 l=6", WEFT_F64, packed);
    FAILS(contract_within(0, &c), WEFT_ERROR_MEMORY, "intermediates do not fit");
    expect_unchanged(t, c.out);
}

/* Any two of these operands have 20 indices between them that the third needs. */
TEST(an_intermediate_may_pass_the_rank_limit)
{
    weft_shape twos = {15, {2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2}};
    weft_array half = weft_broadcast(weft_real(0.5), twos), operands[] = {half, half, half, half};
    double sum = 0;
    OK(weft_einsum(ctx, "abcdefghijklmno,abcdepqrstuvwxy,fghijpqrstABCDE,klmnouvwxyABCDE->",
                   weft_real(1), 4, operands, weft_real(0), weft_host(&sum, WEFT_F64, WEFT_SCALAR),
                   NULL));
    ck_assert_double_eq(sum, 0x1p30 / 16);
}

TEST(the_output_may_be_an_operand)
{
    contraction c = contraction_new(t, "ij,jk,kl->li", "i=6 j=6 k=6 l=6", WEFT_F64, packed);
    OK(weft_copy(ctx, c.factors[1]->array, c.out->array));
    contraction aliased = c;
    aliased.factors[1] = c.out;
    OK(contract_within(6 * 6 * 8 + 100, &aliased));
    expect_contraction(t, &c, epsilon(WEFT_F64), 0);
}

TEST(an_elementwise_product_works_in_place)
{
    contraction c = contraction_new(t, "ij,j->ij", "i=31 j=17", WEFT_F64, packed);
    OK(weft_copy(ctx, c.factors[0]->array, c.out->array));
    contraction aliased = c;
    aliased.factors[0] = c.out;
    OK(contract_within(0, &aliased));
    expect_contraction(t, &c, epsilon(WEFT_F64), 0);
}

TEST(sums_keep_infinities_and_long_counts)
{
    float complex values[] = {INFINITY, 2 * I}, total = 0;
    weft_array in = weft_host(values, WEFT_C64, WEFT_SHAPE(2));
    OK(weft_einsum(ctx, "i->", weft_real(1), 1, &in, weft_real(0),
                   weft_host(&total, WEFT_C64, WEFT_SCALAR), NULL));
    ck_assert(isinf(crealf(total)) && cimagf(total) == 2);

    float count = 0;
    in = weft_broadcast(weft_real(1), WEFT_SHAPE(1 << 25));
    OK(weft_einsum(ctx, "i->", weft_real(1), 1, &in, weft_real(0),
                   weft_host(&count, WEFT_F32, WEFT_SCALAR), NULL));
    ck_assert_float_eq(count, 33554432);
}
