/* Ends what open.inc began. */
#undef WF_FROM
#undef WF_FROM_PART
#undef WF_FROM_IS_WHOLE
#undef WF_FROM_IS_COMPLEX
#undef WF_FROM_IS_DOUBLE
#undef WF_FROM_LOWEST
#undef WF_FROM_HIGHEST
#undef WF_TO
#undef WF_TO_PART
#undef WF_TO_IS_WHOLE
#undef WF_TO_IS_COMPLEX
#undef WF_TO_IS_DOUBLE
#undef WF_TO_LOWEST
#undef WF_TO_HIGHEST
#undef WF_OUT
#undef WF_OP
#undef WF_CONVERT
