// Ways to make a fresh process differ from the usual one. The parent prepares the environment; the
// child does the rest, and proves with a canary that it took.
#pragma once

#include <reprise/platform/temporary_folder.hpp>

#include <map>
#include <optional>
#include <span>
#include <string>

namespace reprise {

using Environment = std::map<std::string, std::string>;

class Disturber {
 public:
  /// For a child that will be given these kinds. With `zero_the_heap`, new memory reads as zero
  /// unless heap-fill is among them, so that an uninitialised read shows in that check alone.
  Environment environment_for(std::span<const std::string> kinds, bool zero_the_heap) const;

  Disturber();

 private:
  TemporaryFolder locales_;
};

/// In the child, just before the run. Says whether the disturbance took.
bool disturb(std::string_view kind);

/// What the disturbance does, and why it may not have taken.
std::string_view describe_disturbance(std::string_view kind);
std::string_view why_undisturbed(std::string_view kind);

}  // namespace reprise
