# Reads the public headers, as `cc -E -dD` gives them, for one of the writers beside this file:
#
#     cc -E -dD -Iinclude include/weft.h | awk -f headers.awk -f python.awk
#
# A writer defines begin(), end(), and a function for each kind of declaration:
#
#     on_constant(name, value)    a #define of a plain number
#     on_handle(name)             an opaque struct
#     on_enum(name)               with its enumerators in names[] and values[]
#     on_struct(name)             with its members in names[], types[] and lengths[]
#     on_callback(name, result)   a function's type, with its parameters in signature[]
#     on_function(name, result)   the same for a prototype
#
# Each list has `count` entries, and signature[] has `arity`. A type is its name without const, and
# a star for each pointer: "weft_array*". A length is 0 for a member that is no array.

function trimmed(text) {
    gsub(/^ +| +$/, "", text)
    return text
}

# Sets `type`, `name` and `size` from a declaration such as "const char *names[4]". In the second of
# "int a, *b", the type's name is `base`.
function read_declarator(text, base,    stars, words, last) {
    size = match(text, /\[[0-9]+\]/) ? substr(text, RSTART + 1, RLENGTH - 2) + 0 : 0
    sub(/\[.*/, "", text)
    for (stars = ""; sub(/\*/, " ", text);)
        stars = stars "*"
    text = " " text " "
    gsub(/ const /, " ", text)
    last = split(text, words, " ")
    if (last != (base == "" ? 2 : 1))
        refuse(text)
    name = words[last]
    type = (base == "" ? words[1] : base) stars
}

function read_parameters(text,    parts, i) {
    arity = trimmed(text) == "void" ? 0 : split(text, parts, ",")
    for (i = 1; i <= arity; i++) {
        read_declarator(parts[i], "")
        signature[i] = type (size ? "*" : "")
    }
}

# Reads "result name(parameters)".
function read_prototype(text,    opening) {
    opening = index(text, "(")
    read_parameters(substr(text, opening + 1, length(text) - opening - 1))
    read_declarator(substr(text, 1, opening - 1), "")
}

function read_enum(body,    parts, pair, i) {
    count = split(body, parts, ",")
    for (i = 1; i <= count; i++) {
        values[i] = split(parts[i], pair, "=") == 2 ? pair[2] + 0 : i > 1 ? values[i - 1] + 1 : 0
        names[i] = trimmed(pair[1])
    }
}

function add_member(member, its_type, its_length) {
    names[++count] = member
    types[count] = its_type
    lengths[count] = its_length
}

# A member that spells out a function's type makes a callback, which is named after the member.
function read_struct(body,    lines, line_count, parts, part_count, base, i, j) {
    count = 0
    line_count = split(body, lines, ";") - 1
    for (i = 1; i <= line_count; i++) {
        if (sub(/\(\*/, " ", lines[i])) {
            sub(/\)/, "", lines[i])
            read_prototype(trimmed(lines[i]))
            add_member(name, "weft_" name "*", 0)
            on_callback("weft_" name, type)
            continue
        }
        base = ""
        part_count = split(lines[i], parts, ",")
        for (j = 1; j <= part_count; j++) {
            read_declarator(parts[j], base)
            add_member(name, type, size)
            base = type
            gsub(/\*/, "", base)
        }
    }
}

function read_declaration(text,    body, tag) {
    if (match(text, /\{.*\}/)) {
        body = substr(text, RSTART + 1, RLENGTH - 2)
        tag = trimmed(substr(text, RSTART + RLENGTH))
        if (text ~ /^typedef enum/) {
            read_enum(body)
            on_enum(tag)
        } else {
            read_struct(body)
            on_struct(tag)
        }
    } else if (sub(/^typedef struct [a-z_]+ /, "", text)) {
        on_handle(text)
    } else if (sub(/^typedef /, "", text)) {
        read_prototype(text)
        on_callback(name, type)
    } else {
        read_prototype(text)
        on_function(name, type)
    }
}

function refuse(what) {
    print "headers.awk cannot read or write \"" what "\"" >"/dev/stderr"
    failed = 1
    exit 1
}

BEGIN { begin() }

/^# [0-9]+ "/ { is_ours = $3 ~ /(weft\.h|weft\/[a-z_]+\.h)"$/ }

is_ours && $1 == "#define" && NF == 3 && $3 ~ /^[0-9]+$/ { on_constant($2, $3) }

is_ours && !/^#/ {
    pending = pending " " $0
    depth += gsub(/\{/, "") - gsub(/\}/, "")
    if (depth == 0 && sub(/; *$/, "", pending)) {
        gsub(/[ \t]+/, " ", pending)
        read_declaration(trimmed(pending))
        pending = ""
    }
}

END {
    if (!failed)
        end()
}
