/* The parser of CUDA C++. A scan notes where each declaration is, and nothing is parsed until the
 * kernel needs it, so the host's code may be any C++. A template is instantiated by parsing its
 * tokens again, in a scope that binds its parameters. */
#ifndef WF_LAUNCH_CUDA_PARSER_H
#define WF_LAUNCH_CUDA_PARSER_H

#include "lib/launch/cuda/tree.h"

/* Where the parser is. */
typedef struct {
    const token *at;
    scope *scope;
    function *function;
    bool in_angles; /* a '>' ends the expression */
    int depth;
} position;

typedef struct {
    reader *r;
    const token *first, *at;
    const token *request; /* the name of the kernel that is asked for, which follows the text */
    scope *scope, *global;
    function *function;
    bool in_angles;
    int entered, outer_depth; /* declarations that wait for this one, and their nesting */
    int serial;
    node *open_switch;
    int64_t steps; /* of the evaluator */
    symbol **buckets;
    struct name **names; /* by token: the name that was last read there */
} parser;

/* ---- parser.c: moving among tokens */

/* Preprocesses the source behind CUDA's own headers, and scans it. */
void wf_open_parser(parser *p, reader *r, const char *request);

static inline bool wf_at(const parser *p, const char *spellings)
{
    return wf_spelled(p->at, spellings);
}

/* What follows a token, or all that a bracket holds. */
static inline const token *wf_after(const token *t)
{
    return t + t->span + (t->kind != END);
}

bool wf_omit(parser *p, const char *spellings);
void wf_need(parser *p, const char *spelling);
const token *wf_need_name(parser *p);
bool wf_is_name(const token *t);
_Noreturn void wf_unexpected(parser *p, const char *expected);
/* What follows the '>' that closes a '<', or NULL. */
const token *wf_after_angles(const token *opening);
word *wf_word_of(parser *p, const char *text);
const char *wf_spell_tokens(parser *p, const token *first, const token *end);

/* Around the reading of another declaration. */
position wf_detour(parser *p, const token *at, scope *s);
void wf_resume(parser *p, position from);
/* Runs `action`, and returns false if it ends in wf_mismatch, or with `any` in any fault. */
bool wf_attempt(parser *p, void (*action)(parser *, void *), void *state, bool any);

/* ---- scope.c */

#define CONSTRUCTOR_WORD "a constructor"
#define CONVERSION_WORD "a conversion"

scope *wf_new_scope(parser *p, scope_kind kind, scope *parent);
void wf_use_scope(parser *p, scope *user, scope *used, const token *from);
symbol *wf_declare(parser *p, scope *s, const word *w, symbol_kind kind, const token *declared);
void wf_append_symbol(parser *p, symbols *list, symbol *s);
/* All that one scope declares so, the latest first. */
symbols wf_declared_in(parser *p, const scope *s, const word *w);
/* With `from`, a namespace shows only what is declared before that token. */
symbols wf_look_in(parser *p, scope *s, const word *w, const token *from);
symbols wf_look_up(parser *p, const word *w, const token *from);
/* The same, but past the members of classes, as for an operator. */
symbols wf_look_up_free(parser *p, const word *w, const token *from);
scope *wf_namespace_of(scope *s);

/* ---- scan.c */

void wf_scan(parser *p, scope *s, const token *first, const token *end);
/* Scans a using or a namespace, and returns what follows it. */
const token *wf_scan_directive(parser *p, scope *s, const token *first);
const token *wf_after_attributes(const token *t);
/* The ',' or ';' that ends an initial value, or the bracket that closes around it. */
const token *wf_end_of_initial(parser *p, const token *t);
/* Reads the name that starts with `operator`. */
const word *wf_operator_word(parser *p, const token **at);
bool wf_note_storage(const token *t, storage *s);

/* ---- names.c */

typedef struct name {
    const token *at, *end;
    const word *word;
    const scope *read_in;
    bool is_qualified, has_arguments;
    symbols found;
    symbol *symbol; /* resolved, unless it names functions or nothing */
    arguments arguments;
    const type *type; /* if it names one */
} name;

/* Reads a name with its qualifiers and template arguments; as a member, if `object` is given. */
const name *wf_read_name(parser *p, record *object);
void wf_resolve(parser *p, symbol *s);
_Noreturn void wf_undeclared(parser *p, const name *n, const char *what);

/* ---- types.c */

extern const type wf_void, wf_null_pointer, wf_dependent;

const type *wf_number(number_kind number);
type *wf_copy_type(parser *p, const type *t);
const type *wf_pointer_to(parser *p, const type *inner);
const type *wf_reference_to(parser *p, const type *inner, bool is_rvalue);
const type *wf_array_of(parser *p, const type *inner, int64_t length);
/* Adds the qualifiers of `qualifiers`, which for an array go to its elements. */
const type *wf_qualified(parser *p, const type *t, const type *qualifiers);
const type *wf_unqualified(parser *p, const type *t);
/* As a parameter has it: no array, and no qualifiers. */
const type *wf_decayed_type(parser *p, const type *t);
const type *wf_element_of(const type *t);
const type *wf_referred(const type *t);
bool wf_same_type(const type *a, const type *b);
/* The same, but for their own qualifiers. */
bool wf_alike(const type *a, const type *b);
bool wf_same_arguments(const arguments *a, const arguments *b);
bool wf_is_dependent(const type *t);
bool wf_is_arithmetic(const type *t);
const type *wf_promoted(const type *t);
const type *wf_common_type(const type *a, const type *b);
int64_t wf_bytes_of(parser *p, const type *t);
int64_t wf_alignment_of(parser *p, const type *t);
bool wf_holds_pointers(parser *p, const type *t);
const char *wf_type_text(parser *p, const type *t);

/* ---- declarator.c */

typedef struct {
    const type *type;
    storage storage;
    int64_t alignment;
} specifiers;

bool wf_at_declaration(parser *p);
/* Whether a type follows, and not an expression such as float(x). */
bool wf_at_type(parser *p);
void wf_read_attributes(parser *p, int64_t *alignment);
specifiers wf_read_specifiers(parser *p);
const type *wf_read_pointers(parser *p, const type *t);
/* *declared is NULL where there is no name. */
const type *wf_read_declarator(parser *p, specifiers *s, const token **declared);
const type *wf_read_type(parser *p);

/* ---- record.c */

record *wf_new_record(parser *p, const token *keyword, const char *title, scope *outer);
/* Reads what starts with struct, class, union or enum. */
const type *wf_read_tagged(parser *p);
/* The ':' or '{' that starts the definition after such a keyword, or NULL; and the last name. */
const token *wf_head_of(const token *keyword, const token **tag);
scope *wf_members_of(parser *p, record *r);
field *wf_add_field(parser *p, record *r, const token *declared, const type *t);
void wf_lay_out(parser *p, record *r);
void wf_complete(parser *p, record *r);
bool wf_derives_from(parser *p, record *derived, const record *base);
/* The part of an object that is a base or an anonymous member, or the object itself. */
node *wf_part_of(parser *p, node *object, const record *part);
node *wf_field_of(parser *p, node *object, field *f);

/* ---- template.c */

template_parameters wf_template_parameters(parser *p, const token *header);
arguments wf_read_arguments(parser *p);
/* Passes an expression if it holds a placeholder, and gives its number, or -1; otherwise 0. */
int wf_pass_placeholder(parser *p, const token *end);
/* A scope in which the parameters stand for the arguments, whose gaps it fills from defaults. */
scope *wf_bind(parser *p, const token *header, scope *outer, arguments *given);
scope *wf_bind_placeholders(parser *p, const token *header, scope *outer, arguments *unknown);
bool wf_deduce(parser *p, const type *pattern, const type *actual, arguments *deduced);
/* As for a call's argument, or the initial value of an `auto`. */
bool wf_deduce_from(parser *p, const type *pattern, const node *value, arguments *deduced);
const type *wf_deduce_auto(parser *p, const type *pattern, const node *value);
specialisation *wf_specialisation(parser *p, symbol *template, arguments given, bool *is_new);
/* A class, alias or variable template's instance, as a resolved symbol. */
symbol *wf_instantiate(parser *p, const symbols *found, arguments given);
/* The declaration that defines an instance, and the scope to read it in. */
symbol *wf_choose_pattern(parser *p, symbol *template, const arguments *given, scope **bound);

/* ---- function.c */

/* NULL where the arguments do not fit the template, or a type is unknown. */
function *wf_signature_of(parser *p, symbol *s, arguments given);
function *wf_deducible_signature(parser *p, symbol *s);
void wf_read_signature_tail(parser *p, function *f);
bool wf_same_parameters(const function *a, const function *b);
/* The definition with its body read; NULL for a built-in. */
function *wf_defined(parser *p, function *f, const token *use);

/* ---- overload.c */

typedef struct {
    const token *at;
    symbols candidates;
    arguments explicit_arguments;
    node *object; /* for methods */
    nodes values;
    bool only_templates; /* as in f<>(x) */
    bool is_operator;    /* the first value is the object, for a method */
    bool only_implicit;  /* explicit constructors do not count */
    bool only_standard;  /* nor do conversions by constructors and methods */
} call_site;

/* NULL if none fits. */
function *wf_choose(parser *p, const call_site *call);
node *wf_call_of(parser *p, function *f, const call_site *call);
node *wf_call(parser *p, const call_site *call, const char *title);
/* Adds the functions that the values' own namespaces have. */
void wf_add_associated(parser *p, call_site *call, const word *w);

/* ---- convert.c */

/* How well a value fits a type. What is less than a STEP counts only between two references, as
 * T & and const T &. */
enum {
    EXACT = 0,
    STEP = 4,
    PROMOTION = 8 * STEP,
    CONVERSION = 16 * STEP,
    BY_USER = 64 * STEP,
    ELLIPSIS = 128 * STEP,
    NO_FIT = 256 * STEP
};

int wf_fit(parser *p, node *value, const type *to, bool only_standard);
/* For a reference, the result is the pointer that stands for it. */
node *wf_converted(parser *p, node *value, const type *to);
node *wf_cast(parser *p, node *value, const type *to, bool reinterprets);
node *wf_condition(parser *p, node *value);
/* A number or a pointer, if an array or a struct can become one. */
node *wf_scalar(parser *p, node *value);

/* ---- initialise.c */

/* T(values), or T = values[0] if it is implicit. */
node *wf_construct(parser *p, const token *at, const type *t, nodes values, bool is_implicit);
node *wf_from_braces(parser *p, const type *t, node *braces);
/* The statement that gives `target` a value, or its default if that is NULL; NULL for nothing. */
node *wf_initialise(parser *p, node *target, node *value);
/* Reads "= x", "(x)" or "{x}", and may complete *t; NULL if none follows. */
node *wf_read_initial(parser *p, const type **t);
/* Reads a constructor's list, and adds a statement for each field. */
void wf_initialise_fields(parser *p, node *object, node *block);

/* ---- operators.c */

node *wf_node(parser *p, node_kind kind, const token *at, const type *t, node *a, node *b);
void wf_append(parser *p, nodes *list, node *n);
node *wf_integer(parser *p, const token *at, const type *t, int64_t value);
bool wf_has_address(const node *n);
node *wf_addressable(parser *p, node *n);
node *wf_address(parser *p, node *n);
node *wf_dereference(parser *p, node *pointer);
/* What a node of reference type refers to; any other node as it is. */
node *wf_followed(parser *p, node *n);
node *wf_use(parser *p, const token *at, variable *v);
node *wf_unary(parser *p, const token *op, node *a, bool is_postfix);
node *wf_binary(parser *p, const token *at, const char *op, node *a, node *b);
node *wf_assign(parser *p, const token *op, node *a, node *b);
node *wf_subscript(parser *p, const token *at, node *a, node *b);
node *wf_choice(parser *p, const token *at, node *test, node *yes, node *no);
/* The call of an overloaded operator, or NULL. */
node *wf_overloaded(parser *p, const token *at, const char *op, node *a, node *b);

/* ---- evaluate.c */

/* A constant in place of an operation on constants. */
node *wf_folded(parser *p, node *n);
/* The value as constants and lists of them, or NULL. */
node *wf_evaluate(parser *p, node *n);
int64_t wf_wrapped(const type *t, int64_t value);

/* ---- literal.c, expression.c and lambda.c */

node *wf_read_literal(parser *p);
node *wf_expression(parser *p);
/* An assignment, or braces. */
node *wf_read_operand(parser *p);
/* Reads a list in parentheses. */
nodes wf_read_values(parser *p);
node *wf_read_constant(parser *p);
/* The object of the method or lambda that is being read, which has `part`; or NULL. */
node *wf_self(parser *p, const token *at, const record *part);
node *wf_read_lambda(parser *p);
node *wf_function_as_value(parser *p, const name *n);

/* ---- variable.c and statement.c */

variable *wf_new_local(parser *p, const token *declared, const type *t);
void wf_resolve_variable(parser *p, symbol *s);
/* Reads a declaration in a function up to its ';', and adds its statements to a block. */
variable *wf_read_declaration(parser *p, node *block);
void wf_read_static_assert(parser *p);
node *wf_read_block(parser *p);

#endif
