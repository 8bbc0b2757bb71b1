/* The three launches of step k of the reduction that lib/eig/hessenberg.inc describes. No group
 * waits for another. */
#include "cl/eig/dialect.cl"
#include "lib/eig/hessenberg.inc"

#define OPERANDS                                                                                   \
    STACK(T, h), STACK(T, tau), STACK(T, work), STACK(T, partials), int n, int k, int parts

/* A group has a matrix. */
KERNEL(ITEMS)
void hessenberg_reflector(OPERANDS)
{
    MEMBERS_ROOM(room);
    long matrix = GROUP;
    next_reflector(MATRIX(h, matrix), MATRIX(tau, matrix), MATRIX(work, matrix), n, k, room);
}

/* A group has COLUMNS of the columns after k, and its work-items take the rows in turn. It finds
 * those columns' elements of v' h, and their part of h v. */
KERNEL(PASS_ITEMS)
void hessenberg_pass(OPERANDS)
{
    SHARED T sums[COLUMNS][PASS_ITEMS];
    SHARED T column_v[COLUMNS], column_w[COLUMNS], column_next[COLUMNS];
    long matrix = GROUP / parts;
    int part = GROUP % parts, left = k + 1 + part * COLUMNS;
    global const T *v = &AT(work, matrix, k % 2, 0), *next = &AT(work, matrix, 1 - k % 2, 0);
    if (ITEM < COLUMNS) {
        int j = min(left + ITEM, n - 1);
        column_v[ITEM] = conjugate(v[j]);
        column_w[ITEM] = AT(work, matrix, WF_CHANGE_W, j);
        column_next[ITEM] = left + ITEM < n ? next[j] : ZERO;
    }
    sync_group();

    T products[COLUMNS];
    UNROLL
    for (int c = 0; c < COLUMNS; c++)
        products[c] = ZERO;
    global T *first = &AT(h, matrix, 0, left);
    int pitch = (int)h_strides.column;
    NO_UNROLL
    for (int i = ITEM; i < n; i += PASS_ITEMS) {
        global T *row = first + i;
        SETTLE_POINTER(row);
        T elements[COLUMNS], sum = ZERO;
        UNROLL
        for (int c = 0; c < COLUMNS; c++)
            elements[c] = left + c < n ? row[c * pitch] : ZERO;
        T z = AT(work, matrix, WF_CHANGE_Z, i), old = v[i], own = conjugate(next[i]);
        UNROLL
        for (int c = 0; c < COLUMNS; c++) {
            T element = multiply_add(-z, column_v[c], multiply_add(-old, column_w[c], elements[c]));
            sum = multiply_add(element, column_next[c], sum);
            products[c] = multiply_add(own, element, products[c]);
            if (left + c < n)
                row[c * pitch] = element;
        }
        AT(partials, matrix, part, i) = sum;
    }

    UNROLL
    for (int c = 0; c < COLUMNS; c++)
        sums[c][ITEM] = products[c];
    sync_group();
    const int span = PASS_ITEMS / COLUMNS;
    T sum = ZERO;
    for (int i = ITEM % span; i < PASS_ITEMS; i += span)
        sum += sums[ITEM / span][i];
    sums[ITEM / span][ITEM % span] = sum;
    sync_group();
    if (ITEM < COLUMNS && left + ITEM < n) {
        sum = ZERO;
        for (int i = 0; i < span; i++)
            sum += sums[ITEM][i];
        AT(work, matrix, WF_TIMES_LEFT, left + ITEM) = sum;
    }
}

/* A group adds up SUM_ROWS elements of h v, and its work-items take the parts in turn. */
KERNEL(ITEMS)
void hessenberg_sums(OPERANDS)
{
    SHARED T sums[ITEMS];
    int groups = (n + SUM_ROWS - 1) / SUM_ROWS, i = GROUP % groups * SUM_ROWS + ITEM % SUM_ROWS;
    long matrix = GROUP / groups;
    T sum = ZERO;
    UNROLL_BY_4
    for (int part = i < n ? ITEM / SUM_ROWS : parts; part < parts; part += ITEMS / SUM_ROWS)
        sum += AT(partials, matrix, part, i);
    sums[ITEM] = sum;
    sync_group();
    if (ITEM < SUM_ROWS && i < n) {
        for (int other = ITEM + SUM_ROWS; other < ITEMS; other += SUM_ROWS)
            sum += sums[other];
        AT(work, matrix, WF_TIMES_RIGHT, i) = sum;
    }
}
