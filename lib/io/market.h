/* Matrix Market files, as a stream of entries. */
#ifndef WF_IO_MARKET_H
#define WF_IO_MARKET_H

#include "lib/io/market_lines.h"

/* Whether the present line starts as a banner does. */
bool wf_is_banner(const wf_words *text);

/* Reads from the banner, which is the present line, up to the line of sizes. */
weft_status wf_market_begin(wf_market *m, wf_words *text);

/* Passes each entry to `add`, counted from 0, and then its mirror image where the file's symmetry
 * gives one. An entry may come more than once, but a file that lists a mirror image too is
 * refused. */
typedef void wf_market_sink(void *target, int64_t row, int64_t column, const wf_value *value);
weft_status wf_market_entries(weft_context *ctx, wf_market *m, wf_market_sink *add, void *target);

#endif
