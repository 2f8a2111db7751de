// Where in the source a wrong value came from, as a finding keeps it. origin/ works it out.
#pragma once

#include <reprise/formats/step_name.hpp>
#include <reprise/state/describe.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace reprise {

/// One frame of a call stack.
struct SourceLine {
  std::string file;        ///< As the debug information has it; a program's name if there is none.
  std::uint32_t line = 0;  ///< Zero if it is not known.
  std::string function;
  bool is_inlined = false;  ///< Into the next frame.

  bool is_same_line(const SourceLine& other) const {
    return file == other.file && line == other.line;
  }
};
BOOST_DESCRIBE_STRUCT(SourceLine, (), (file, line, function, is_inlined))

/// Innermost first, without the harness's own frames.
using CallStack = std::vector<SourceLine>;

/// What one side did at the origin.
struct Operation {
  CallStack stack;
  std::string instruction;  ///< Such as "vfmadd132ss", or "call sin".
  std::vector<std::string> operands;
  std::string result;
};
BOOST_DESCRIBE_STRUCT(Operation, (), (stack, instruction, operands, result))

/// A line that may be the origin, with the source round it.
struct OriginLine {
  SourceLine place;
  /// Empty if the file cannot be read, or has changed since the build.
  std::vector<std::string> excerpt;
  std::uint32_t excerpt_start = 0;  ///< The number of the excerpt's first line.
};
BOOST_DESCRIBE_STRUCT(OriginLine, (), (place, excerpt, excerpt_start))

/// Where each side's serializer wrote the first byte of its save that differs.
struct SavedAt {
  CallStack a;
  CallStack b;
};
BOOST_DESCRIBE_STRUCT(SavedAt, (), (a, b))

struct Origin {
  /// The likeliest first, and at most three. They are b's lines, unless only a has such code.
  std::vector<OriginLine> lines;
  bool is_certain = false;  ///< If so, there is just one line.
  /// The step in which it ran. That is before the finding's, if the value lay in unhashed state.
  std::uint64_t tick = 0;
  StepName system;
  std::optional<Operation> a;  ///< None for a side that did nothing like it.
  std::optional<Operation> b;
  std::string cause;     ///< Such as "a fused multiply-add in b"; empty if the code shows none.
  std::string variable;  ///< The global that held the wrong value, if one did.

  std::string field;    ///< The field that was followed.
  CallStack written_a;  ///< Where it was stored; empty for a side that did not store it.
  CallStack written_b;
  std::optional<SavedAt> saved;  ///< Only for a game whose state is its save.

  CallStack draw_a;  ///< Of the first draw that differs.
  CallStack draw_b;
  bool is_draw_a_symptom = false;  ///< It follows from the origin, and is not at fault itself.

  /// Where stepping cannot work: the sources whose object files make the difference.
  std::vector<std::string> objects;
  /// Why the search stopped short, and what would take it further.
  std::vector<std::string> notes;
};
BOOST_DESCRIBE_STRUCT(Origin, (),
                      (lines, is_certain, tick, system, a, b, cause, variable, field, written_a,
                       written_b, saved, draw_a, draw_b, is_draw_a_symptom, objects, notes))

}  // namespace reprise
