// The game's own variables in this process, and which parts of them differ from a copy.
#pragma once

#include <reprise/debug/debug_types.hpp>

#include <map>
#include <span>

namespace reprise {

/// A global, or one member of it, in every element where it is an array: `units[].hp`.
struct ChangedPart {
  std::string name;
  /// Where it is, and what it held before.
  std::vector<std::pair<char*, std::string_view>> pieces;
};

class LiveGlobals {
 public:
  /// Takes a copy. Throws Error where the symbols cannot be read.
  LiveGlobals();

  /// The parts are valid until the next copy.
  std::vector<ChangedPart> changed_parts();
  void take_copy();
  /// False if they are too large to copy.
  bool has_all() const { return has_all_; }

 private:
  struct Variable {
    std::string symbol;
    std::span<char> bytes;
    DebugTypes* debug;
    std::string copy{};
  };

  std::vector<std::unique_ptr<DebugTypes>> files_;
  std::vector<Variable> variables_;
  bool has_all_ = true;
};

}  // namespace reprise
