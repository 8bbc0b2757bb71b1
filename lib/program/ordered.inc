/* A fused reduction's functions, as those of a fold (lib/map/problem.h). */
WF_FUNCTION wf_state wf_identity(const wf_values *v)
{
    const wf_operands o = wf_operands_of(v);
    wf_state s;
    wf_start(&o, &s);
    return s;
}

WF_FUNCTION wf_state wf_lift(const wf_values *v)
{
    const wf_operands o = wf_operands_of(v);
    wf_state s;
    wf_term(&o, v->WF_ROW, v->WF_AT, &s);
    return s;
}

WF_FUNCTION wf_state wf_combine(const wf_values *v, wf_state left, const wf_state right)
{
    const wf_operands o = wf_operands_of(v);
    wf_join(&o, &left, &right);
    return left;
}
