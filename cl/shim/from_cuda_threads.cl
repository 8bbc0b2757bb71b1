/* CUDA's barriers and lane operations in OpenCL C. */

#define cuda___syncthreads() weft_barrier()
#define cuda___threadfence_block() mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

#if PTX_ARCH
HELPER void cuda___threadfence(void)
{
    __asm__ volatile("membar.gl;" ::: "memory");
}

HELPER void cuda___syncwarp(uint mask)
{
    __asm__ volatile("bar.warp.sync %0;" ::"r"(mask) : "memory");
}
#elif WEFT_HAS_WARPS
#define cuda___threadfence() __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent")
#define cuda___syncwarp(mask)                                                                      \
    (__builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "wavefront"), __builtin_amdgcn_wave_barrier())
#else
#define cuda___threadfence() cuda___threadfence_block()
#define cuda___syncwarp(mask) weft_barrier()
#endif

/* CUDA promises a sleep of between no time and twice the time asked for. */
HELPER void cuda___nanosleep(uint nanoseconds)
{
#if PTX_ARCH
    __asm__ volatile("nanosleep.u32 %0;" ::"r"(nanoseconds));
#endif
}

HELPER long cuda_clock64(void)
{
#if PTX_ARCH
    long cycles;
    __asm__ volatile("mov.u64 %0, %%clock64;" : "=l"(cycles)::"memory");
    return cycles;
#else
    return __builtin_readcyclecounter();
#endif
}

/* ---- Lanes. Without warps they meet in local memory, where each thread has a word. */

#if USES_LANES && !PTX_ARCH
#define LANE_WORDS uint lane_words[1024]
#else
#define LANE_WORDS uint lane_words[1]
#endif
#define WORDS frame.shared->lane_words

/* The votes of the threads from `first` up to `end`, as their number or as a mask. */
HELPER uint poll(__local uint *words, bool vote, uint first, uint end, bool as_mask)
{
    words[weft_item()] = vote;
    weft_barrier();
    uint result = 0;
    for (uint i = first; i < end && i < weft_items(); i++)
        result += words[i] << (as_mask ? i % 32 : 0);
    weft_barrier();
    return result;
}

HELPER int count_votes(__local uint *words, bool vote)
{
#if PTX_ARCH
    int count;
    __asm__ volatile("{ .reg .pred p; setp.ne.s32 p, %1, 0; bar.red.popc.u32 %0, 0, p; }"
                     : "=r"(count)
                     : "r"((int)vote)
                     : "memory");
    return count;
#else
    return poll(words, vote, 0, weft_items(), false);
#endif
}

HELPER uint warp_ballot(__local uint *words, uint mask, bool vote)
{
#if PTX_ARCH
    __asm__ volatile("{ .reg .pred p; setp.ne.s32 p, %1, 0; vote.sync.ballot.b32 %0, p, %0; }"
                     : "+r"(mask)
                     : "r"((int)vote));
    return mask;
#elif WEFT_HAS_WARPS
    const int not_equal = 33; /* LLVM's ICMP_NE */
    return mask &
           (uint)(__builtin_amdgcn_uicmp(vote, 0, not_equal) >> (weft_item() & (LANES - 32)));
#else
    return mask & poll(words, vote, weft_item() & ~31U, (weft_item() | 31) + 1, true);
#endif
}

HELPER uint cuda___activemask(void)
{
#if PTX_ARCH
    uint mask;
    __asm__ volatile("activemask.b32 %0;" : "=r"(mask));
    return mask;
#elif WEFT_HAS_WARPS
    return warp_ballot(0, ~0U, true);
#else
    return weft_whole_warp();
#endif
}

#define cuda___syncthreads_count(vote) count_votes(WORDS, vote)
#define cuda___syncthreads_or(vote) (count_votes(WORDS, vote) != 0)
#define cuda___syncthreads_and(vote) (count_votes(WORDS, !(vote)) == 0)
#define cuda___ballot_sync(mask, vote) warp_ballot(WORDS, mask, vote)
#define cuda___any_sync(mask, vote) (warp_ballot(WORDS, mask, vote) != 0)
#define cuda___all_sync(mask, vote) (warp_ballot(WORDS, mask, !(vote)) == 0)

typedef enum { FROM_LANE, FROM_BELOW, FROM_ABOVE, FROM_XOR } shuffle_mode;

/* A warp is cut into segments of `width` lanes. One that would read past its own keeps its value.
 */
HELPER uint shuffle_word(__local uint *words, shuffle_mode mode, uint mask, uint word, uint by,
                         uint width)
{
#if PTX_ARCH
#define SHUFFLE_AS(name, last)                                                                     \
    __asm__ volatile("shfl.sync." name ".b32 %0, %0, %1, %2, %3;"                                  \
                     : "+r"(word)                                                                  \
                     : "r"(by), "r"((32 - width) << 8 | (last)), "r"(mask))
    if (mode == FROM_LANE)
        SHUFFLE_AS("idx", 31);
    else if (mode == FROM_BELOW)
        SHUFFLE_AS("up", 0);
    else if (mode == FROM_ABOVE)
        SHUFFLE_AS("down", 31);
    else
        SHUFFLE_AS("bfly", 31);
    return word;
#else
    int lane = weft_item() % 32;
    int first = lane & -width;
    by %= 32;
    int from = mode == FROM_LANE    ? first + by % width
               : mode == FROM_BELOW ? lane - by
               : mode == FROM_ABOVE ? lane + by
                                    : lane ^ by;
    from = from >= first + (int)width || (mode == FROM_BELOW && from < first) ? lane : from;
#if WEFT_HAS_WARPS
    return weft_shuffle_word(mask, word, from);
#else
    words[weft_item()] = word;
    weft_barrier();
    word = words[min(weft_item() - lane + from, weft_items() - 1)];
    weft_barrier();
    return word;
#endif
#endif
}

#define DEFINE_SHUFFLE(T)                                                                          \
    WEFT_FUNCTION T warp_shuffle(__local uint *words, shuffle_mode mode, uint mask, T value,       \
                                 uint by, uint width)                                              \
    {                                                                                              \
        union {                                                                                    \
            T value;                                                                               \
            uint words[2];                                                                         \
        } split = {value};                                                                         \
        split.words[0] = shuffle_word(words, mode, mask, split.words[0], by, width);               \
        if (sizeof value == 8)                                                                     \
            split.words[1] = shuffle_word(words, mode, mask, split.words[1], by, width);           \
        return split.value;                                                                        \
    }
DEFINE_SHUFFLE(int)
DEFINE_SHUFFLE(uint)
DEFINE_SHUFFLE(long)
DEFINE_SHUFFLE(ulong)
DEFINE_SHUFFLE(float)
#if HAS_FP64
DEFINE_SHUFFLE(double)
#endif

#define cuda___shfl_sync(mask, value, by, width)                                                   \
    warp_shuffle(WORDS, FROM_LANE, mask, value, by, width)
#define cuda___shfl_up_sync(mask, value, by, width)                                                \
    warp_shuffle(WORDS, FROM_BELOW, mask, value, by, width)
#define cuda___shfl_down_sync(mask, value, by, width)                                              \
    warp_shuffle(WORDS, FROM_ABOVE, mask, value, by, width)
#define cuda___shfl_xor_sync(mask, value, by, width)                                               \
    warp_shuffle(WORDS, FROM_XOR, mask, value, by, width)
