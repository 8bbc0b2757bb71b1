/* Values that the groups of one launch post for each other, in global memory.
 *
 * A slot is 64 bits: 32 of a value, and a tag. A reader that sees the tag has the value too, so no
 * fence is needed. The tag is the launch's `stamp` plus a topic from 0 to 63, so the mailbox is
 * never cleared. A kernel takes MAILBOX, which wf_pass_mailbox fills. It may wait only for a group
 * that is sure to be running. */
#include "cl/core/shared.h"

#define MAILBOX ARRAY(ulong, mailbox), uint stamp
#define MAILBOX_SLOTS ((mailbox_slots)START(mailbox) + MAILBOX_COUNTER_WORDS)
typedef global volatile ulong *mailbox_slots;

/* The number of groups that asked before this one. Exactly one work-item of each group asks. */
DEVICE int take_ticket(global ulong *mailbox)
{
    int ticket = atomic_add((global int *)mailbox, 1);
    if (ticket == GROUPS - 1)
        atomic_xchg((global int *)mailbox, 0);
    return ticket;
}

/* Whether all the launch's groups are running at once, and so may wait for each other. Nothing
 * promises that they are, as the card may be shared or partitioned. The last group to start decides
 * that they are, unless another has looked `patience` times and decided that they are not. So this
 * always ends, and every group gets the same answer. It takes the launch's tickets. */
DEVICE bool all_groups_run(global ulong *mailbox, uint stamp, int patience,
                           local volatile uint *answer)
{
    if (ITEM == 0) {
        global uint *verdict = (global uint *)(mailbox + 8); /* stamp: no; stamp + 1: yes */
        uint seen = *(global volatile uint *)verdict;
        bool is_last = take_ticket(mailbox) == GROUPS - 1;
        for (int looks = 0; seen - stamp > 1; looks++) {
            if (is_last || looks >= patience)
                atomic_cmpxchg(verdict, seen, stamp + is_last);
            seen = *(global volatile uint *)verdict;
        }
        *answer = seen - stamp;
    }
    sync_group();
    return *answer;
}

#define SLOTS_OF(type) ((int)(sizeof(type) + 3) / 4)

/* A value of an even number of slots starts at an even one, so that they can move in pairs. */
DEVICE void read_slots(mailbox_slots slots, int count, ulong *read)
{
    UNROLL_WHOLE
    for (int i = 0; i < count; i++) {
#if PTX_ARCH
        if (count % 2 == 0) {
            if (i % 2 == 0)
                asm volatile("ld.volatile.global.v2.u64 {%0, %1}, [%2];"
                             : "=l"(read[i]), "=l"(read[i + 1])
                             : "l"(slots + i));
            continue;
        }
#endif
        read[i] = slots[i];
    }
}

/* Defines post_NAME(slots, tag, value), and peek_NAME(slots, &value), which gives the value's tag,
 * or 0 while its slots disagree. */
#define DEFINE_POSTING(name, type)                                                                 \
    typedef union {                                                                                \
        type value;                                                                                \
        uint words[SLOTS_OF(type)];                                                                \
    } name##_words;                                                                                \
    DEVICE void post_##name(mailbox_slots slots, uint tag, type value)                             \
    {                                                                                              \
        name##_words split;                                                                        \
        split.words[0] = 0;                                                                        \
        split.value = value;                                                                       \
        UNROLL                                                                                     \
        for (int i = 0; i < SLOTS_OF(type); i++)                                                   \
            slots[i] = (ulong)tag << 32 | split.words[i];                                          \
    }                                                                                              \
    DEVICE uint peek_##name(mailbox_slots slots, type *value)                                      \
    {                                                                                              \
        name##_words split;                                                                        \
        ulong read[SLOTS_OF(type)];                                                                \
        read_slots(slots, SLOTS_OF(type), read);                                                   \
        uint tag = (uint)(read[0] >> 32), differences = 0;                                         \
        UNROLL                                                                                     \
        for (int i = 0; i < SLOTS_OF(type); i++) {                                                 \
            split.words[i] = (uint)read[i];                                                        \
            differences |= (uint)(read[i] >> 32) ^ tag;                                            \
        }                                                                                          \
        *value = split.value;                                                                      \
        return differences ? 0 : tag;                                                              \
    }
