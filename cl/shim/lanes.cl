/* Exchanges between the LANES work-items of a warp or wave.
 *
 * The portable bodies go through local memory, with a barrier before they read it and another
 * before it is written again. So a kernel declares LANE_SCRATCH(items), hands `lanes` to each
 * operation, and has the whole group reach each of them together. NATIVE_LANES is 1 where they are
 * single instructions. */
#include "cl/shim/types.cl"

#define LANE (ITEM & (LANES - 1))
#define WARP (ITEM / LANES)

#if PTX_ARCH
#define WEFT_PTX_LANES 1
#endif

#if WEFT_PTX_LANES || defined(__AMDGCN__)
#define NATIVE_LANES 1
#define LANE_SCRATCH(items) local uint4 *lanes = 0
#else
#define NATIVE_LANES 0
#define LANE_SCRATCH(items) SHARED uint4 lanes[items]
#endif
typedef local uint4 *lane_scratch;

#if NATIVE_LANES
DEVICE uint shuffle_word(uint word, int lane)
{
#if WEFT_PTX_LANES
    asm volatile("shfl.sync.idx.b32 %0, %0, %1, 31, -1;" : "+r"(word) : "r"(lane));
    return word;
#else
    return __builtin_amdgcn_ds_bpermute((lane & (LANES - 1)) << 2, word);
#endif
}

#define SHUFFLE_WORDS(type, words)                                                                 \
    UNROLL                                                                                         \
    for (int i = 0; i < (int)(sizeof(type) + 3) / 4; i++)                                          \
    words.at[i] = shuffle_word(words.at[i], lane)
#else
#define SHUFFLE_WORDS(type, words)                                                                 \
    lanes[ITEM] = words.all;                                                                       \
    sync_group();                                                                                  \
    words.all = lanes[ITEM - LANE + (lane & (LANES - 1))];                                         \
    sync_group()
#endif

/* Defines name(lanes, value, lane) for a type of up to 16 bytes: the value that another lane
 * passed. `lane` is taken modulo LANES. */
#define DEFINE_SHUFFLE(name, type)                                                                 \
    DEVICE type name(lane_scratch lanes, type value, int lane)                                     \
    {                                                                                              \
        union {                                                                                    \
            type value;                                                                            \
            uint at[4];                                                                            \
            uint4 all;                                                                             \
        } words;                                                                                   \
        words.all = make_uint4(0, 0, 0, 0);                                                        \
        words.value = value;                                                                       \
        SHUFFLE_WORDS(type, words);                                                                \
        return words.value;                                                                        \
    }

DEFINE_SHUFFLE(shuffle_T, T)
DEFINE_SHUFFLE(shuffle_int, int)

/* 1 where the maximum of a whole warp is one instruction. */
#define REDUCES_LANES (PTX_ARCH >= 80)

/* The largest value of `width` neighbouring lanes, a power of two, for all of them. */
DEVICE int max_of_lanes(lane_scratch lanes, int value, int width)
{
#if REDUCES_LANES
    if (width == LANES) {
        asm volatile("redux.sync.max.s32 %0, %0, -1;" : "+r"(value));
        return value;
    }
#endif
    for (int distance = 1; distance < width; distance *= 2)
        value = max(value, shuffle_int(lanes, value, LANE ^ distance));
    return value;
}

/* Bit i is set where lane i passed true. */
DEVICE ulong ballot(lane_scratch lanes, bool vote)
{
#if WEFT_PTX_LANES
    uint mask;
    asm volatile("{ .reg .pred p; setp.ne.s32 p, %1, 0; vote.sync.ballot.b32 %0, p, -1; }"
                 : "=r"(mask)
                 : "r"((int)vote));
    return mask;
#elif NATIVE_LANES
    const int not_equal = 33; /* LLVM's ICMP_NE */
    return __builtin_amdgcn_uicmp(vote, 0, not_equal);
#else
    lanes[ITEM].x = vote;
    sync_group();
    ulong mask = 0;
    for (int i = 0; i < LANES; i++)
        mask |= (ulong)lanes[ITEM - LANE + i].x << i;
    sync_group();
    return mask;
#endif
}

#if LANES > 32
typedef ulong lane_mask;
#else
typedef uint lane_mask;
#endif
#define count_lanes(mask) ((int)(popcount((uint)(mask)) + popcount((uint)((ulong)(mask) >> 32))))

/* Bit i is set where lane i passed the same value, which is under 2^bits. */
DEVICE lane_mask match_bits(lane_scratch lanes, int value, int bits)
{
#if NATIVE_LANES
    lane_mask mask = ~(lane_mask)0;
    UNROLL
    for (int bit = 0; bit < bits; bit++) {
        bool set = value >> bit & 1;
        lane_mask votes = (lane_mask)ballot(lanes, set);
        mask &= set ? votes : ~votes;
    }
#else
    local int *values = (local int *)lanes;
    values[ITEM] = value;
    sync_group();
    lane_mask mask = 0;
    for (int i = 0; i < LANES; i++)
        mask |= (lane_mask)(values[ITEM - LANE + i] == value) << i;
    sync_group();
#endif
    return mask;
}

/* Orders local memory among the lanes of one warp. */
DEVICE void sync_lanes(void)
{
#if WEFT_PTX_LANES
    asm volatile("bar.warp.sync -1;" ::: "memory");
#elif NATIVE_LANES
    /* A wave runs in step, so these only keep the compiler from moving accesses across. */
    __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "wavefront");
    __builtin_amdgcn_wave_barrier();
#else
    sync_group();
#endif
}
