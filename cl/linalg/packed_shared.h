/* What the kernels of packed products share with their launchers. Rows, columns and steps count
 * real numbers here: packed_source.cl says how a complex product becomes a real one. */
#ifndef WF_CL_LINALG_PACKED_SHARED_H
#define WF_CL_LINALG_PACKED_SHARED_H

#include "cl/linalg/gemm_shared.h"
#include "cl/shim/panel_shared.h"

/* The values of FORMAT: what the words of a panel hold. */
typedef int panel_format;
#define AS_TF32 0
#define AS_SPLIT 1 /* slices of heads and of tails in turn, each a TF32 */
#define AS_HALVES 2
#define AS_BYTES 3
#define AS_RESIDUES 4 /* bytes, in one plane of panels for each modulus */

/* The steps of the sum in one panel. */
#define PANEL_DEPTH(format)                                                                        \
    ((format) == AS_TF32 ? 32 : (format) == AS_SPLIT ? 16 : (format) == AS_HALVES ? 64 : 128)

/* The part of a product that is packed at one time. Arrays of two are for GEMM_A and GEMM_B. An
 * operand's panels go by plane, matrix, lines and steps; they are padded with zeros. */
typedef struct {
    int64_t first_matrix, first_line[2], first_step;
    int64_t lines[2], depth; /* of the whole product */
    int32_t matrices, line_panels[2], depth_panels;
    int32_t conjugated[2], triangle, unused;
} packed_block;

/* ---- Emulated doubles */

#define FEWEST_MODULI 14 /* with which a product is as accurate as a plain one */
#define MOST_MODULI 20
#define LIMBS 5               /* of 16 bits, in a scaled element */
#define CHUNKS 4              /* of 40 bits, in the product of the moduli */
#define SURVEYED 16           /* lines that a group surveys or reduces */
#define LONGEST_SUM (1 << 16) /* of residues, so that it stays within 2^30 */

/* What is known of a line. A drop is the base-2 logarithm of a ratio, and is never too small. */
typedef struct {
    int32_t exponent; /* of a power of two that bounds the 2-norm */
    int32_t zeros;
    float drops;     /* from a bound on the elements to each that is not zero, added up */
    float mean_drop; /* their mean, counted from the norm's bound */
    float last_drop; /* from the norm's bound to the smallest element that is not zero */
} line_survey;

typedef struct {
    double weight[CHUNKS]; /* 1 modulo this, and 0 modulo the others */
    float size, inverse, limb_residues[LIMBS];
    uint32_t whole, bias, multiplier; /* size; a multiple of it over 2^30; 2^39 over it */
} modulus_entry;

typedef struct {
    modulus_entry moduli[MOST_MODULI];
    double product[CHUNKS], inverse;
    int32_t count;   /* of the moduli in use; 0 where the plain product runs instead */
    int32_t bits[2]; /* each operand's lines are scaled to norms under 2^bits */
    int32_t unused;
} emulation;

#endif
