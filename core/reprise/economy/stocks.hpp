#pragma once

#include <reprise/state/describe.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <vector>

namespace reprise::economy {

/// A node's or a gate's place in the list that declared it. Look it up by name once, and keep it.
enum class Node : std::uint32_t {};
enum class Gate : std::uint32_t {};

/// One number for each node, or for each gate, in declared order.
/// Stocks that came from an economy know their nodes' names, and are saved with them.
template <class Handle>
class ValuesBy {
 public:
  ValuesBy() = default;
  explicit ValuesBy(std::span<const double> values) : size_(values.size()) {
    values_.reserve(padded(size_));
    values_.assign(values.begin(), values.end());
    values_.resize(padded(size_));
  }
  ValuesBy(std::initializer_list<double> values)
      : ValuesBy(std::span(values.begin(), values.size())) {}
  static ValuesBy filled(std::size_t size, double value) {
    ValuesBy result;
    result.values_.resize(padded(result.size_ = size));
    for (double& each : result) each = value;
    return result;
  }

  double& operator[](Handle handle) { return values_[static_cast<std::size_t>(handle)]; }
  double operator[](Handle handle) const { return values_[static_cast<std::size_t>(handle)]; }

  std::size_t size() const { return values_.empty() ? 0 : size_; }  // Empty once moved from.
  double* data() { return values_.data(); }
  const double* data() const { return values_.data(); }
  double* begin() { return data(); }
  double* end() { return data() + size(); }
  const double* begin() const { return data(); }
  const double* end() const { return data() + size(); }

  void clear() { *this = {}; }
  void push_back(double value) {
    size_ = size() + 1;
    values_.resize(padded(size_));
    values_[size_ - 1] = value;
  }

  friend bool operator==(const ValuesBy& a, const ValuesBy& b) {
    return a.values_ == b.values_ && a.size_ == b.size_ &&
           (a.element_names.empty() || b.element_names.empty() ||
            a.element_names == b.element_names);
  }

  ElementNames element_names;

 private:
  // Zeros follow the values, so that the integrator can take four at a time.
  static std::size_t padded(std::size_t size) { return (size + 3) / 4 * 4; }

  std::vector<double> values_;
  std::size_t size_ = 0;
};

using Stocks = ValuesBy<Node>;

/// 1 is healthy; 0 stops the edges that the gate tags.
using GateRatios = ValuesBy<Gate>;

/// For an economy that declares no gates.
inline const GateRatios no_gates;

}  // namespace reprise::economy
