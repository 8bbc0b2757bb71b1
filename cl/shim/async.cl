/* Copies from global to local memory that run beside the work-item that starts them.
 *
 *     copy_async_16(&tile[i], source, true);  ...  commit_copies();
 *     wait_for_copies(1);  sync_group();      all but the latest commit can now be read
 *
 * Both addresses are aligned to the size. Where `wanted` is false, zeros arrive and the source is
 * not read. The portable bodies copy at once, and so wait for memory. Where COPIES_ASYNC is 0, a
 * loop does better to fetch_bits before its arithmetic and land_bits after it. */
#include "cl/shim/types.cl"

#define COPIES_ASYNC (PTX_ARCH >= 80)

#if COPIES_ASYNC

#define COPY_ASYNC(level, size, to, from, bytes)                                                   \
    asm volatile("cp.async." level ".shared.global [%0], [%1], " size                              \
                 ", %2;" ::"r"(local_address(to)),                                                 \
                 "l"(from), "r"(bytes)                                                             \
                 : "memory")
#define copy_async_4(to, from, wanted) COPY_ASYNC("ca", "4", to, from, (wanted) ? 4 : 0)
#define copy_async_8(to, from, wanted) COPY_ASYNC("ca", "8", to, from, (wanted) ? 8 : 0)
#define copy_async_16(to, from, wanted) COPY_ASYNC("cg", "16", to, from, (wanted) ? 16 : 0)
#define copy_async_cached_16(to, from, wanted) COPY_ASYNC("ca", "16", to, from, (wanted) ? 16 : 0)
#define commit_copies() asm volatile("cp.async.commit_group;" ::: "memory")
#define wait_for_copies(pending) asm volatile("cp.async.wait_group %0;" ::"n"(pending) : "memory")

#else

/* These copy the bits of any type, which clang's alias analysis must be told. CUDA's vectors are
 * structs, which cannot take the attribute. */
#ifdef __CUDACC__
#define MAY_ALIAS
#else
#define MAY_ALIAS __attribute__((may_alias))
#endif
typedef uint MAY_ALIAS any_4;
typedef uint2 MAY_ALIAS any_8;
typedef uint4 MAY_ALIAS any_16;

#define COPY_NOW(type, zero, to, from, wanted)                                                     \
    (*(local type *)(to) = (wanted) ? *(global const type *)(from) : zero)
#define copy_async_4(to, from, wanted) COPY_NOW(any_4, 0, to, from, wanted)
#define copy_async_8(to, from, wanted) COPY_NOW(any_8, make_uint2(0, 0), to, from, wanted)
#define copy_async_16(to, from, wanted) COPY_NOW(any_16, make_uint4(0, 0, 0, 0), to, from, wanted)
#define copy_async_cached_16 copy_async_16 /* for data that the next group reads too */
#define commit_copies() ((void)0)
#define wait_for_copies(pending) ((void)0)

/* `bytes` is a constant: 2, 4, 8 or 16. */
DEVICE uint4 fetch_bits(global const void *from, int bytes, bool wanted)
{
    uint4 bits = make_uint4(0, 0, 0, 0);
    if (wanted && bytes == 16) {
        bits = *(global const any_16 *)from;
    } else if (wanted && bytes == 8) {
        uint2 pair = *(global const any_8 *)from;
        bits = make_uint4(pair.x, pair.y, 0, 0);
    } else if (wanted) {
        bits.x = bytes == 4 ? *(global const any_4 *)from : *(global const ushort *)from;
    }
    return bits;
}

DEVICE void land_bits(local void *to, int bytes, uint4 bits)
{
    if (bytes == 16)
        *(local any_16 *)to = bits;
    else if (bytes == 8)
        *(local any_8 *)to = make_uint2(bits.x, bits.y);
    else if (bytes == 4)
        *(local any_4 *)to = bits.x;
    else
        *(local ushort *)to = (ushort)bits.x;
}

#endif

/* One element of type T. */
#if T_BYTES == 4
#define copy_async_element copy_async_4
#elif T_BYTES == 8
#define copy_async_element copy_async_8
#elif T_BYTES == 16
#define copy_async_element copy_async_16
#else
#define copy_async_element(to, from, wanted) (*(to) = (wanted) ? *(from) : ZERO)
#endif

/* A hint to bring the 128 bytes around an address into the cache that all groups share. */
#if PTX_ARCH
#define prefetch_line(address) asm volatile("prefetch.global.L2 [%0];" ::"l"(address))
#else
#define prefetch_line(address) ((void)0)
#endif
