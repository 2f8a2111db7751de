/* What code can see of the flags that change its results, as one string. For C and C++. */
#pragma once

#if defined(__FAST_MATH__) || defined(_M_FP_FAST)
#define REPRISE_NOTE_FAST_MATH "; fast math"
#else
#define REPRISE_NOTE_FAST_MATH ""
#endif

#if defined(__FMA__) || defined(__FP_FAST_FMA) || defined(__ARM_FEATURE_FMA)
#define REPRISE_NOTE_FMA "; has FMA"
#else
#define REPRISE_NOTE_FMA ""
#endif

#if defined(__FLT_EVAL_METHOD__) && __FLT_EVAL_METHOD__ == 2
#define REPRISE_NOTE_X87 "; x87"
#else
#define REPRISE_NOTE_X87 ""
#endif

#if defined(__GNUC__) && !defined(__OPTIMIZE__)
#define REPRISE_NOTE_O0 "; unoptimised"
#else
#define REPRISE_NOTE_O0 ""
#endif

#define REPRISE_ARITHMETIC_NOTES \
  REPRISE_NOTE_FAST_MATH REPRISE_NOTE_FMA REPRISE_NOTE_X87 REPRISE_NOTE_O0
