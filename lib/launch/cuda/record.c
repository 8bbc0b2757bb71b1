/* Structs, unions and enums. A struct is first only named, its members are scanned when one is
 * looked for, and it is laid out when its size is needed. */
#include "lib/launch/cuda/parser.h"

enum { MOST_FIELDS = 4096 };

const token *wf_head_of(const token *keyword, const token **tag)
{
    const token *t = wf_after_attributes(keyword + 1 + wf_spelled(keyword + 1, "class struct"));
    for (*tag = NULL; wf_is_name(t); t++) {
        *tag = t++;
        if (wf_spelled(t, "<") && wf_after_angles(t))
            t = wf_after_angles(t);
        if (!wf_spelled(t, "::"))
            break;
    }
    t += wf_spelled(t, "final") && wf_spelled(t + 1, ": {");
    const token *body = t;
    while (wf_spelled(t, ":") && body->kind != END && !wf_spelled(body, "{ ; ) ] }"))
        body = wf_after(body);
    return wf_spelled(body, "{") ? t : NULL;
}

static const token *body_after(const token *head)
{
    while (!wf_spelled(head, "{"))
        head = wf_after(head);
    return head;
}

record *wf_new_record(parser *p, const token *keyword, const char *title, scope *outer)
{
    record *r = NEW(p->r, record);
    *r = (record){{RECORD, .name = title, .record = r}, .keyword = keyword, .outer = outer};
    r->is_union = wf_spelled(keyword, "union");
    return r;
}

/* ---- Enums */

/* Without a type of its own an enum is an int, or the first larger type that holds its values. */
static void read_enumerators(parser *p, type *t, bool is_fixed)
{
    scope *outer = p->scope;
    p->scope = t->enumerators;
    int64_t least = 0, most = 0;
    wf_need(p, "{");
    for (int64_t next = 0; !wf_omit(p, "}"); next = (int64_t)((uint64_t)next + 1)) {
        const token *declared = wf_need_name(p);
        next = wf_omit(p, "=") ? wf_read_constant(p)->integer : next;
        least = wf_min(least, next);
        most = wf_max(most, next);
        if (!is_fixed && (most > INT32_MAX || least < INT32_MIN)) {
            const type *wider = wf_number(least >= 0 && most <= UINT32_MAX ? UNSIGNED : LONG);
            *t = (type){INTEGER,
                        wider->number,
                        t->name,
                        wider->bytes,
                        wider->dtype,
                        wider->is_unsigned,
                        .enumerators = t->enumerators};
        }
        node *constant = wf_integer(p, declared, t, next);
        for (scope *s = t->enumerators; s;
             s = s != outer && outer->kind == BLOCK_SCOPE ? outer : NULL) {
            symbol *made = wf_declare(p, s, declared->word, ENUMERATOR, declared);
            made->constant = constant;
            made->is_resolved = true;
            if (wf_spelled(t->enumerators->first->first, "class struct"))
                break;
        }
        if (!wf_at(p, "}"))
            wf_need(p, ",");
    }
    p->scope = outer;
}

static void read_enum(parser *p, const token *keyword, const token *head, symbol *memo,
                      const char *title)
{
    p->at = head;
    bool is_scoped = wf_spelled(keyword + 1, "class struct");
    bool is_fixed = wf_omit(p, ":");
    type *t = wf_copy_type(p, is_fixed ? wf_read_specifiers(p).type : wf_number(INT));
    if (t->kind != INTEGER)
        wf_reject(p->r, head, "an enum's type must be an integer");
    t->name = title;
    t->enumerators = wf_new_scope(p, TEMPLATE_SCOPE, p->scope);
    wf_declare(p, t->enumerators, keyword->word, USING, keyword)->first = keyword + 1;
    memo->type = t;
    read_enumerators(p, t, is_fixed || is_scoped);
    t->is_scoped = is_scoped;
}

/* ---- Tags */

static const type *find_tag(parser *p, const token *keyword, const token *tag)
{
    p->at = wf_after_attributes(keyword + 1 + wf_spelled(keyword + 1, "class struct"));
    if (p->at != tag || wf_spelled(tag + 1, "<")) {
        const name *n = wf_read_name(p, NULL);
        if (!n->type)
            wf_undeclared(p, n, "a known type");
        return n->type;
    }
    p->at++;
    symbols found = wf_look_up(p, tag->word, NULL);
    for (int i = 0; i < found.count; i++)
        if (found.at[i]->kind == TAG && !found.at[i]->header &&
            (found.at[i]->body || found.at[i]->is_resolved)) {
            wf_resolve(p, found.at[i]);
            return found.at[i]->type;
        }
    symbol *s = wf_declare(p, p->scope, tag->word, TAG, tag);
    s->is_resolved = true;
    return s->type = &wf_new_record(p, keyword, tag->word->text, p->scope)->type;
}

/* Several declarations may share one definition, as in `typedef struct {...} a, *b`. */
const type *wf_read_tagged(parser *p)
{
    const token *keyword = p->at;
    const token *tag = NULL;
    const token *head = wf_head_of(keyword, &tag);
    if (!head && !tag)
        wf_reject(p->r, keyword, "expected a name or '{' after this");
    if (!head)
        return find_tag(p, keyword, tag);
    const word *key = wf_word_of(p, wf_read_text(p->r, "{%d", (int)(head - p->first)));
    symbols known = wf_declared_in(p, p->scope, key);
    symbol *memo = known.count > 0 ? known.at[0] : wf_declare(p, p->scope, key, TAG, keyword);
    const token *end = wf_after(body_after(head));
    const char *title = tag ? tag->word->text : wf_is_name(end) ? end->word->text : "unnamed";
    if (!memo->type && wf_spelled(keyword, "enum")) {
        read_enum(p, keyword, head, memo, title);
    } else if (!memo->type) {
        memo->type = &wf_new_record(p, keyword, title, p->scope)->type;
        memo->type->record->head = head;
    }
    if (tag && p->scope->kind == BLOCK_SCOPE) {
        symbol *s = wf_declare(p, p->scope, tag->word, TAG, tag);
        s->type = memo->type;
        s->body = head;
        s->is_resolved = true;
    }
    p->at = wf_after_attributes(end);
    return memo->type;
}

/* ---- Members */

field *wf_add_field(parser *p, record *r, const token *declared, const type *t)
{
    if (r->field_count == MOST_FIELDS)
        wf_reject(p->r, declared, "a struct can have %d members at most", MOST_FIELDS);
    field **last = &r->fields;
    while (*last)
        last = &(*last)->next;
    *last = NEW(p->r, field);
    **last = (field){.name = declared, .type = t, .index = r->field_count++};
    return *last;
}

static void read_bases(parser *p, record *r)
{
    while (wf_omit(p, ": ,")) {
        wf_omit(p, "public private protected");
        if (wf_at(p, "virtual"))
            wf_reject(p->r, p->at, "virtual bases are not supported");
        const token *at = p->at;
        const type *base = wf_read_specifiers(p).type;
        if (!base->record || base->record == r)
            wf_reject(p->r, at, "%s cannot be a base", wf_type_text(p, base));
        wf_use_scope(p, r->members, wf_members_of(p, base->record), NULL);
        for (const token *t = at; t < p->at && r->outer->kind == TEMPLATE_SCOPE; t++)
            r->members->used->is_dependent |= wf_declared_in(p, r->outer, t->word).count > 0;
        wf_add_field(p, r, at, base)->is_base = true;
    }
}

static void refuse_outer_specialisation(parser *p, const record *r, const token *tag)
{
    const scope *home = r->outer;
    while (home->kind == TEMPLATE_SCOPE)
        home = home->parent;
    if (!tag || !home->record || tag->file->is_built_in)
        return;
    const word *key = wf_word_of(p, wf_read_text(p->r, "::%s", tag->word->text));
    symbols outside = wf_declared_in(p, p->global, key);
    if (outside.count > 0)
        wf_reject(p->r, outside.at[0]->name,
                  "specialising a nested struct outside its class is not supported");
}

scope *wf_members_of(parser *p, record *r)
{
    if (r->members)
        return r->members;
    const token *tag = NULL;
    if (r->template) {
        const symbol *chosen = wf_choose_pattern(p, r->template, &r->arguments, &r->outer);
        r->keyword = chosen->first;
        r->head = wf_head_of(r->keyword, &tag);
    }
    if (!r->head)
        wf_mismatch(p->r, p->at, "%s is declared, but not defined", r->type.name);
    wf_head_of(r->keyword, &tag);
    refuse_outer_specialisation(p, r, tag);
    r->members = wf_new_scope(p, CLASS_SCOPE, r->outer);
    r->members->record = r;
    position from = wf_detour(p, r->head, r->outer);
    read_bases(p, r);
    if (tag) {
        symbol *itself = wf_declare(p, r->members, tag->word, TAG, tag);
        itself->type = &r->type;
        itself->body = r->head;
        itself->is_resolved = true;
        r->members->name = tag->word->text;
    }
    const token *body = body_after(r->head);
    wf_scan(p, r->members, body + 1, body + body->span);
    p->scope = r->members;
    for (symbol *s = r->members->first; s; s = s->next_in_scope)
        if (s->kind == FIELD && s->name == s->first && wf_spelled(s->name, "struct union class")) {
            p->at = s->first;
            s->type = wf_read_tagged(p);
            wf_use_scope(p, r->members, wf_members_of(p, s->type->record), NULL);
        }
    wf_resume(p, from);
    r->state = SCANNED;
    return r->members;
}

static void read_field(parser *p, record *r, symbol *s)
{
    if (s->type) {
        s->field = wf_add_field(p, r, s->name, s->type);
        s->field->is_anonymous = true;
        return;
    }
    p->at = s->first;
    specifiers spec = wf_read_specifiers(p);
    const token *declared = NULL;
    p->at = s->declarator ? s->declarator : p->at;
    const type *t = wf_read_declarator(p, &spec, &declared);
    if (wf_at(p, ":"))
        wf_reject(p->r, p->at, "bit-fields are not supported");
    if (!declared || !wf_at(p, ", ; = {"))
        wf_unexpected(p, declared ? "';'" : "a member's name");
    if (wf_is_dependent(t) || wf_bytes_of(p, t) == 0)
        wf_reject(p->r, declared, "the member %s has no size", declared->word->text);
    s->field = wf_add_field(p, r, declared, t);
    s->field->alignment = spec.alignment;
    s->field->is_mutable = spec.storage.is_mutable;
    s->field->initial = wf_at(p, "= {") ? p->at : NULL;
}

static bool takes_own_type(parser *p, const record *r, symbol *s)
{
    const function *f = s->header ? NULL : wf_signature_of(p, s, (arguments){0});
    return f && !f->is_defaulted && !f->is_deleted && f->count > 0 &&
           wf_referred(f->parameters[0].type)->record == r &&
           (f->count == 1 || f->parameters[1].initial);
}

static void note_method(parser *p, record *r, symbol *s)
{
    bool runs_here = s->storage.is_device || s->storage.is_constexpr || s->name->file->is_built_in;
    if (s->storage.is_virtual)
        wf_reject(p->r, s->name, "virtual functions are not supported");
    if (s->word == wf_word_of(p, "~") && runs_here && !wf_spelled(s->end - 2, "default") &&
        !(s->body && s->body->span == 1))
        wf_reject(p->r, s->name, "destructors are not supported, unless they are empty");
    if (s->word == wf_word_of(p, CONSTRUCTOR_WORD) && !wf_spelled(s->end - 2, "default delete")) {
        r->has_constructors = r->needs_construction = true;
        r->has_own_copy |= runs_here && takes_own_type(p, r, s);
    }
    if (s->word == wf_word_of(p, "operator=") && runs_here)
        r->has_own_assignment |= takes_own_type(p, r, s);
}

/* Whether C would have such a struct. Of any other, C++ may reuse the padding. */
static bool is_plain(const record *r)
{
    if (r->needs_construction || r->has_own_assignment || wf_spelled(r->keyword, "class") ||
        !wf_spelled(r->head, "{"))
        return false;
    for (const token *t = r->head + 1; t < r->head + r->head->span; t = wf_after(t))
        if (wf_spelled(t, "private protected ~"))
            return false;
    return true;
}

void wf_lay_out(parser *p, record *r)
{
    int64_t bytes = 0;
    for (field *f = r->fields; f; f = f->next) {
        const record *inner = wf_element_of(f->type)->record;
        f->alignment = wf_max(f->alignment, wf_alignment_of(p, f->type));
        r->alignment = wf_max(r->alignment, f->alignment);
        r->holds_pointers |= wf_holds_pointers(p, f->type);
        r->holds_mutable |= f->is_mutable || (inner && inner->holds_mutable);
        r->needs_construction |= f->initial || (inner && inner->needs_construction && !r->is_union);
        if (inner && (inner->has_own_copy > r->has_own_copy ||
                      inner->has_own_assignment > r->has_own_assignment))
            r->copies_by_members = true;
        r->copies_by_members |= inner && inner->copies_by_members;
        f->is_absent = f->is_base && inner && inner->is_empty;
        int64_t start = r->is_union ? 0 : wf_round_up(bytes, f->alignment);
        bytes = f->is_absent ? bytes : wf_max(bytes, start + wf_bytes_of(p, f->type));
        /* C++ may put members in the padding at the end of such a base, and C cannot. */
        if (f->is_base && inner && inner->is_padded && !is_plain(inner) && f->next &&
            wf_alignment_of(p, f->next->type) < inner->alignment)
            wf_reject(p->r, f->name,
                      "a base that ends in padding is supported only if it is a plain struct");
    }
    if (bytes > INT32_MAX)
        wf_reject(p->r, r->keyword, "this struct is too large");
    r->is_empty = bytes == 0;
    r->alignment = wf_max(r->alignment, 1);
    r->bytes = wf_round_up(wf_max(bytes, 1), r->alignment);
    r->is_padded = bytes > 0 && r->bytes > bytes;
}

void wf_complete(parser *p, record *r)
{
    if (r->state == COMPLETE)
        return;
    scope *members = wf_members_of(p, r);
    if (r->state != SCANNED)
        wf_reject(p->r, p->at, "%s is needed before it is complete", r->type.name);
    if (r->head->is_packed)
        wf_reject(p->r, r->keyword, "#pragma pack is not supported");
    r->state = LAYING_OUT;
    position from = wf_detour(p, r->keyword + 1, members);
    wf_read_attributes(p, &r->alignment);
    p->at = wf_after(body_after(r->head));
    wf_read_attributes(p, &r->alignment);
    for (symbol *s = members->first; s; s = s->next_in_scope)
        if (s->kind == FIELD)
            read_field(p, r, s);
        else if (s->kind == FUNCTION)
            note_method(p, r, s);
    wf_lay_out(p, r);
    r->state = COMPLETE;
    for (const symbol *s = members->first; s; s = s->next_in_scope)
        if (s->kind == USING && wf_spelled(s->name, "static_assert")) {
            p->at = s->name;
            wf_read_static_assert(p);
        }
    wf_resume(p, from);
}

/* ---- Parts of objects */

static field *path_to(const record *whole, const record *part)
{
    for (field *f = whole->fields; f; f = f->next)
        if ((f->is_base || f->is_anonymous) &&
            (f->type->record == part || path_to(f->type->record, part)))
            return f;
    return NULL;
}

bool wf_derives_from(parser *p, record *derived, const record *base)
{
    if (derived != base && (derived->head || derived->template) && !derived->is_dependent)
        wf_members_of(p, derived);
    return derived == base || path_to(derived, base);
}

node *wf_field_of(parser *p, node *object, field *f)
{
    const type *t = wf_qualified(p, f->type, object->type);
    if (f->is_absent)
        return wf_dereference(
            p, wf_node(p, CAST, object->at, wf_pointer_to(p, t), wf_address(p, object), NULL));
    node *member = wf_node(p, MEMBER, object->at, t, wf_addressable(p, object), NULL);
    member->field = f;
    member->is_lvalue = object->is_lvalue;
    return member;
}

node *wf_part_of(parser *p, node *object, const record *part)
{
    wf_complete(p, object->type->record);
    for (field *f; object->type->record != part && (f = path_to(object->type->record, part));)
        object = wf_field_of(p, object, f);
    return object;
}
