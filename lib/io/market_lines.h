/* The entries of a Matrix Market file as nearly all programs write them: one on each line, in plain
 * decimal numbers. Threads read many such lines at once. Any other line, and every fault, is left
 * to the reader of lib/io/market.c. */
#ifndef WF_IO_MARKET_LINES_H
#define WF_IO_MARKET_LINES_H

#include "lib/io/words.h"

/* What the first lines of a file say. */
typedef enum { WF_GENERAL, WF_SYMMETRIC, WF_SKEW_SYMMETRIC, WF_HERMITIAN } wf_symmetry;

typedef struct {
    int64_t rows, columns;
    int64_t stored;   /* entries in the file, without their mirror images */
    weft_dtype dtype; /* F64, C128, I64 or U64 */

    wf_words *text;
    bool coordinates, pattern;
    wf_symmetry symmetry;
} wf_market;

typedef struct {
    int64_t row, column; /* from 1; not set for an array */
    wf_value value;
} wf_market_line;

/* Lines [start, end) of the text, and the entries of the first `count`. */
typedef struct {
    const char *start, *end;
    wf_market_line *lines;
    int64_t count;
    bool is_whole; /* or else `end` has been brought forward to a line that is not plain */
} wf_market_piece;

enum { WF_MARKET_PIECES = 64 };

/* Reads the whole lines of a text. `room` has a place for every two bytes, and for each piece. */
void wf_read_plain_lines(weft_context *ctx, const wf_market *m, const char *text, int64_t bytes,
                         wf_market_line *room, wf_market_piece pieces[WF_MARKET_PIECES]);

#endif
