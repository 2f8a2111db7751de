// Compares two traces, sample by sample. Make a Comparison with what is to count, and ask it for
// the first divergence. It replays nothing: locate.hpp does that.
#pragma once

#include <reprise/compare/draw_diff.hpp>
#include <reprise/compare/evidence.hpp>
#include <reprise/run/side.hpp>

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace reprise {

/// What counts as a difference.
struct CompareOptions {
  /// Both sides are one program, so a field that only one has is a difference like any other.
  bool same_source = false;
  /// Compare only these fields, and "draws". Empty for everything.
  std::vector<std::string> on;
  /// Compare the states' numbers within this, relative, and not hashes or draws.
  std::optional<double> tolerance;
  /// Compare the states alone.
  bool ignores_draws = false;
};

/// Two runs agreed at `since` and not at `tick`.
struct Divergence {
  std::uint64_t tick;
  std::uint64_t since;
  bool is_stop = false;  ///< A side failed there, and nothing else differs.
};

struct StatePair {
  JsonText a;
  JsonText b;
};

/// Gives both sides' states after a tick, for a comparison with a tolerance whose traces lack them.
using StateSource = FunctionRef<StatePair(std::uint64_t tick)>;

/// Decides what counts as a difference between two traces. It remembers which fields each side
/// has, so use one for all the traces of one pair.
class Comparison {
 public:
  explicit Comparison(CompareOptions options)
      : options_(std::move(options)),
        selected_(options_.on.begin(), options_.on.end()),
        evidence_(selected_) {}

  const CompareOptions& options() const { return options_; }

  /// The first shared sample that differs, or else the tick at which a side stopped. Throws Error
  /// if they agree only because there was nothing to compare.
  std::optional<Divergence> first_divergence(const Trace& a, const Trace& b,
                                             std::optional<StateSource> states = std::nullopt);

  /// How many pairs of samples have been compared.
  std::uint64_t count() const { return count_; }
  /// Fields that one side lacked while the runs still agreed.
  std::vector<std::string> layout_notes() const;
  /// What to say if the comparison left ticks out.
  std::optional<std::string> coverage_note() const;

  std::vector<FieldPath> differing_paths(const Sample& a, const Sample& b) const;
  std::vector<FieldPath> differing_paths(const FieldTable& a, const FieldTable& b) const;
  std::vector<FieldPath> differing_paths(const FieldHashes& a, const FieldHashes& b) const;
  bool draws_differ(const Sample& a, const Sample& b) const;
  /// Gives each value that differs and counts, with its path in the state.
  void each_differing_value(const JsonText& a, const JsonText& b, DifferenceVisitor visit) const;
  /// The first steps of a tick whose effects differ.
  std::optional<std::pair<StepsAtFault, StepsAtFault>> steps_at_fault(const Sample& a,
                                                                      const Sample& b) const;

 private:
  bool is_selected(const FieldPath& path) const;
  bool is_compared(const FieldPath& path) const;
  bool compares_draws() const;
  bool compares_between(const Sample& a, const Sample& b) const;
  bool differ(const Sample& a, const Sample& b) const;
  bool differ_beyond_tolerance(const Sample& a, const Sample& b,
                               std::optional<StateSource> states) const;
  bool effects_differ(std::span<const Step> a, std::span<const Step> b) const;
  bool is_layout(const FieldPath& field, bool is_in_a) const;
  void refuse_unknown_fields() const;

  CompareOptions options_;
  std::vector<FieldPath> selected_;
  Evidence evidence_;
  bool has_diverged_ = false;
  bool has_skipped_ticks_ = false;
  bool has_thinned_ticks_ = false;
  bool knows_presence_ = true;  // A trace of version 1 has no presence paths.
  FieldPaths paths_a_;
  FieldPaths paths_b_;
  FieldPaths keys_;
  FieldPaths only_in_a_;
  FieldPaths only_in_b_;
  std::uint64_t count_ = 0;
};

}  // namespace reprise
