/* libweftblas from several threads at once, and from a forked child. With a threshold of 10000, the
 * large products go to the shared device and the small ones to the host's BLAS. With 0 and no
 * device, each thread has a CPU context. */
#include <pthread.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

void cblas_dgemm(int layout, int transa, int transb, int m, int n, int k, double alpha,
                 const double *a, int lda, const double *b, int ldb, double beta, double *c,
                 int ldc);

enum { ROW_MAJOR = 101, NO_TRANS = 111, THREADS = 4, LARGE = 200 };

/* A matrix that holds one value, squared, holds n times that value's square. */
static void *square_some(void *argument)
{
    double value = *(const double *)argument;
    double *a = calloc(2 * (size_t)LARGE * LARGE, sizeof *a);
    double *c = a + (size_t)LARGE * LARGE;
    int wrong = !a;
    for (int round = 0; round < 20 && !wrong; round++) {
        int n = round % 2 ? LARGE : 5;
        for (int i = 0; i < n * n; i++)
            a[i] = value;
        cblas_dgemm(ROW_MAJOR, NO_TRANS, NO_TRANS, n, n, n, 1, a, n, a, n, 0, c, n);
        for (int i = 0; i < n * n; i++)
            wrong |= c[i] != n * value * value;
    }
    free(a);
    return wrong ? argument : NULL;
}

int main(void)
{
    pthread_t threads[THREADS];
    double values[THREADS] = {1, 2, 3, 4};
    int failed = square_some(values) != NULL;
    for (int i = 0; i < THREADS; i++)
        if (pthread_create(&threads[i], NULL, square_some, &values[i]) != 0)
            return 1;
    for (int i = 0; i < THREADS; i++) {
        void *wrong = NULL;
        failed |= pthread_join(threads[i], &wrong) != 0 || wrong;
    }
    int status = 1;
    if (fork() == 0)
        _exit(square_some(values) != NULL);
    return failed || wait(&status) < 0 || status != 0;
}
