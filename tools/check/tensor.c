/* Test cases of weft_einsum: each kind of subscripts, and each way that tiles follow an index map.
 */
#include "tools/check/contraction.h"
#include "tools/check/families.h"

typedef struct {
    const char *subscripts, *sizes;
    layout layouts[3];   /* of the output, the first operand and the others */
    const char *spelled; /* what Weft is given, where that is not the explicit form */
} example;

/* clang-format off */
static const example examples[] = {
    {"nij,njk->nik", "n=200 i=8 j=8 k=8", {0}, NULL},
    {"nii->ni", "n=7 i=9", {0}, NULL},
    {"ii->", "i=33", {0, LAYOUT_PADDED}, "ii"},
    {"ij->ji", "i=19 j=23", {0, LAYOUT_CONJUGATED}, "ji"},
    {"ijk->kji", "i=64 j=3 k=32", {0}, NULL},
    {"ijk->j", "i=21 j=13 k=300", {0, LAYOUT_CONJUGATED}, NULL},
    {"ij->j", "i=3000 j=40", {LAYOUT_STRIDED}, NULL},
    {"ij->", "i=300 j=301", {0, LAYOUT_PADDED}, NULL},
    {"i,j->ij", "i=50 j=60", {0, LAYOUT_REVERSED}, "i,j"},
    {",ij->ij", "i=5 j=6", {0}, NULL},
    {"ij,ij->ij", "i=31 j=17", {0, 0, LAYOUT_FORTRAN}, NULL},
    {"ij,ji->", "i=64 j=80", {0}, NULL},
    {"ijj,kl->ik", "i=5 j=6 k=7 l=8", {LAYOUT_HOST, LAYOUT_HOST_STRIDED}, NULL},
    {"abij,bjk->abik", "a=3 b=4 i=5 j=6 k=7", {0}, "...ij, ...jk"},
    {"iab,iA->Aab", "i=4 a=3 b=2 A=5", {0}, "i...,iA->A..."},
    {"ij,jk->ik", "i=3 j=0 k=4", {0}, NULL},
    /* Rows woven between a's densest axis and the output's: whole, padded, and too short to. */
    {"aebd,ce->dcba", "a=16 b=3 c=24 d=20 e=12", {0}, NULL},
    {"adb,cd->cba", "a=21 b=37 c=9 d=18", {0}, NULL},
    {"adb,cd->cba", "a=3 b=137 c=9 d=18", {0, LAYOUT_REVERSED}, NULL},
    /* A sum over two axes, with each operand dense along another. */
    {"dac,bcd->ba", "a=20 b=18 c=24 d=32", {0}, NULL},
    {"aged,cbfg->fedcba", "a=8 b=3 c=4 d=6 e=2 f=3 g=10", {0}, NULL},
    {"fbea,cedf->dcba", "a=6 b=5 c=4 d=7 e=5 f=6", {LAYOUT_PADDED, LAYOUT_STRIDED}, NULL},
    /* Several operands, in the best order and in a greedy one. */
    {"ij,jk,kl->il", "i=30 j=4 k=25 l=6", {0}, "ij,jk,kl"},
    {"bi,oij,bj,->bo", "b=9 i=7 j=8 o=5", {LAYOUT_CONJUGATED, LAYOUT_HOST}, NULL},
    {"ab,bc,cd,de,ef,fg,gh,hi,ij,jk,kl,la->", "a=2 b=3 c=2 d=2 e=3 f=2 g=2 h=2 i=3 j=2 k=2 l=2", {0}, NULL},
};
/* clang-format on */

static void contract(test_case *t, const example *e, const contraction *c)
{
    weft_dtype dtype = (weft_dtype)c->out->array.dtype;
    weft_array operands[MOST_FACTORS];
    for (int i = 0; i < c->count; i++)
        operands[i] = c->factors[i]->array;
    expect_ok(t, weft_einsum(t->ctx, e->spelled ? e->spelled : e->subscripts,
                             constant_for(dtype, c->alpha), c->count, operands,
                             constant_for(dtype, c->beta), c->out->array, NULL));
    expect_contraction(t, c, epsilon(dtype), 0);
}

static void check_example(test_case *t, const example *e, weft_dtype dtype)
{
    if (!case_begin(t, "einsum %s %s %s", e->subscripts, e->sizes, weft_dtype_name(dtype)))
        return;
    contraction c = contraction_new(t, e->subscripts, e->sizes, dtype, e->layouts);
    c.alpha = -2;
    c.beta = 0.5;
    contract(t, e, &c);
    c.alpha = 1;
    c.beta = 0;
    contract(t, e, &c);
    case_end(t);
}

void check_tensor(test_case *t)
{
    for (int i = 0; i < COUNT(examples); i++) {
        bool conjugates = examples[i].layouts[0] == LAYOUT_CONJUGATED ||
                          examples[i].layouts[1] == LAYOUT_CONJUGATED;
        check_example(t, &examples[i], conjugates ? WEFT_C64 : i % 3 ? WEFT_F64 : WEFT_F32);
    }
}
