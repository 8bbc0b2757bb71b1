/* weft_copy, as a map. */
typedef struct {
    WF_TO v0;
    WF_FROM v1;
} wf_values;

WF_FUNCTION void wf_map(wf_values *v)
{
    WF_CONVERT(v->v0, v->v1);
}
