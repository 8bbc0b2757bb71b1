#include "lib/eig/sweep.inc"

static TYPED(mirror) * TYPED(log_of)(const sweep *s, int chain)
{
    return (TYPED(mirror) *)s->logs + (ptrdiff_t)chain * BULGES * STEPS;
}

static void TYPED(chase_task)(const void *argument, int64_t index)
{
    const sweep *s = argument;
    int chain = s->round.first_chain + (int)index;
    T(*windows)[WINDOW][WINDOW + 1] = s->windows;
    TYPED(mirror) now[BULGES];
    TYPED(chase)(s->round, chain, s->h, s->shifts, TYPED(log_of)(s, chain), windows[chain], now);
}

static void TYPED(replay_task)(const void *argument, int64_t index)
{
    const sweep *s = argument;
    int chain = s->round.first_chain + (int)(index % s->round.chains);
    int rest = (int)(index / s->round.chains);
    TYPED(replay)
    (s->round, chain, s->first_part + rest % s->parts, rest / s->parts * LINES, s->h, s->z,
     TYPED(log_of)(s, chain));
}
