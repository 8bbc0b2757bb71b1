/* What a fused kernel's code uses besides the dialect. */

/* Indices that fit 32 bits. The host's compiler vectorises best where all have 64. */
#if WF_ON_DEVICE
typedef int wf_narrow;
typedef uint wf_natural;
#else
typedef long wf_narrow;
typedef ulong wf_natural;
#endif

/* So that one instruction moves both parts. */
typedef weft_c64 __attribute__((aligned(8))) wf_stored_c64;
#if HAS_FP64
typedef weft_c128 __attribute__((aligned(16))) wf_stored_c128;
#endif

#define WF_LOAD(type, buffer, at) (((WF_GLOBAL const type *)(buffer))[at])
#define WF_STORE(type, buffer, at, value) (((WF_GLOBAL type *)(buffer))[at] = (value))
#define WF_WITHIN(i, n) (((i) >= 0) & ((i) < (n)))
#define WF_CLAMPED(i, n) ((i) < 0 ? 0 : (i) < (n) ? (i) : (n)-1)

#define WF_BUFFER_MEMBER(k, qualifier) WF_GLOBAL qualifier uchar *a##k;
#define WF_TOTAL_MEMBER(k, type) type s##k;
