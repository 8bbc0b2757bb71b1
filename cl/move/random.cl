/* Philox4x32-10. A work-item turns one block into PACK elements; cpu/move/random.c says how. */
#include "cl/shim/types.cl"

DEVICE uint4 philox(uint4 counter, uint2 key)
{
    UNROLL
    for (int round = 0; round < 10; round++) {
        ulong first = (ulong)0xd2511f53u * counter.x;
        ulong second = (ulong)0xcd9e8d57u * counter.z;
        counter = make_uint4((uint)(second >> 32) ^ counter.y ^ key.x, (uint)second,
                             (uint)(first >> 32) ^ counter.w ^ key.y, (uint)first);
        key.x += 0x9e3779b9u;
        key.y += 0xbb67ae85u;
    }
    return counter;
}

#if IS_DOUBLE
typedef ulong word;
#define WORD_SCALE 0x1p-64
#else
typedef uint word;
#define WORD_SCALE 0x1p-32f
#endif

typedef union {
    uint4 all;
    word words[16 / sizeof(word)];
    pack elements;
} block;

DEVICE pack elements_of(block b, int bits)
{
    pack p = b.elements;
#if !IS_INTEGER
    UNROLL
    for (int i = 0; i < PACK; i++)
        p.at[i] = (T)(b.words[i] & ~(~(word)0 >> bits)) * WORD_SCALE;
    UNROLL
    for (int i = 0; NORMAL && i < PACK; i += 2) {
        T radius = sqrt(-2 * log(((T)b.words[i] + (T)0.5f) * WORD_SCALE));
        T half_turns = (T)b.words[i + 1] * (2 * WORD_SCALE);
        p.at[i] = radius * cospi(half_turns);
        p.at[i + 1] = radius * sinpi(half_turns);
    }
#endif
    return p;
}

KERNEL(ITEMS)
void draw(ARRAY(T, out), long size, ulong first_block, ulong seed, ulong stream,
          SCALAR(ulong, rounds), ulong block_pace, ulong stream_pace, int skipped, int bits)
{
    long index = (long)GROUP * ITEMS + ITEM;
    ulong number = first_block + VALUE(rounds) * block_pace + index;
    stream += VALUE(rounds) * stream_pace;
    block b;
    b.all =
        philox(make_uint4((uint)number, (uint)(number >> 32), (uint)stream, (uint)(stream >> 32)),
               make_uint2((uint)seed, (uint)(seed >> 32)));
    pack p = elements_of(b, bits);
    long first = index * PACK - skipped;
    global T *to = START(out) + first;
    if (first >= 0 && first + PACK <= size && (size_t)to % 16 == 0) {
        store_pack(to, p);
        return;
    }
    UNROLL
    for (int i = 0; i < PACK; i++)
        if (first + i >= 0 && first + i < size)
            to[i] = p.at[i];
}
