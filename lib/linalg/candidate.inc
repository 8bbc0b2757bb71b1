/* The choice among candidates for a pivot, for the routines of lib/linalg/routine_shared.h. */

DEVICE candidate no_candidate(void)
{
    candidate none = {-1, 0, 0};
    return none;
}

DEVICE candidate better_of(candidate a, candidate b)
{
    bool yields = b.size > a.size || (b.size == a.size && b.position < a.position);
    candidate best = {yields ? b.size : a.size, yields ? b.position : a.position,
                      yields ? b.row : a.row};
    return best;
}
