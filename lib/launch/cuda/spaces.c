/* Address spaces, by unification in the manner of Steensgaard's pointer analysis. */
#include "lib/launch/cuda/writer.h"

cell *wf_new_cell(writer *w, address_space known)
{
    cell *c = NEW(w->r, cell);
    c->space = NEW(w->r, space);
    c->space->known = known;
    return c;
}

static cell *root_of(cell *c)
{
    for (; c->same; c = c->same)
        c->same = c->same->same ? c->same->same : c->same;
    return c;
}

space *wf_space_of(cell *c)
{
    space *s = c->space;
    for (; s->same; s = s->same)
        s->same = s->same->same ? s->same->same : s->same;
    return s;
}

cell *wf_pointee(writer *w, cell *holder)
{
    holder = root_of(holder);
    if (!holder->inner)
        holder->inner = wf_new_cell(w, UNKNOWN);
    return holder->inner;
}

/* A struct is written once, so a member that is a pointer has one space in all its objects. */
cell *wf_cell_of_field(writer *w, cell *object, field *f)
{
    cell *c = NEW(w->r, cell);
    c->space = object->space;
    if (wf_element_of(f->type)->inner)
        c->inner = f->cell = f->cell ? f->cell : wf_new_cell(w, UNKNOWN);
    return c;
}

void wf_unify(writer *w, cell *a, cell *b)
{
    static const char *const names[] = {"", "a thread's own", "global", "__shared__",
                                        "__constant__"};
    while (a && b && (a = root_of(a)) != (b = root_of(b))) {
        space *ours = wf_space_of(a);
        space *theirs = wf_space_of(b);
        if (ours->known && theirs->known && ours->known != theirs->known)
            wf_reject(w->r, w->at,
                      "one pointer is used for %s and for %s memory, which OpenCL keeps apart: use "
                      "two pointers",
                      names[ours->known], names[theirs->known]);
        theirs->known = theirs->known ? theirs->known : ours->known;
        ours->same = ours == theirs ? NULL : theirs;
        a->same = b;
        b->inner = b->inner ? b->inner : a->inner;
        a = a->inner;
        b = b->inner;
    }
}
