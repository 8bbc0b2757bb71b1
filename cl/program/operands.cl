/* A fused kernel's parameters, and the wf_operands that its code takes them as. No buffer that is
 * written is reached by two pointers. */
#define DECLARE_BUFFER(k, qualifier) global qualifier uchar *restrict buffer##k,
#define OPERANDS WF_BUFFERS(DECLARE_BUFFER) wf_constants constants

#define LIST_BUFFER(k, qualifier) buffer##k,
#define GATHER_OPERANDS                                                                            \
    {                                                                                              \
        WF_BUFFERS(LIST_BUFFER) constants                                                          \
    }
