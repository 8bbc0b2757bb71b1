/* WF_AXPBY of lib/linalg/shared.h, as a map; or, where WF_OP is set, WF_PRODUCT. */
typedef struct {
    WF_TO v0, v1, v2, v3; /* y, x, p and q */
} wf_values;

WF_FUNCTION void wf_map(wf_values *v)
{
#if WF_OP
    v->v0 = v->v2 * v->v1;
#else
    WF_TO kept = v->v3 == 0 ? (WF_TO)0 : (WF_TO)(v->v3 * v->v0);
    v->v0 = v->v2 == 0 ? kept : (WF_TO)(v->v2 * v->v1 + kept);
#endif
}
