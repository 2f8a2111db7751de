// A disturbance makes a fresh process differ from the usual one in a way that must not change a
// simulation's result, such as the layout of its heap. The parent prepares the environment. The
// child does the rest, and tests that it took effect. checks/ has the disturbances themselves.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {

/// Environment variables, by name.
using Environment = std::map<std::string, std::string>;

/// What disturbances ask of a child's environment. Several may add to one.
struct ChildSetup {
  Environment variables;
  std::vector<std::string> glibc_tunables;
  std::optional<unsigned char> heap_fill;  ///< The byte that new heap memory holds.
};

class Disturbance {
 public:
  virtual ~Disturbance() = default;

  /// As `trace --disturb` takes it.
  virtual std::string_view name() const = 0;
  /// In the parent, from any thread.
  virtual void prepare(ChildSetup& /*setup*/) const {}
  /// Some faults make any two runs differ, as a read of uninitialised memory may. This pins what
  /// they depend on, so that such a fault shows under this disturbance alone. `prepare` overrides
  /// it.
  virtual void hold_steady(ChildSetup& /*setup*/) const {}
  /// In the child, just before the run. False if it had no effect on this machine.
  virtual bool apply() const = 0;
};

using Disturbances = std::vector<const Disturbance*>;

/// The variables for a child that will apply `disturbances`, with `held_steady` pinned.
Environment environment_for(const Disturbances& disturbances, const Disturbances& held_steady);

}  // namespace reprise
