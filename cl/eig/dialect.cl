/* The words that lib/eig/job_shared.h asks for. SUBGROUP is 1, or else ITEMS. */
#include "cl/linalg/stack.cl"

#define TYPED(name) name
#define HOT DEVICE
#define ON_HOST 0
#define INDEPENDENT
#if IS_DOUBLE
#define TWICE(number) (number)
#else
#define TWICE(number) 0
#endif

#include "lib/eig/job_shared.h"

#define MATRIX(name, m) strided_of((global char *)&AT(name, m, 0, 0), name##_strides)

DEVICE strided strided_of(global char *at, stack_strides strides)
{
    strided m = {at, strides.row, strides.column};
    return m;
}

#if SUBGROUP == 1

#define sync_members() ((void)0)
#define sum_of_members(room, x) (x)
#define max_of_members(room, x) (x)

#else

#define SPAN 32 /* partial results that are left after the first stage of a reduction */
#define MEMBERS_ROOM(name) SHARED real name[ITEMS + SPAN]
#define sync_members sync_group_global
#define sum_of_members(room, x) reduce_members(room, x, false)
#define max_of_members(room, x) reduce_members(room, x, true)

/* The two stages have their own places, so no barrier is needed before the next reduction. */
DEVICE real reduce_members(local real *room, real x, bool takes_max)
{
    room[ITEM] = x;
    sync_group_global();
    if (ITEM < SPAN) {
        UNROLL
        for (int i = SPAN; i < ITEMS; i += SPAN)
            x = takes_max ? fmax(x, room[ITEM + i]) : x + room[ITEM + i];
        room[ITEMS + ITEM] = x;
    }
    sync_group();
    x = room[ITEMS];
    UNROLL
    for (int i = 1; i < SPAN; i++)
        x = takes_max ? fmax(x, room[ITEMS + i]) : x + room[ITEMS + i];
    return x;
}

#endif
