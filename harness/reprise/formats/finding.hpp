// A finding says where something went wrong, as precisely as is known: the tick, the system, the
// draw and the fields. Every report is drawn from findings.
#pragma once

#include <reprise/formats/origin.hpp>
#include <reprise/formats/trace.hpp>
#include <reprise/state/diff.hpp>

#include <optional>
#include <string>
#include <vector>

namespace reprise {

/// What b did, compared with a.
enum class DrawChange { added, removed, moved, replaced, other_value };
BOOST_DESCRIBE_ENUM(DrawChange, added, removed, moved, replaced, other_value)

/// One draw, as a report lists it.
struct ShownDraw {
  DrawSite site;
  StepName system;
  Hash value{};
};
BOOST_DESCRIBE_STRUCT(ShownDraw, (), (site, system, value))

/// The draws at one position, where each side has one.
struct DrawRow {
  std::uint64_t number = 0;
  std::optional<ShownDraw> a;
  std::optional<ShownDraw> b;
};
BOOST_DESCRIBE_STRUCT(DrawRow, (), (number, a, b))

/// The first draw that differs, and its neighbours.
struct DrawDifference {
  DrawChange change = DrawChange::added;
  std::string among;          ///< "stream 3" or "key 17"; empty for the main stream.
  std::uint64_t count_a = 0;  ///< In the system at fault.
  std::uint64_t count_b = 0;
  DrawRow first;
  std::vector<DrawRow> around;
};
BOOST_DESCRIBE_STRUCT(DrawDifference, (), (change, among, count_a, count_b, first, around))

/// How far a difference had spread by a tick.
struct Spread {
  std::uint64_t tick = 0;
  std::vector<std::string> fields;  ///< Top-level ones, and "(draws)".
};
BOOST_DESCRIBE_STRUCT(Spread, (), (tick, fields))

/// What went wrong. Reports and result files show the text, and code asks for the kind.
struct Cause {
  enum class Kind {
    unclassified,  ///< No more is known than the text says, as for any cause read from a file.
    run_stopped,   ///< A crash, an exception or a hang.
    log_edited,    ///< The log is not the one that its golden was written for.
    layout_changed,
    values_changed,
    draws_changed,
    refusals_changed,  ///< Other inputs are refused than before.
  };

  Kind kind = Kind::unclassified;
  std::string text;
};

template <>
struct Adapter<Cause> {
  static std::string to(const Cause& cause) { return cause.text; }
  static Cause from(std::string text) { return {.text = std::move(text)}; }
};

/// A failure: where it is, and the evidence. Side a is the reference, and b the run under test.
struct Finding {
  std::uint64_t tick = 0;
  std::uint64_t since = 0;  ///< All was well here. If it is before tick - 1, that is the interval.
  std::string label;
  StepName system;
  std::string a;  ///< The names of the two sides, if there are two.
  std::string b;
  Cause cause;
  std::optional<DrawDifference> draw;
  std::vector<DrawSite> suspects;  ///< Lines that drew twice in a row.
  std::uint64_t field_count = 0;
  std::vector<FieldDifference> fields;  ///< The first of them.
  std::vector<std::string> paths;       ///< What is known to differ, with or without values.
  std::vector<std::string> notes;
  std::vector<Spread> spread;
  std::vector<std::string> state_files;
  std::string reproduce;  ///< A shell command that runs as it stands.
  std::vector<std::string> advice;
  std::optional<Origin> origin;

  bool is_exact() const { return tick - since <= 1; }
  /// The line most likely to be at fault, if one is known.
  const DrawSite* site() const;
};
BOOST_DESCRIBE_STRUCT(Finding, (),
                      (tick, since, label, system, a, b, cause, draw, suspects, field_count, fields,
                       paths, notes, spread, state_files, reproduce, advice, origin))

/// "tick 412 (17 Feb 1831), system events", or the interval where no more is known.
std::string place_of(const Finding& finding);

Finding finding_of(const ProbeFault& fault);
Finding finding_of(const RunFailure& failure);

}  // namespace reprise
