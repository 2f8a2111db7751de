// A polynomial changes sign at most once between neighbouring roots of its derivative, so roots are
// found from a high derivative down. Descartes' rule of signs usually spares all but the last step.
#include <reprise/base/strict_fp.hpp>
#include <reprise/economy/roots.hpp>

#include <algorithm>
#include <bit>
#include <type_traits>
#include <utility>

namespace reprise::economy::detail {
namespace {

constexpr std::size_t most_terms = limits::economy_depth + 1;

constexpr auto inverse_factorials = [] {
  std::array<double, most_terms> inverses{1};
  double factorial = 1;
  for (std::size_t k = 1; k < most_terms; ++k) {
    inverses[k] = 1 / (factorial *= static_cast<double>(k));
  }
  return inverses;
}();

int sign_of(double x) { return int{x > 0} - int{x < 0}; }
int sign_of(Wide x) { return sign_of(x.mantissa()); }
double narrowed(double x) { return x; }
double narrowed(Wide x) { return x.to_double(); }

// The bits of a positive double are close to a logarithm of it.
std::int64_t log_scale(double x) { return std::bit_cast<std::int64_t>(std::abs(x)); }
double from_log_scale(std::int64_t bits) { return std::bit_cast<double>(bits); }

template <class Real>
int sign_changes(std::span<const Real> terms) {
  int changes = 0;
  int last = 0;
  for (const Real& term : terms) {
    const int sign = sign_of(term);
    changes += int{sign * last < 0};
    if (sign != 0) last = sign;
  }
  return changes;
}

/// a t² + b t + c, where any of them may be zero.
REPRISE_ALWAYS_INLINE void solve_quadratic(double a, double b, double c, Roots& roots) {
  roots.count = 0;
  const auto keep = [&](double t) {
    if (t > 0) roots.at[roots.count++] = t;
  };
  if (a == 0) return keep(b == 0 ? 0 : -c / b);
  const double discriminant = b * b - 4 * a * c;
  if (discriminant < 0 || (b == 0 && c == 0)) return;
  // This form never subtracts nearly equal numbers.
  const double q = -0.5 * (b + std::copysign(exact_sqrt(discriminant), b));
  keep(std::min(q / a, c / q));
  keep(std::max(q / a, c / q));
}

/// Holds plain coefficients, less the zeros at both ends, which change no positive root. With
/// moderate ones, overflow and underflow cannot give a value the wrong sign.
template <class Real>
class Polynomial {
 public:
  explicit Polynomial(std::span<const Real> terms) {
    for (std::size_t k = 0; k < terms.size(); ++k) {
      if (size_ == 0 && sign_of(terms[k]) == 0) continue;
      coefficients_[size_++] = terms[k] * inverse_factorials[k];
    }
    while (size_ > 0 && sign_of(coefficients_[size_ - 1]) == 0) --size_;
  }

  /// Replaces the roots of the derivative by its own.
  void refine(Roots& roots) const {
    const std::size_t turns = std::exchange(roots.count, 0);
    if (size_ < 2) return;
    if constexpr (std::is_same_v<Real, double>) {
      if (size_ <= 3) {
        return solve_quadratic(size_ == 3 ? coefficients_[2] : 0, coefficients_[1],
                               coefficients_[0], roots);
      }
    }
    double low = 0;
    int low_sign = sign_of(coefficients_[0]);
    for (std::size_t turn = 0; turn <= turns; ++turn) {
      const double high = turn < turns ? roots.at[turn] : DBL_MAX;
      const int high_sign = sign_of(at(high).value);
      if (high_sign == 0) continue;
      if (high_sign != low_sign) roots.at[roots.count++] = root_between(low, high, low_sign);
      low = high;
      low_sign = high_sign;
    }
  }

 private:
  struct Point {
    Real value;
    Real slope;
  };

  Point at(double t) const {
    Point point{coefficients_[size_ - 1], 0.0};
    for (std::size_t k = size_ - 1; k-- > 0;) {
      point = {point.value * t + coefficients_[k], point.slope * t + point.value};
    }
    return point;
  }

  /// The earliest time at which one term alone would cancel the first.
  double first_guess() const {
    std::int64_t earliest = log_scale(DBL_MAX);
    for (std::size_t k = 1; k < size_; ++k) {
      const double ratio = narrowed(coefficients_[0] / coefficients_[k]);
      if (sign_of(coefficients_[0]) * sign_of(coefficients_[k]) >= 0) continue;
      const std::int64_t log = log_scale(ratio) - log_scale(1);
      earliest = std::min(earliest, log_scale(1) + log / static_cast<std::int64_t>(k));
    }
    return from_log_scale(earliest);
  }

  /// Newton's method inside a bracket. If that is slow, every other step halves the number of
  /// doubles in the bracket, so there are at most 140 steps.
  double root_between(double low, double high, int low_sign) const {
    double t = first_guess();
    for (int step = 0; log_scale(high) - log_scale(low) > 1; ++step) {
      if (!(t > low && t < high) || (step > 10 && step % 2 == 0)) {
        t = from_log_scale(log_scale(low) + (log_scale(high) - log_scale(low)) / 2);
      }
      const Point point = at(t);
      if (sign_of(point.value) == 0) return t;
      (sign_of(point.value) == low_sign ? low : high) = t;
      const double correction = narrowed(point.value / point.slope);
      const double next = t - correction;
      if (std::abs(correction) <= t * 0x1p-40 && next >= low && next <= high) return next;
      t = next;
    }
    return high;
  }

  std::array<Real, most_terms> coefficients_;
  std::size_t size_ = 0;
};

template <class Real>
REPRISE_NOINLINE void find_roots_of(std::span<const Real> terms, Roots& roots) {
  // A derivative has the same terms, less the first.
  std::size_t order = 0;
  while (sign_changes(terms.subspan(order)) > 1) ++order;
  roots.count = 0;
  do {
    Polynomial<Real>(terms.subspan(order)).refine(roots);
  } while (order-- > 0);
}

}  // namespace

void find_roots(std::span<const double> terms, Roots& roots) {
  if (terms.size() > 3) return find_roots_of(terms, roots);
  solve_quadratic(terms.size() > 2 ? terms[2] / 2 : 0, terms.size() > 1 ? terms[1] : 0, terms[0],
                  roots);
}

void find_roots(std::span<const Wide> terms, Roots& roots) { find_roots_of(terms, roots); }

}  // namespace reprise::economy::detail
