// Makes libm as different as another good one may be. A true value mostly lies between two
// floating-point numbers, and a library may give either, so this gives the one that glibc did not.
#include <preload/interpose.hpp>
#include <preload/switches.hpp>

#include <cerrno>
#include <cmath>
#include <concepts>
#include <limits>

namespace reprise::preload {
namespace {

using Nudge = Switch<nudge_libm_variable>;

using ComplexFloat = __complex__ float;
using ComplexDouble = __complex__ double;
using ComplexLong = __complex__ long double;

template <std::floating_point Real, class Wide>
Real other_neighbour(Real result, Wide truth) {
  if (!std::isfinite(result) || !std::isfinite(truth)) return result;
  constexpr Real infinity = std::numeric_limits<Real>::infinity();
  const Real neighbour = std::nextafter(result, truth > result ? infinity : -infinity);
  // Every library gets a result right that is this close to exact, and the wide one's own error
  // would hide which side the truth is on.
  const Wide ulp = std::abs(static_cast<Wide>(neighbour) - result);
  return std::abs(truth - result) * 512 <= ulp ? result : neighbour;
}

template <class Complex, class Wide>
Complex other_neighbour(Complex result, Wide truth) {
  __real__ result = other_neighbour(+__real__ result, +__real__ truth);
  __imag__ result = other_neighbour(+__imag__ result, +__imag__ truth);
  return result;
}

template <class Result, class Wide, class... Arguments>
Result nudged(Result result, Wide* wide, Arguments... arguments) {
  if (!Nudge::is_on()) return result;
  const int error = errno;
  result = other_neighbour(result, wide(arguments...));
  errno = error;
  return result;
}

// A shape gives a function's parameters for a real type and its complex one, and their names.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define REPRISE_X(Real, Complex) (Real x)
#define REPRISE_X_Y(Real, Complex) (Real x, Real y)
#define REPRISE_N_X(Real, Complex) (int n, Real x)
#define REPRISE_X_SIGN(Real, Complex) (Real x, int* sign)
#define REPRISE_Z(Real, Complex) (Complex z)
#define REPRISE_Z_W(Real, Complex) (Complex z, Complex w)

// Replaces a function's double form, judged by its long double one, and its float form, judged by
// its double one.
#define REPRISE_NUDGE_FORMS(name, name_f, name_l, Double, Float, Long, shape, ...)     \
  REPRISE_REPLACE(Double, name, shape(double, ComplexDouble)) {                        \
    using Wide = Next<Long shape(long double, ComplexLong), #name_l>;                  \
    return nudged(REPRISE_NEXT(name)(__VA_ARGS__), Wide::get(), __VA_ARGS__);          \
  }                                                                                    \
  REPRISE_REPLACE(Float, name_f, shape(float, ComplexFloat)) {                         \
    return nudged(REPRISE_NEXT(name_f)(__VA_ARGS__), REPRISE_NEXT(name), __VA_ARGS__); \
  }
// NOLINTEND(bugprone-macro-parentheses)
#define REPRISE_NUDGE(name, ...) \
  REPRISE_NUDGE_FORMS(name, name##f, name##l, double, float, long double, __VA_ARGS__)
#define REPRISE_NUDGE_COMPLEX(name, ...) \
  REPRISE_NUDGE_FORMS(name, name##f, name##l, ComplexDouble, ComplexFloat, ComplexLong, __VA_ARGS__)

}  // namespace

REPRISE_NUDGE(sin, REPRISE_X, x)
REPRISE_NUDGE(cos, REPRISE_X, x)
REPRISE_NUDGE(tan, REPRISE_X, x)
REPRISE_NUDGE(asin, REPRISE_X, x)
REPRISE_NUDGE(acos, REPRISE_X, x)
REPRISE_NUDGE(atan, REPRISE_X, x)
REPRISE_NUDGE(atan2, REPRISE_X_Y, x, y)
REPRISE_NUDGE(sinh, REPRISE_X, x)
REPRISE_NUDGE(cosh, REPRISE_X, x)
REPRISE_NUDGE(tanh, REPRISE_X, x)
REPRISE_NUDGE(asinh, REPRISE_X, x)
REPRISE_NUDGE(acosh, REPRISE_X, x)
REPRISE_NUDGE(atanh, REPRISE_X, x)
REPRISE_NUDGE(exp, REPRISE_X, x)
REPRISE_NUDGE(exp2, REPRISE_X, x)
REPRISE_NUDGE(exp10, REPRISE_X, x)
REPRISE_NUDGE(expm1, REPRISE_X, x)
REPRISE_NUDGE(log, REPRISE_X, x)
REPRISE_NUDGE(log2, REPRISE_X, x)
REPRISE_NUDGE(log10, REPRISE_X, x)
REPRISE_NUDGE(log1p, REPRISE_X, x)
REPRISE_NUDGE(pow, REPRISE_X_Y, x, y)
REPRISE_NUDGE(cbrt, REPRISE_X, x)
REPRISE_NUDGE(hypot, REPRISE_X_Y, x, y)
REPRISE_NUDGE(erf, REPRISE_X, x)
REPRISE_NUDGE(erfc, REPRISE_X, x)
REPRISE_NUDGE(tgamma, REPRISE_X, x)
REPRISE_NUDGE(lgamma, REPRISE_X, x)
REPRISE_NUDGE_FORMS(lgamma_r, lgammaf_r, lgammal_r, double, float, long double, REPRISE_X_SIGN, x,
                    sign)
REPRISE_NUDGE(j0, REPRISE_X, x)
REPRISE_NUDGE(j1, REPRISE_X, x)
REPRISE_NUDGE(jn, REPRISE_N_X, n, x)
REPRISE_NUDGE(y0, REPRISE_X, x)
REPRISE_NUDGE(y1, REPRISE_X, x)
REPRISE_NUDGE(yn, REPRISE_N_X, n, x)
REPRISE_NUDGE(cabs, REPRISE_Z, z)
REPRISE_NUDGE(carg, REPRISE_Z, z)
REPRISE_NUDGE_COMPLEX(cexp, REPRISE_Z, z)
REPRISE_NUDGE_COMPLEX(clog, REPRISE_Z, z)
REPRISE_NUDGE_COMPLEX(cpow, REPRISE_Z_W, z, w)
REPRISE_NUDGE_COMPLEX(csqrt, REPRISE_Z, z)
REPRISE_NUDGE_COMPLEX(csin, REPRISE_Z, z)
REPRISE_NUDGE_COMPLEX(ccos, REPRISE_Z, z)
REPRISE_NUDGE_COMPLEX(ctan, REPRISE_Z, z)
#if __GLIBC_PREREQ(2, 41)
REPRISE_NUDGE(sinpi, REPRISE_X, x)
REPRISE_NUDGE(cospi, REPRISE_X, x)
REPRISE_NUDGE(tanpi, REPRISE_X, x)
#endif

// A compiler turns a sin and a cos of one angle into these.
REPRISE_REPLACE(void, sincos, (double x, double* sine, double* cosine)) {
  REPRISE_NEXT(sincos)(x, sine, cosine);
  *sine = nudged(*sine, Next<long double(long double), "sinl">::get(), x);
  *cosine = nudged(*cosine, Next<long double(long double), "cosl">::get(), x);
}

REPRISE_REPLACE(void, sincosf, (float x, float* sine, float* cosine)) {
  REPRISE_NEXT(sincosf)(x, sine, cosine);
  *sine = nudged(*sine, REPRISE_NEXT(sin), x);
  *cosine = nudged(*cosine, REPRISE_NEXT(cos), x);
}

}  // namespace reprise::preload
