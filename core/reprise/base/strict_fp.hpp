// Included by the core's simulation sources, whose bits must not depend on the build.
#pragma once

#include <cfloat>

// The matrix's negative controls define REPRISE_ALLOW_LAX_FP, to prove that it sees them diverge.
#ifndef REPRISE_ALLOW_LAX_FP

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || defined(__ASSOCIATIVE_MATH__) || \
    defined(__RECIPROCAL_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Reprise's simulations need IEEE arithmetic: remove -ffast-math, -Ofast or /fp:fast."
#endif

#if defined(FLT_EVAL_METHOD) && FLT_EVAL_METHOD != 0
#error "Reprise's simulations cannot use excess precision: on 32-bit x86 add -msse2 -mfpmath=sse."
#endif

#endif
