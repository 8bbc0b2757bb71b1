/* The stages of an eig_stage_problem whose rows, columns or elements are independent, and all
 * stages in turn for a small matrix. */
#include "lib/eig/reflect.inc"

#include "lib/eig/balance.inc"
#include "lib/eig/francis.inc"
#include "lib/eig/vectors.inc"

#include "lib/eig/results.inc"

DEVICE void TYPED(find_split)(const eig_job *job, int k)
{
    if (k >= job->task.bottom)
        return;
    real floor = job->task.stalled ? EPSILON * FACT(job, WF_LARGEST) : SAFELY_NORMAL;
    bool splits = k == 0 || TYPED(is_negligible)(job->h, k, floor);
    INT_AT(job, WF_FLAGS, k) = splits;
    if (splits && k > 0)
        EL(job->h, k, k - 1) = ZERO;
}

/* For row or column i, or for element (i, j). Neighbours in i should be neighbours in memory, where
 * h and z lie by columns, but the eigenvectors by rows. */
DEVICE void TYPED(run_stage)(const eig_job *job, int i, int j)
{
    switch (job->task.stage) {
    case WF_MEASURE:
        TYPED(measure)(job, i);
        break;
    case WF_RESCALE:
    case WF_RESCALE_AGAIN:
        TYPED(rescale)(job, i, job->task.stage == WF_RESCALE_AGAIN);
        break;
    case WF_FIND_SPLITS:
        TYPED(find_split)(job, i);
        break;
    case WF_STORE_VALUES:
        TYPED(store_value)(job, i);
        break;
    case WF_SUBSTITUTE:
        TYPED(substitute)(job, i);
        break;
    case WF_NORMALISE:
        TYPED(normalise)(job, i);
        break;
    case WF_GATHER:
        TYPED(gather)(job, i, j);
        break;
    case WF_STORE_FORM:
        TYPED(store_form)(job, i, j);
        break;
    default:
        TYPED(store_vector)(job, j, i);
    }
}

DEVICE void TYPED(prepare_alone)(const eig_job *job)
{
    int n = job->task.n;
    TYPED(isolate)(job, 0);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            TYPED(gather)(job, i, j);
    for (int again = 0; again < 2; again++) {
        if (again && job->task.balances)
            TYPED(balance)(job, 0);
        for (int i = 0; i < n; i++)
            TYPED(measure)(job, i);
        for (int i = 0; i < n; i++)
            TYPED(rescale)(job, i, again);
    }
}

DEVICE void TYPED(vectors_alone)(const eig_job *job)
{
    int n = job->task.n;
    for (int j = 0; j < n; j++)
        TYPED(substitute)(job, j);
    for (int j = 0; j < n; j++) {
        int end = j + 1 + TYPED(starts_pair)(job, j);
        for (int i = 0; i < n; i++) {
            T sum = ZERO;
            for (int k = 0; k < end; k++)
                sum = multiply_add(EL(job->z, i, k), EL(job->x, k, j), sum);
            EL(job->v, i, j) = sum;
        }
    }
    for (int j = 0; j < n; j++) {
        TYPED(normalise)(job, j);
        for (int i = 0; i < n; i++)
            TYPED(store_vector)(job, i, j);
    }
}

/* For one who is alone. The task's rows are all rows. */
DEVICE void TYPED(run_all_stages)(eig_job *job)
{
    int n = job->task.n;
    TYPED(similar) s = {job->h, job->z, n};
    TYPED(prepare_alone)(job);
    TYPED(set_identity)(job->z, n);
    TYPED(reduce_alone)(&s, n);
    if (!TYPED(iterate_alone)(&s, 0))
        FACT(job, WF_HAS_CONVERGED) = (real)NAN;
    for (int i = 0; job->values.at && i < n; i++)
        TYPED(store_value)(job, i);
    for (int i = 0; job->form.at && i < n; i++)
        for (int j = 0; j < n; j++)
            TYPED(store_form)(job, i, j);
    NO_UNROLL
    for (int left = !job->right.at; left < (job->left.at ? 2 : 1); left++) {
        if (left)
            TYPED(turn_to_left)(job);
        TYPED(vectors_alone)(job);
    }
}
