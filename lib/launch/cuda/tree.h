/* What the parser makes of CUDA C++: types, names and their scopes, and typed trees. In a tree,
 * templates, overloads, references and implicit conversions have all been resolved. */
#ifndef WF_LAUNCH_CUDA_TREE_H
#define WF_LAUNCH_CUDA_TREE_H

#include "lib/launch/tokens.h"

typedef struct type type;
typedef struct record record;
typedef struct scope scope;
typedef struct symbol symbol;
typedef struct function function;
typedef struct node node;

/* ---- Types */

typedef enum {
    VOID,
    INTEGER, /* also bool and enums */
    REAL,
    NULL_POINTER,
    POINTER,
    REFERENCE,
    ARRAY,
    RECORD,
    PLACEHOLDER, /* a template's parameter, or `auto`, that is still to be deduced */
    DEPENDENT    /* made from a placeholder in a way that cannot be undone */
} type_kind;

/* From INT on, each signed type has its unsigned one next, and ranks above those before it. */
typedef enum {
    NO_NUMBER,
    BOOL,
    CHAR,
    SIGNED_CHAR,
    UNSIGNED_CHAR,
    SHORT,
    UNSIGNED_SHORT,
    INT,
    UNSIGNED,
    LONG,
    UNSIGNED_LONG,
    LONG_LONG,
    UNSIGNED_LONG_LONG,
    FLOAT,
    DOUBLE
} number_kind;

struct type {
    type_kind kind;
    number_kind number;
    const char *name; /* unless it has an inner type */
    int64_t bytes;    /* of a number */
    weft_dtype dtype; /* of a number, if Weft has one like it */
    bool is_unsigned, is_const, is_volatile, is_restrict;
    bool is_rvalue; /* of a reference */
    bool is_scoped; /* of an enum */
    const type *inner;
    int64_t length;  /* of an array; 0 where it is not given */
    int placeholder; /* its number from 1, also for an array's length; -1: a length that depends */
    int depth;
    record *record;
    scope *enumerators;
};

/* A template's argument: a type, or a value of that type. */
typedef struct {
    const type *type; /* NULL while it is unknown */
    bool is_value;
    int64_t value;
    int placeholder; /* of a value, as in a type */
} argument;

typedef struct {
    argument *at;
    int count, capacity;
} arguments;

typedef struct field {
    struct field *next;
    const token *name;
    const type *type;
    int index;
    int64_t alignment;
    const token *initial; /* the '=' or '{' of its default value */
    bool is_base, is_anonymous, is_mutable;
    bool is_absent;    /* an empty base, which takes no room */
    struct cell *cell; /* for the writer: what its pointers point to */
} field;

typedef enum { NAMED, SCANNED, LAYING_OUT, COMPLETE } record_state;

struct record {
    type type;
    record_state state;
    const token *keyword, *head; /* `head` is the ':' or '{' after its name; NULL without one */
    scope *outer, *members;
    symbol *template;
    arguments arguments;
    const struct name *callee; /* if it stands for a function that is passed or named as a value */
    field *fields;
    int field_count;
    int64_t bytes, alignment;
    bool is_union, is_dependent, is_empty, is_padded, holds_pointers, holds_mutable;
    bool copies_by_members; /* one of which has its own way to be copied */
    bool has_constructors, needs_construction, has_own_copy, has_own_assignment;
    /* For the writer. */
    const char *spelling;
    record *next_mentioned;
    bool is_written;
};

/* ---- Names */

typedef enum { NAMESPACE_SCOPE, CLASS_SCOPE, TEMPLATE_SCOPE, BLOCK_SCOPE } scope_kind;

typedef struct scope_link {
    struct scope_link *next;
    scope *scope;
    const token *from;
    bool is_dependent; /* a base that a template's parameter decides */
} scope_link;

struct scope {
    scope_kind kind;
    scope *parent;
    scope_link *used; /* the namespaces of using-directives, or a class's bases */
    const char *name;
    record *record;
    symbol *first, *last; /* in the order of their declarations */
    arguments arguments;  /* that a template's scope binds */
};

typedef enum {
    NAMESPACE,
    TAG, /* of a struct, a union or an enum */
    TYPEDEF,
    ALIAS,
    VARIABLE,
    ENUMERATOR,
    FIELD,
    FUNCTION,
    USING
} symbol_kind;

typedef struct {
    bool is_typedef, is_static, is_extern, is_constexpr, is_explicit, is_friend, is_virtual;
    bool is_mutable, is_device, is_kernel, is_shared, is_constant;
} storage;

typedef struct {
    const token *name;    /* NULL if it has none */
    const token *type;    /* where that of a value starts; NULL for a type */
    const token *initial; /* its default */
} template_parameter;

typedef struct {
    template_parameter *at;
    int count, capacity;
} template_parameters;

typedef struct specialisation {
    struct specialisation *next;
    arguments arguments;
    void *made; /* a record, a function or a symbol; NULL where substitution failed */
} specialisation;

typedef enum { IN_THREAD, IN_SHARED, IN_DYNAMIC, IN_TABLE, FROM_CALLER, INLINED } residence;

typedef struct variable {
    const token *name;
    const type *type;
    residence residence;
    const function *owner;
    int slot; /* among its function's variables */
    int64_t alignment;
    bool is_constant_memory;
    node *initial;          /* if it is known before the kernel runs, and never changes */
    struct datum *computed; /* the same, for the evaluator */
    /* For the writer, unless it is a thread's own. */
    const char *spelling;
    struct cell *cell;
    struct variable *next_supplied;
} variable;

/* The scan notes only where a declaration is. Its first use parses it, and fills in the rest. */
struct symbol {
    symbol *next_in_bucket, *next_in_scope;
    symbol_kind kind;
    const word *word;
    scope *scope;
    scope *context; /* in which its text is read */
    storage storage;
    const token *name, *first, *end;
    const token *declarator;            /* unless it follows the specifiers directly */
    const token *header, *class_header; /* the '<' of template<...>: its own, and its class's */
    const token *pattern;               /* the '<' after the name of a specialisation */
    const token *qualifier;             /* of a member that is defined outside its class */
    const token *parameters, *body, *bounds;

    bool is_resolved, is_resolving;
    const type *type;
    scope *inner;
    variable *variable;
    field *field;
    node *constant;
    int placeholder;
    specialisation *specialisations;
    int specialisation_count;
    function *deducible; /* a template's signature, with placeholders */
};

typedef struct {
    symbol **at;
    int count, capacity;
} symbols;

typedef struct {
    const type *type;
    const token *name, *initial;
} parameter;

struct function {
    symbol *symbol;
    scope *scope;
    arguments arguments;
    record *owner; /* of a method or a constructor */
    const type *result;
    parameter *parameters;
    int count, capacity;
    bool has_self, is_const, is_variadic, is_constructor, is_deleted, is_defaulted;
    const token *tail;       /* what follows its signature */
    const char *opencl_name; /* of a built-in that OpenCL has under another name */
    function *definition;
    record *as_value;
    node *body;
    bool is_being_read, has_labels;
    variable **variables; /* `this` and the parameters come first */
    int variable_count, variable_capacity;
    int serial;
};

/* ---- Trees */

typedef enum {
    CONSTANT_NODE,
    STRING,
    USE,         /* of `variable` */
    MEMBER,      /* a.field, where a has an address */
    DEREFERENCE, /* *a */
    TEMPORARY,   /* a, put where it has an address */
    ADDRESS,     /* &a */
    DECAY,       /* the array a as a pointer */
    CAST,
    UNARY,
    BINARY,
    ASSIGN,  /* a op= b, where op may be empty */
    POSTFIX, /* a op= 1, giving the old value */
    CHOICE,  /* a ? b : c */
    COMMA,
    CALL,      /* function(items), with `this` first */
    CONSTRUCT, /* the same for a constructor, without `this` */
    LIST,      /* an array's or a struct's first items; the rest are zero */
    BRACES,    /* {items}, before it is known what they initialise */
    SCRATCH,   /* a variable of the writer's own, named `text` */

    BLOCK,
    DECLARE,    /* variable = a */
    INITIALISE, /* a = b, for a member or an element */
    IF,
    LOOP, /* for (; a; b) c */
    DO,   /* do c while (a) */
    SWITCH,
    CASE, /* a is NULL for default */
    LABEL,
    GOTO,
    BREAK,
    CONTINUE,
    RETURN
} node_kind;

typedef struct {
    node **at;
    int count, capacity;
} nodes;

struct node {
    node_kind kind;
    bool is_lvalue;
    bool is_implicit; /* of a cast that C would make by itself */
    int depth;
    const token *at;
    const type *type;
    const char *text; /* an operator, a string, a label or a loop's pragma */
    node *a, *b, *c;
    nodes items;
    int64_t integer;
    double real;
    variable *variable;
    field *field;
    function *function;
    const token *designator; /* of an item in braces */
    struct cell *cell;       /* of a SCRATCH */
};

#endif
