/* Damaged and unusual files, and saves that fail. test_numpy.py compares with NumPy and SciPy.
 */
#include <glob.h>
#include <limits.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "tests/harness.h"

#define BANNER "%%MatrixMarket matrix "

static const char *file_of(const void *bytes, size_t count)
{
    const char *path = temporary_path("input");
    FILE *file = fopen(path, "wb");
    ck_assert(file && fwrite(bytes, 1, count, file) == count && fclose(file) == 0);
    return path;
}

static void is_damaged(const char *path, const char *words)
{
    weft_array a = {0};
    int64_t in_use = counter(WEFT_BYTES_IN_USE);
    FAILS(weft_load(ctx, path, &a), WEFT_ERROR_FORMAT, words);
    ck_assert_ptr_nonnull(strstr(weft_last_error(), path));
    ck_assert(a.dtype == 0 && counter(WEFT_BYTES_IN_USE) == in_use);
}

static void loads_as(const char *path, weft_shape shape, const number *expected)
{
    weft_array a;
    OK(weft_load(ctx, path, &a));
    case_owns(t, a);
    ck_assert_int_eq(a.rank, shape.rank);
    sample *s = sample_new(t, WEFT_C128, shape, LAYOUT_HOST);
    ck_assert_int_eq(weft_size(a), s->count);
    OK(weft_copy(ctx, a, s->array));
    expect_values(t, s, expected, 0);
}

TEST(damaged_npy_headers)
{
    static const char *const cases[][2] = {
        {"{'descr': '<f4', 'fortran_order': False, 'shape': (1000000, 1000000)}", "truncated"},
        {"{'descr': '<f4', 'fortran_order': True, 'shape': (9999999999, 9999999999)}", "truncated"},
        {"{'descr': '<f4', 'fortran_order': False, 'shape': (-1,)}", "byte 61"},
        {"{'descr': '<f4', 'fortran_order': 0, 'shape': ()}", "True or False"},
        {"{'descr': '<f4', 'shape': ()}", "all of"},
        {"{'descr': '<f4', 'fortran_order': False, 'shape': (1 2)}", "a comma"},
        {"{'descr': '<f4', 'fortran_order': False, 'shape': ()} x", "after the dict"},
        {"{'descr': '<f4", "in quotes"},
        {"{'descr': '|O', 'fortran_order': False, 'shape': ()}", "'|O'"},
        {"{'descr': '<f16', 'fortran_order': False, 'shape': ()}", "without loss"},
        {"{'descr': [('a', '<f4')], 'fortran_order': False, 'shape': ()}", "structured"},
        {"{'shape': (1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1)}", "at most 16 axes"},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        char bytes[200] = "\x93NUMPY\x01";
        bytes[8] = (char)snprintf(bytes + 10, sizeof bytes - 10, "%s", cases[i][0]);
        is_damaged(file_of(bytes, sizeof bytes), cases[i][1]);
    }
    is_damaged(file_of("\x93NUMPY\x04\0\0\0", 10), "version 4.0");
    is_damaged(file_of("\x93NUMPY\x02\0\xff\xff\xff\xff", 12), "promises a header");
    is_damaged(file_of("PK\3\4\0\0", 6), ".npz");
    is_damaged(file_of("\1\2\0", 3), "neither");
    weft_array a;
    FAILS(weft_load(ctx, temporary_path("absent"), &a), WEFT_ERROR_FILE, "No such file");
    FAILS(weft_load(ctx, temporary_path(""), &a), WEFT_ERROR_FILE, "directory");
}

TEST(every_truncation_of_an_npy_file)
{
    sample *s = sample_new(t, WEFT_C64, WEFT_SHAPE(3, 2), LAYOUT_REVERSED);
    const char *path = temporary_path("whole.npy");
    OK(weft_save(ctx, s->array, path));
    loads_as(path, WEFT_SHAPE(3, 2), s->values);
    char bytes[256];
    FILE *file = fopen(path, "rb");
    size_t length = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    ck_assert_uint_eq(length, 128 + 6 * 8);
    for (size_t kept = 0; kept < length; kept++)
        is_damaged(file_of(bytes, kept), kept ? "truncated" : "empty");
}

TEST(a_failed_save_keeps_the_old_file)
{
    sample *old = sample_new(t, WEFT_F32, WEFT_SHAPE(5), LAYOUT_PACKED);
    weft_array large = weft_broadcast(old->array, WEFT_SHAPE(100000, 5));
    const char *path = temporary_path("kept.npy");
    OK(weft_save(ctx, large, path)); /* so that no kernel is compiled under the limit */
    OK(weft_save(ctx, old->array, path));
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 << 20, usual.rlim_max});
    weft_status status = weft_save(ctx, large, path);
    setrlimit(RLIMIT_FSIZE, &usual);
    FAILS(status, WEFT_ERROR_FILE, "too large");
    REFUSED(weft_save(ctx, weft_index(large, 5, 0), path), "axis 5");
    FAILS(weft_save(ctx, large, temporary_path("absent/x.npy")), WEFT_ERROR_FILE, "No such file");
    loads_as(path, WEFT_SHAPE(5), old->values);
    glob_t leftovers;
    ck_assert_int_eq(glob(temporary_path("kept.npy?*"), 0, NULL, &leftovers), GLOB_NOMATCH);
    globfree(&leftovers);
}

static void market_is(const char *text, const number *expected)
{
    loads_as(file_of(text, strlen(text)), WEFT_SHAPE(2, 2), expected);
}

TEST(matrix_market_dialects)
{
    static const char *const same[] = {
        BANNER "coordinate real general\n2 2 2\n1 1 1.5\n2 1 -20\n",
        BANNER "coordinate real general\r\n%\r\n\r\n2 2 2\r\n1 1 1.5\r\n\r\n2 1 -20",
        BANNER "coordinate real general\r2 2 2\r1 1 1.5\r2 1 -20\r",
        "\xef\xbb\xbf%%MATRIXMARKET MATRIX Coordinate REAL General\n"
        "\t2\t2\t3\n +1 1 +1.5D+00 \n% note\n2 1 -1d1\n2 1 -1.E1 % the rest\n\n",
        BANNER "array real general\n2 2\n1.5\n-20\n0\n0\n",
    };
    for (int i = 0; i < COUNT(same); i++)
        market_is(same[i], (number[]){1.5, 0, -20, 0});
    market_is(BANNER "coordinate integer symmetric\n2 2 2\n1 1 4\n2 1 3\n", (number[]){4, 3, 3, 0});
    market_is(BANNER "array integer general\n2 2\n3.0\n1e+16\n-2D1\n9007199254740993.0\n",
              (number[]){3, -20, 1e16, 0x1p53});
    market_is(BANNER "array real general\n2 2\n0.25-100\n-.5+101\n1q2\n0\n",
              (number[]){2.5e-101, 100, -5e100, 0});
    market_is(BANNER "array integer skew-symmetric\n2 2\n3\n", (number[]){0, -3, 3, 0});
    market_is(BANNER "array complex hermitian\n2 2\n1 0\n2 3\n4 0\n",
              (number[]){1, 2 - 3 * I, 2 + 3 * I, 4});
    market_is(BANNER "coordinate pattern general\n2 2 1\n1 2\n", (number[]){0, 1, 0, 0});
}

TEST(damaged_matrix_market_files)
{
    static const char *const cases[][2] = {
        {"2 2\n1\n", "line 1: 2 words, where a file with no %%MatrixMarket banner"},
        {BANNER "coordinate real\n", "must name"},
        {BANNER "coordinate quaternion general\n", "\"quaternion\" is not one of"},
        {BANNER "array pattern general\n1 1\n", "needs coordinates"},
        {BANNER "array real symmetric\n2 3\n", "must be square"},
        {BANNER "array real general\n1000000 1000000\n1\n", "truncated"},
        {BANNER "array real general\n-2 2\n", "line 2: the count of rows"},
        {BANNER "coordinate real general\n", "expected the counts"},
        {BANNER "coordinate real general\n2 2 2\n1 1 1\n", "after 1 of 2"},
        {BANNER "coordinate real general\n2 2 1\n1 1 1\n2 2 2\n", "line 4: more than"},
        {BANNER "coordinate real general\n2 2 1\n\n1 3 1\n", "line 4: the column, 3, is not from"},
        {BANNER "coordinate real general\n2 2 1\n0 1 1\n", "the row, 0"},
        {BANNER "coordinate real general\n2 2 1\n1 1 1,5\n", "\"1,5\", is not a number"},
        {BANNER "coordinate complex general\n2 2 1\n1 1 1\n", "has 4 numbers"},
        {BANNER "coordinate integer general\n2 2 1\n1 1 9223372036854775808\n", "is not from"},
        {BANNER "coordinate integer general\n2 2 1\n1 1 3.5\n", "\"3.5\", is not an integer"},
        {BANNER "coordinate integer general\n2 2 1\n1 1 1e19\n", "is not from"},
        {BANNER "coordinate real general\n2 2 1\n1 1 2024-01\n", "is not a number"},
        {BANNER "coordinate real symmetric\n3 3 3\n1 2 5\n3 1 1\n2 1 5\n",
         "line 5: entry (2, 1) mirrors that of line 3"},
        {BANNER "array real symmetric\n2 2\n1\n2\n2\n3\n", "for one triangle"},
    };
    for (int i = 0; i < COUNT(cases); i++)
        is_damaged(file_of(cases[i][0], strlen(cases[i][0])), cases[i][1]);
    static const char vast[] = BANNER "coordinate real general\n9000000 9000000 0\n";
    weft_array a;
    FAILS(weft_load(ctx, file_of(vast, strlen(vast)), &a), WEFT_ERROR_MEMORY, "9000000x9000000");
}

static bool use_german_locale(void)
{
    setenv("LOCPATH", temporary_path(""), 1);
    /* NOLINTNEXTLINE(cert-env33-c): the command is fixed */
    return system("localedef -i de_DE -f UTF-8 \"$LOCPATH/de_DE.UTF-8\"") == 0 &&
           setlocale(LC_ALL, "de_DE.UTF-8");
}

TEST(a_decimal_comma_changes_nothing)
{
    if (!use_german_locale()) {
        case_skip(t, "there is no de_DE.UTF-8");
        return;
    }
    ck_assert_str_eq(localeconv()->decimal_point, ",");
    OK(weft_trim(ctx));
    market_is(BANNER "array real symmetric\n2 2\n1.5\n2.25e1\n0\n", (number[]){1.5, 22.5, 22.5, 0});
    double z[4] = {0.5, 0, 0, 0};
    weft_array a = weft_host(z, WEFT_C128, WEFT_SHAPE(2));
    OK(weft_fft(ctx, a, a, &(weft_fft_options){.norm = WEFT_NORM_FORWARD}));
    ck_assert(z[0] == 0.25 && z[2] == 0.25);

    weft_sparse matrix;
    const char *saved = temporary_path("saved.mtx");
    OK(weft_sparse_load(ctx, temporary_path("input"), &matrix, NULL));
    OK(weft_sparse_save(ctx, matrix, saved));
    OK(weft_sparse_free(ctx, matrix));
    loads_as(saved, WEFT_SHAPE(2, 2), (number[]){1.5, 22.5, 22.5, 0});

    float x[] = {1, 2}, y[2];
    weft_arg args[] = {{"x", weft_host(x, WEFT_F32, WEFT_SHAPE(2)), 0, 0},
                       {"y", weft_host(y, WEFT_F32, WEFT_SHAPE(2)), 1, 0}};
    OK(weft_nd(ctx, "(<T>[k] y) << [k] << (<T>[k] x):\n x: fixed(2.5)\n{ y(k) = 0.5f * x(k + 1); }",
               2, args, NULL));
    ck_assert(y[0] == 1 && y[1] == 1.25F);
    ck_assert_str_eq(localeconv()->decimal_point, ",");
    setlocale(LC_ALL, "C");
}

TEST(saves_take_the_longest_name_and_follow_links)
{
    char name[NAME_MAX + 1] = {0};
    memset(name, 'a', NAME_MAX);
    const char *link = temporary_path("latest.npy"), *loop = temporary_path("loop.npy");
    ck_assert(symlink(name, link) == 0 && symlink(loop, loop) == 0);
    for (int value = 1; value <= 2; value++) { /* a new file, then over the old one */
        OK(weft_save(ctx, weft_int(value), link));
        loads_as(temporary_path(name), WEFT_SCALAR, (number[]){value});
    }
    FAILS(weft_save(ctx, weft_int(0), loop), WEFT_ERROR_FILE, "loop.npy");
}
