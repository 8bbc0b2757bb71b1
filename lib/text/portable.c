/* Rewrites a user's C so that gcc, an OpenCL compiler and NVRTC all read it alike.
 *
 * Each of them has hundreds of keywords, macros and functions that the others lack. So every name
 * gets a prefix, under which only lib/text/math.inc and constants.inc define anything: a variable
 * may be called `half` or `new`, and `native_sin` or `threadIdx` is unknown everywhere. */
#include "lib/text/scanner.h"
#include "lib/text/text.h"

/* What the dialects define under its own name. */
static const char unprefixed[] =
    " break case char const continue default do double else enum float for goto if inline int long "
    "restrict return short signed sizeof static struct switch typedef union unsigned void volatile "
    "while bool uchar ushort uint ulong INFINITY NAN NULL min max abs clamp re im "
    "defined __attribute__ ";

void wf_share_name(wf_scope *scope, const char *name, size_t length)
{
    scope->names[scope->name_count++] = (wf_token){WF_NAME, (int)length, name, 0};
}

void wf_expect_text(wf_scope *scope, const char *text)
{
    scope->pastes |= text && strstr(text, "##");
}

/* Whether math.inc or constants.inc may define it. */
static bool is_of_the_library(const wf_token *name)
{
    static const char functions[] =
        " acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp2 "
        "expm1 fabs fdim floor fma fmax fmin fmod frexp hypot ilogb isfinite isinf isnan isnormal "
        "labs ldexp lgamma llabs llrint llround log log10 log1p log2 logb lrint lround modf "
        "nearbyint nextafter pow remainder rint round rsqrt scalbn signbit sin sinh sqrt tan tanh "
        "tgamma trunc ";
    static const char families[] = " M FLT DBL HUGE CHAR SCHAR UCHAR SHRT USHRT INT UINT LONG "
                                   "ULONG LLONG ULLONG SIZE INT8 INT16 "
                                   "INT32 INT64 UINT8 UINT16 UINT32 UINT64 int8 int16 int32 int64 "
                                   "uint8 uint16 uint32 uint64 size "
                                   "ptrdiff ";
    wf_token without_f = *name, family = *name;
    without_f.length -= name->text[name->length - 1] == 'f';
    const char *underscore = memchr(name->text, '_', (size_t)name->length);
    family.length = underscore ? (int)(underscore - name->text) : 0;
    bool is_type = underscore && name->length == family.length + 2 && underscore[1] == 't';
    return wf_is_among(name, functions) || wf_is_among(&without_f, functions) ||
           wf_is_among(name, " _Bool true false ") ||
           (wf_is_among(&family, families) && (is_type || *name->text <= 'Z'));
}

const char *wf_prefix_of(const wf_scope *scope, const wf_token *name)
{
    if (wf_is_among(name, unprefixed) || wf_has_own_prefix(name))
        return "";
    for (int i = 0; i < scope->name_count; i++)
        if (wf_same_word(&scope->names[i], name))
            return "";
    /* Two names with prefixes would not paste into one, so then only those that need it get it. */
    return !scope->pastes || wf_why_no_name(name) || is_of_the_library(name) ? WF_USER_PREFIX : "";
}

typedef struct {
    const wf_scope *scope;
    wf_token previous, before_that;
    bool in_directive, verbatim; /* the latter to the end of the directive */
    bool literal_is_next;
    uint64_t braces; /* a bit for each that is open, the innermost lowest: 1 for a literal's */
    const char *after_enum; /* what is to follow the brace that closes an enumeration; or NULL */
} rewriter;

static void start_line(rewriter *r, bool of_directive)
{
    r->previous = r->before_that = (wf_token){.text = ""};
    r->in_directive = of_directive;
    r->verbatim = false;
}

static void add_blanks(wf_code *code, int count)
{
    wf_code_add(code, "%*s", count, "");
}

/* OpenCL C's long long has 128 bits. */
static void add_number(wf_code *code, const wf_token *t)
{
    const char *end = t->text + t->length, *second = end - 1 - (end[-1] == 'u' || end[-1] == 'U');
    bool twice = second > t->text && strchr("lL", *second) && second[-1] == *second;
    for (const char *at = t->text; at < end; at++)
        wf_code_add_bytes(code, at, !twice || at != second);
    add_blanks(code, twice);
}

/* Whether the text at a '(' reads "(type){", in the place of a value. */
static bool starts_literal(const rewriter *r, const char *at)
{
    if (r->previous.kind == WF_NAME && !wf_is(&r->previous, "return"))
        return false;
    wf_token type = wf_word_at(at + 1);
    if (wf_is(&type, "struct"))
        type = wf_word_at(type.text + type.length);
    at = type.text + type.length;
    at += strspn(at, " \t");
    return type.length > 0 && *at == ')' && at[1 + strspn(at + 1, " \t\r\n")] == '{';
}

/* C++ spells a compound literal otherwise. The parentheses keep it whole for the dialect's macros.
 */
static const char *open_literal(rewriter *r)
{
    r->literal_is_next = true;
    return "(WF_LITERAL";
}

/* Follows the braces, and returns how many bytes it put after the token. */
static size_t close_literal(rewriter *r, const wf_token *t)
{
    bool closes = wf_is(t, "}") && r->braces & 1;
    if (wf_is(t, "{")) {
        r->braces = r->braces << 1 | r->literal_is_next;
        r->literal_is_next = false;
    }
    r->braces >>= wf_is(t, "}");
    wf_code_add_bytes(r->scope->code, ")", closes);
    return closes;
}

static const char *after_blanks(const char *at)
{
    for (const char *next; (next = wf_after_gap(at)) && next != at;)
        at = next;
    return at;
}

static bool defines_enum(const wf_token *keyword)
{
    wf_token tag = wf_word_at(after_blanks(keyword->text + keyword->length));
    return *after_blanks(tag.text + tag.length) == '{';
}

/* C++ converts no int to an enumeration, so whatever is declared with one is declared as an int:
 * "typedef enum {A} name" becomes "enum {A}; typedef int name". Returns whether it has dealt with
 * the token. */
static bool rewrite_enum(rewriter *r, const wf_token *t)
{
    wf_code *code = r->scope->code;
    const wf_token *keyword = wf_is(t, "enum") ? t : &r->previous;
    wf_token next = wf_word_at(t->text + t->length);
    if (wf_is(t, "typedef") && wf_is(&next, "enum")) {
        add_blanks(code, defines_enum(&next) ? t->length : 0);
        return defines_enum(&next);
    }
    if (!wf_is(keyword, "enum"))
        return false;
    if (!defines_enum(keyword))
        wf_code_add(code, "%-*s", t->length, t == keyword ? "int" : "");
    else if (t == keyword)
        r->after_enum = wf_is(&r->previous, "typedef") ? "; typedef int " : "; int ";
    return !defines_enum(keyword);
}

/* Returns how many bytes it put after the token. */
static size_t close_enum(rewriter *r, const wf_token *t)
{
    if (!r->after_enum || !wf_is(t, "}"))
        return 0;
    const char *added = *after_blanks(t->text + 1) == ';' ? "" : r->after_enum;
    r->after_enum = NULL;
    wf_code_add(r->scope->code, "%s", added);
    return strlen(added);
}

/* Returns how many bytes it put in front of the token. */
static size_t add_token(rewriter *r, const wf_token *t)
{
    wf_code *code = r->scope->code;
    const char *inserted = "";
    bool names_directive = wf_is(&r->previous, "#") && r->before_that.kind == WF_END;
    bool follows_pragma = wf_is(&r->before_that, "#") && wf_is(&r->previous, "pragma");
    if (names_directive || follows_pragma)
        r->verbatim = names_directive ? wf_is(t, "error") : !wf_is(t, "unroll");
    bool is_ours = names_directive || r->verbatim || follows_pragma ||
                   (wf_is(&r->before_that, "wf_p") && wf_is(&r->previous, "->"));
    if (wf_is(t, "register") || (wf_is(t, "static") && !r->in_directive) ||
        (wf_is(t, "long") && wf_is(&r->previous, "long"))) {
        add_blanks(code, t->length); /* OpenCL C has no storage classes in a function */
        return 0;
    }
    if (!is_ours && rewrite_enum(r, t))
        return 0;
    if (t->kind == WF_NUMBER) {
        add_number(code, t);
        return 0;
    }
    if (t->kind == WF_NAME && !is_ours)
        inserted = wf_prefix_of(r->scope, t);
    else if (wf_is(t, "?") && !is_ours)
        inserted = " && 1 "; /* OpenCL C refuses a condition that is a float */
    else if (wf_is(t, "(") && starts_literal(r, t->text))
        inserted = open_literal(r);
    wf_code_add(code, "%s%.*s", inserted, SPELLING(t));
    return strlen(inserted);
}

void wf_add_portably(void *scope, const char *text, size_t length, uint8_t *inserted)
{
    rewriter r = {.scope = scope};
    start_line(&r, false);
    for (const char *at = text, *end = text + length, *next; at < end; at = next) {
        next = wf_after_gap(at);
        if (next != at) {
            next = next && next < end ? next : end;
            wf_code_add_bytes(r.scope->code, at, (size_t)(next - at));
            if (*at == '\n' && r.in_directive)
                start_line(&r, false);
            continue;
        }
        next = wf_after_token(at);
        next = next ? next : at + 1; /* a lone quote, as in an #error */
        wf_token t = {wf_starts_name(at)     ? WF_NAME
                      : wf_starts_number(at) ? WF_NUMBER
                                             : WF_MARK,
                      (int)(next - at), at, 0};
        if (*at == '#' && !r.in_directive)
            start_line(&r, true);
        size_t before = add_token(&r, &t), after = close_literal(&r, &t) + close_enum(&r, &t);
        if (inserted) {
            inserted[at - text] += (uint8_t)before;
            inserted[next - text] = (uint8_t)after;
        }
        r.before_that = r.previous;
        r.previous = t;
    }
}
