/* Sorts a few thousand keys with their rows. A subgroup, of `subgroup` members, has one key. They
 * count the keys that come before it, add their counts in local memory, and copy its row to that
 * place. */
#include "cl/linalg/stack.cl"

KERNEL(ITEMS)
void order(STACK(const real, keys), STACK(real, sorted), STACK(const T, src), STACK(T, dst),
           long batch, int count, long columns, int skip, int skipped, int descending, int subgroup)
{
    SHARED int places[ITEMS];
    long task = (long)GROUP * (ITEMS / subgroup) + ITEM / subgroup;
    long matrix = task / count;
    int own = task % count + (task % count >= skip ? skipped : 0);
    real key = matrix < batch ? AT(keys, matrix, own, 0) : 0;
    places[ITEM] = 0;
    sync_group();
    int ahead = 0;
    for (int i = ITEM % subgroup; matrix < batch && i < count; i += subgroup) {
        int other = i + (i >= skip ? skipped : 0);
        real theirs = AT(keys, matrix, other, 0);
        bool less = is_less(theirs, key), greater = is_less(key, theirs);
        ahead += less == greater ? other < own : descending ? greater : less;
    }
    atomic_add(&places[ITEM / subgroup], ahead);
    sync_group();
    if (matrix >= batch)
        return;
    int place = places[ITEM / subgroup];
    if (ITEM % subgroup == 0)
        AT(sorted, matrix, place, 0) = key;
    for (long j = ITEM % subgroup; j < columns; j += subgroup)
        AT(dst, matrix, place, j) = AT(src, matrix, own, j);
}
