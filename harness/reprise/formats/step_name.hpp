// A step is a named part of a tick: one of the simulation's systems, or something that the harness
// does around them, such as applying inputs. Files hold only a step's text, so it is parsed once,
// where a file is read, and all other code asks for its kind.
#pragma once

#include <reprise/state/describe.hpp>

#include <string>
#include <string_view>

namespace reprise {

/// How the harness's own steps are written in traces and reports.
namespace step_name {
inline constexpr std::string_view create = "(create)";
inline constexpr std::string_view inputs = "(inputs)";
inline constexpr std::string_view tick = "(tick)";
inline constexpr std::string_view frame = "(frame)";
inline constexpr std::string_view reload = "(reload)";
inline constexpr std::string_view autosave = "(autosave)";
inline constexpr std::string_view rollback = "(rollback)";
inline constexpr std::string_view advance = "(advance)";
inline constexpr std::string_view destroy = "(destroy)";
}  // namespace step_name

enum class StepKind {
  system,        ///< Named by the simulation, through Tick::system.
  after_system,  ///< The tick's code between one system and the next.
  create,
  inputs,
  tick,  ///< The tick's code before its first system; all of it, if it names none.
  frame,
  reload,
  autosave,
  rollback,
  advance,
  destroy,
};

struct StepName {
  StepKind kind = StepKind::system;
  std::string text;  ///< Empty where the step is not known.

  /// One of the harness's steps that have a fixed name: any kind from `create` on.
  static StepName of(StepKind kind);
  /// The code that follows `system`, up to the next one.
  static StepName after(const StepName& system);
  /// Any text that the harness does not write for a step of its own is a system's name.
  static StepName parse(std::string_view text);

  bool empty() const { return text.empty(); }
  bool is_system() const { return kind == StepKind::system; }

  friend bool operator==(const StepName& a, const StepName& b) { return a.text == b.text; }
};

template <>
struct Adapter<StepName> {
  static std::string to(const StepName& name) { return name.text; }
  static StepName from(const std::string& text) { return StepName::parse(text); }
};

}  // namespace reprise
