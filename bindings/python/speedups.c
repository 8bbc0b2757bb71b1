/* The commonest small calls of the Python package, without the cost of ctypes. It uses Python's
 * stable ABI, and gets libweft's functions from weft/_fast.py.
 *
 * Each function gives None for anything but its plain case, before it has changed a thing. The
 * package then takes its usual way, which is the specification of this one. */
#define Py_LIMITED_API 0x030a0000
#include <Python.h>
#include <stdbool.h>
#include <weft.h>

static struct {
    __typeof__(weft_alloc) *alloc;
    __typeof__(weft_free) *free;
    __typeof__(weft_map) *map;
    __typeof__(weft_reduce) *reduce;
    __typeof__(weft_scan) *scan;
    __typeof__(weft_fft) *fft;
    __typeof__(weft_gemm) *gemm;
    __typeof__(weft_einsum) *einsum;
    __typeof__(weft_gather) *gather;
    __typeof__(weft_histogram) *histogram;
    __typeof__(weft_linspace) *linspace;
    __typeof__(weft_nrm2) *nrm2;
    __typeof__(weft_stencil) *stencil;
    __typeof__(weft_cholesky) *cholesky;
    __typeof__(weft_slice) *slice;
    __typeof__(weft_real) *real;
    __typeof__(weft_int) *integer;
} lib;

/* The package's classes, ctypes.addressof, and interned names of attributes. */
static PyObject *Array, *Allocation, *View, *addressof;
enum {
    CONTEXT,
    DTYPE,
    SHAPE,
    VIEW,
    LOCK,
    GARBAGE,
    CALLER,
    HANDLE,
    FAILURE,
    VALUE,
    ACQUIRE,
    RELEASE,
    OWNER,
    OWNS,
    IS_NUMBER,
    IS_RECORDING,
    NAME_COUNT
};
static PyObject *names[NAME_COUNT];

static void drop(PyObject **object)
{
    Py_XDECREF(*object);
}
#define OWNED __attribute__((cleanup(drop))) PyObject *

static PyObject *get(PyObject *object, int name)
{
    return object ? PyObject_GetAttr(object, names[name]) : NULL;
}

static bool set(PyObject *object, int name, PyObject *value)
{
    return object && value && PyObject_SetAttr(object, names[name], value) == 0;
}

static PyObject *none_unless_raised(void)
{
    return PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
}

static weft_array *struct_of(PyObject *view)
{
    OWNED address = view ? PyObject_CallFunctionObjArgs(addressof, view, NULL) : NULL;
    return address ? PyLong_AsVoidPtr(address) : NULL;
}

/* NULL for anything but an Array, which keeps the struct alive. */
static const weft_array *view_of(PyObject *object)
{
    OWNED view = Py_IS_TYPE(object, (PyTypeObject *)Array) ? get(object, VIEW) : NULL;
    return struct_of(view);
}

static PyObject *new_array(PyObject *context, PyObject *view, PyObject *shape, PyObject *dtype)
{
    OWNED array = PyType_GenericAlloc((PyTypeObject *)Array, 0);
    bool whole = set(array, CONTEXT, context) && set(array, VIEW, view) &&
                 set(array, SHAPE, shape) && set(array, DTYPE, dtype);
    return whole ? Py_NewRef(array) : NULL;
}

/* ---- Context._call */

/* The handle, with the lock taken; or NULL if the context is busy or closed. */
static weft_context *enter(PyObject *context, PyObject *lock)
{
    OWNED taken = lock ? PyObject_CallMethodObjArgs(lock, names[ACQUIRE], Py_False, NULL) : NULL;
    if (taken != Py_True)
        return NULL;
    OWNED handle = get(context, HANDLE);
    OWNED value = get(handle, VALUE);
    if (value && value != Py_None)
        return PyLong_AsVoidPtr(value);
    Py_XDECREF(PyObject_CallMethodObjArgs(lock, names[RELEASE], NULL));
    return NULL;
}

static void leave(PyObject *lock)
{
    Py_XDECREF(PyObject_CallMethodObjArgs(lock, names[RELEASE], NULL));
}

/* Whether the context has nothing to free first, and its latest call was this thread's. */
static bool is_ready(PyObject *context)
{
    OWNED garbage = get(context, GARBAGE);
    OWNED caller = get(context, CALLER);
    return garbage && caller && PyList_Size(garbage) == 0 &&
           PyLong_AsUnsignedLong(caller) == PyThread_get_thread_ident();
}

/* As in _fast.py. */
enum { MAP, REDUCE, SCAN, FFT, GEMM, EINSUM, GATHER, HISTOGRAM, LINSPACE, NRM2, STENCIL, CHOLESKY };

/* A call with `count` inputs and a new output. */
typedef struct {
    int call, count, axis;
    const char *text;
    const void *options;
    const weft_array *constants; /* the plan's own operands, on the host */
    weft_arg args[3];
    weft_dtype dtype;
    weft_shape shape;
} operation;

static weft_array with_axis_last(weft_array a, int axis)
{
    weft_array moved = a;
    for (int to = axis; to < a.rank; to++) {
        int from = to + 1 < a.rank ? to + 1 : axis;
        moved.shape[to] = a.shape[from];
        moved.strides[to] = a.strides[from];
    }
    return moved;
}

static weft_status run(weft_context *ctx, operation *op, weft_array *out, bool *is_allocated)
{
    weft_status status = lib.alloc(ctx, op->dtype, op->shape, out);
    *is_allocated = status == WEFT_OK;
    if (status != WEFT_OK)
        return status;
    op->args[op->count] = (weft_arg)WEFT_OUT("out", *out);
    const weft_array *a = &op->args[0].array, *b = &op->args[1].array;
    switch (op->call) {
    case MAP:
        return lib.map(ctx, op->text, op->count + 1, op->args, NULL);
    case REDUCE:
        return lib.reduce(ctx, *a, *out, op->options);
    case SCAN:
        return lib.scan(ctx, *a, op->axis, *out, op->options);
    case FFT:
        return lib.fft(ctx, *a, *out, op->options);
    case GEMM:
        return lib.gemm(ctx, lib.integer(1), *a, *b, lib.integer(0), *out, NULL);
    case EINSUM:
        return lib.einsum(ctx, op->text, lib.integer(1), 2, (weft_array[]){*a, *b}, lib.integer(0),
                          *out, NULL);
    case GATHER:
        return lib.gather(ctx, *a, *b, 0, *out, NULL);
    case HISTOGRAM:
        return lib.histogram(ctx, *a, *b, *out, NULL);
    case NRM2:
        return lib.nrm2(ctx, with_axis_last(*a, op->axis), *out, NULL);
    case CHOLESKY:
        return lib.cholesky(ctx, *a, *out, NULL);
    case LINSPACE:
        return lib.linspace(ctx, op->constants[0], op->constants[1], *out, NULL);
    default:
        return lib.stencil(ctx, op->constants[0], *a, *out, op->options);
    }
}

/* The operation's result, as a new Array. */
static PyObject *compute(PyObject *context, operation *op, PyObject *shape, PyObject *dtype)
{
    OWNED view = shape && dtype ? PyObject_CallNoArgs(Allocation) : NULL;
    weft_array *out = struct_of(view);
    OWNED lock = out ? get(context, LOCK) : NULL;
    weft_context *ctx = enter(context, lock);
    if (!ctx)
        return none_unless_raised();
    if (!is_ready(context)) {
        leave(lock);
        return none_unless_raised();
    }
    bool is_allocated = false;
    PyThreadState *thread = PyEval_SaveThread();
    weft_status status = run(ctx, op, out, &is_allocated);
    PyEval_RestoreThread(thread);
    leave(lock);
    if (is_allocated && !set(view, OWNS, context))
        return NULL;
    if (status != WEFT_OK) {
        OWNED number = PyLong_FromLong(status);
        OWNED error =
            number ? PyObject_CallMethodObjArgs(context, names[FAILURE], number, NULL) : NULL;
        if (error)
            PyErr_SetObject((PyObject *)Py_TYPE(error), error);
        return NULL;
    }
    return op->shape.rank > 0 || set(view, IS_NUMBER, Py_True)
               ? new_array(context, view, shape, dtype)
               : NULL;
}

/* ---- The module's functions */

/* As in _fast.py. */
enum { AN_ARRAY, A_FLOAT, AN_INT, UNKNOWN, KINDS = UNKNOWN };

static int read_operand(PyObject *object, weft_array *a)
{
    if (PyFloat_CheckExact(object)) {
        *a = lib.real(PyFloat_AsDouble(object));
        return A_FLOAT;
    }
    if (PyLong_CheckExact(object)) {
        int overflows = 0;
        *a = lib.integer(PyLong_AsLongLongAndOverflow(object, &overflows));
        return overflows ? UNKNOWN : AN_INT;
    }
    const weft_array *view = view_of(object);
    if (view)
        *a = *view;
    return view ? AN_ARRAY : UNKNOWN;
}

static PyObject *tuple_of(int rank, const int64_t *sizes)
{
    PyObject *tuple = PyTuple_New(rank);
    for (int axis = 0; tuple && axis < rank; axis++)
        PyTuple_SetItem(tuple, axis, PyLong_FromLongLong(sizes[axis]));
    return tuple;
}

/* Widens a shape of at least b's rank so that b broadcasts to it, if that can be. */
static bool take_in(weft_shape *shape, const weft_array *b)
{
    int64_t *sizes = shape->dims + shape->rank - b->rank;
    for (int axis = 0; axis < b->rank; axis++)
        if (sizes[axis] == 1)
            sizes[axis] = b->shape[axis];
        else if (b->shape[axis] != 1 && b->shape[axis] != sizes[axis])
            return false;
    return true;
}

/* map(plans, a[, b]), for arrays of one dtype, and numbers. */
static PyObject *map(PyObject *module, PyObject *const *given, Py_ssize_t count)
{
    (void)module;
    if (count != 2 && count != 3)
        return PyErr_Format(PyExc_TypeError, "map takes one operand or two");
    operation op = {.count = (int)count - 1, .args = {{.name = "a"}, {.name = "b"}}};
    int first = read_operand(given[1], &op.args[0].array);
    int second = count == 3 && first != UNKNOWN ? read_operand(given[2], &op.args[1].array) : first;
    if (first == UNKNOWN || second == UNKNOWN || (first != AN_ARRAY && second != AN_ARRAY))
        return none_unless_raised();
    bool is_pair = count == 3 && first == second;
    int wider = is_pair ? op.args[1].array.rank > op.args[0].array.rank : first != AN_ARRAY;
    const weft_array *a = &op.args[wider].array, *b = &op.args[!wider].array;
    op.shape.rank = a->rank;
    memcpy(op.shape.dims, a->shape, sizeof a->shape);
    if (is_pair && (a->dtype != b->dtype || !take_in(&op.shape, b)))
        Py_RETURN_NONE;
    OWNED key = PyLong_FromLong((a->dtype * KINDS + first) * KINDS + second);
    OWNED plan = key ? PyObject_GetItem(given[0], key) : NULL;
    if (!plan || plan == Py_None)
        return none_unless_raised();
    op.text = PyBytes_AsString(PyTuple_GetItem(plan, 0));
    op.dtype = (weft_dtype)PyLong_AsLong(PyTuple_GetItem(plan, 1));
    OWNED context = get(given[first == AN_ARRAY ? 1 : 2], CONTEXT);
    OWNED shape = tuple_of(op.shape.rank, op.shape.dims);
    return compute(context, &op, shape, PyTuple_GetItem(plan, 2));
}

/* Adds an array to the operation and its shape and dtype to the key, or a setting to the key. */
static bool read_argument(PyObject *object, operation *op, PyObject *key)
{
    const weft_array *view = view_of(object);
    if (!view)
        return (object == Py_None || PyLong_CheckExact(object) || PyUnicode_CheckExact(object) ||
                PyBytes_CheckExact(object)) &&
               PyList_Append(key, object) == 0;
    if (op->count == 2)
        return false;
    op->args[op->count++].array = *view;
    OWNED shape = get(object, SHAPE);
    OWNED dtype = get(object, DTYPE);
    return shape && dtype && PyList_Append(key, shape) == 0 && PyList_Append(key, dtype) == 0;
}

/* planned(plans, an array, further arrays and settings...), as _fast.planned describes it. */
static PyObject *planned(PyObject *module, PyObject *const *given, Py_ssize_t count)
{
    (void)module;
    if (count < 2 || !Py_IS_TYPE(given[1], (PyTypeObject *)Array))
        Py_RETURN_NONE;
    OWNED context = get(given[1], CONTEXT);
    OWNED is_recording = get(context, IS_RECORDING);
    OWNED parts = is_recording == Py_False ? PyList_New(0) : NULL;
    operation op = {0};
    for (int i = 1; i < count; i++)
        if (!parts || !read_argument(given[i], &op, parts))
            return none_unless_raised();
    OWNED key = PyList_AsTuple(parts);
    OWNED plan = key ? PyObject_GetItem(given[0], key) : NULL;
    PyObject *shape = NULL, *dtype = NULL, *sizes = NULL, *details = NULL, *views = NULL,
             *owners = NULL;
    int code = 0;
    if (!plan || plan == Py_None ||
        !PyArg_ParseTuple(plan, "iOOiSSiSO", &op.call, &shape, &dtype, &code, &sizes, &details,
                          &op.axis, &views, &owners))
        return none_unless_raised();
    op.dtype = (weft_dtype)code;
    op.constants = (const weft_array *)PyBytes_AsString(views);
    op.options = op.text = PyBytes_AsString(details);
    memcpy(&op.shape, PyBytes_AsString(sizes), sizeof op.shape);
    return compute(context, &op, shape, dtype);
}

static bool cut(weft_array *a, int axis, PyObject *part)
{
    Py_ssize_t start = 0, stop = 0, step = 0;
    if (axis >= a->rank || !PySlice_Check(part) || PySlice_Unpack(part, &start, &stop, &step) != 0)
        return false;
    if (PySlice_AdjustIndices(a->shape[axis], &start, &stop, step) <= 1)
        return false;
    *a = lib.slice(*a, axis, start, stop < 0 ? WEFT_END : stop, step);
    return true;
}

/* sliced(a, key), for a slice or a tuple of them, each of which keeps several elements. */
static PyObject *sliced(PyObject *module, PyObject *const *given, Py_ssize_t count)
{
    (void)module;
    if (count != 2)
        return PyErr_Format(PyExc_TypeError, "sliced takes an array and a key");
    OWNED source = get(given[0], VIEW);
    const weft_array *whole = struct_of(source);
    if (!whole)
        return NULL;
    weft_array part = *whole;
    bool is_tuple = PyTuple_CheckExact(given[1]);
    Py_ssize_t axes = is_tuple ? PyTuple_Size(given[1]) : 1;
    for (int axis = 0; axis < axes; axis++)
        if (!cut(&part, axis, is_tuple ? PyTuple_GetItem(given[1], axis) : given[1]))
            return none_unless_raised();
    OWNED view = axes > 0 ? PyObject_CallNoArgs(View) : NULL;
    weft_array *out = struct_of(view);
    OWNED shape = out ? tuple_of(part.rank, part.shape) : NULL;
    if (!shape)
        return none_unless_raised();
    *out = part;
    OWNED attributes = PyObject_GenericGetDict(source, NULL);
    PyObject *owner = attributes ? PyDict_GetItem(attributes, names[OWNER]) : NULL;
    OWNED context = get(given[0], CONTEXT);
    OWNED dtype = get(given[0], DTYPE);
    return set(view, OWNER, owner ? owner : source) ? new_array(context, view, shape, dtype) : NULL;
}

/* release(context, allocation) gives True if it has freed the buffer. */
static PyObject *release(PyObject *module, PyObject *const *given, Py_ssize_t count)
{
    (void)module;
    if (count != 2)
        return PyErr_Format(PyExc_TypeError, "release takes a context and an allocation");
    const weft_array *a = struct_of(given[1]);
    OWNED lock = a ? get(given[0], LOCK) : NULL;
    weft_context *ctx = enter(given[0], lock);
    if (!ctx)
        return none_unless_raised();
    (void)lib.free(ctx, *a);
    leave(lock);
    Py_RETURN_TRUE;
}

/* connect(Array, Allocation, View, addressof, the addresses of `lib` as bytes) */
static PyObject *connect_package(PyObject *module, PyObject *given)
{
    (void)module;
    static const char *const spellings[NAME_COUNT] = {
        [CONTEXT] = "_context",    [DTYPE] = "_dtype",
        [SHAPE] = "_shape",        [VIEW] = "_view",
        [LOCK] = "_lock",          [GARBAGE] = "_garbage",
        [CALLER] = "_caller",      [HANDLE] = "_handle",
        [FAILURE] = "_failure",    [VALUE] = "value",
        [ACQUIRE] = "acquire",     [RELEASE] = "release",
        [OWNER] = "owner",         [OWNS] = "context",
        [IS_NUMBER] = "is_number", [IS_RECORDING] = "_is_recording"};
    PyObject *addresses = NULL;
    if (!PyArg_ParseTuple(given, "OOOOS", &Array, &Allocation, &View, &addressof, &addresses))
        return NULL;
    if (PyBytes_Size(addresses) != sizeof lib)
        return PyErr_Format(PyExc_ImportError, "the extension is not of this version of weft");
    Py_IncRef(given); /* for good */
    memcpy(&lib, PyBytes_AsString(addresses), sizeof lib);
    for (int i = 0; i < NAME_COUNT; i++)
        if (!(names[i] = PyUnicode_InternFromString(spellings[i])))
            return NULL;
    Py_RETURN_NONE;
}

#define FAST(function) (PyCFunction)(void (*)(void))(function), METH_FASTCALL

PyMODINIT_FUNC PyInit__speedups(void);
PyMODINIT_FUNC PyInit__speedups(void)
{
    static PyMethodDef functions[] = {{"connect", connect_package, METH_VARARGS, NULL},
                                      {"map", FAST(map), NULL},
                                      {"planned", FAST(planned), NULL},
                                      {"release", FAST(release), NULL},
                                      {"sliced", FAST(sliced), NULL},
                                      {0}};
    static PyModuleDef module = {PyModuleDef_HEAD_INIT, .m_name = "_speedups", .m_size = -1,
                                 .m_methods = functions};
    return PyModule_Create(&module);
}
