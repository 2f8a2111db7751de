// Which optional members a simulation has. Each is found by its name alone, so that one with the
// wrong signature is a compile error and not a check that is quietly skipped.
#pragma once

#include <reprise/json/json.hpp>

#include <boost/describe/class.hpp>

#include <functional>
#include <type_traits>

namespace reprise {

/// Rewrites a saved state from one version to the next. It may throw.
using Migration = std::function<void(Json& state)>;

}  // namespace reprise

namespace reprise::detail {

struct Nothing {};
BOOST_DESCRIBE_STRUCT(Nothing, (), ())

// A name in two bases is ambiguous, which finds overloads and templates too.
#define REPRISE_DETECT_MEMBER(member)                                            \
  struct Decoy_##member {                                                        \
    int member; /* NOLINT(bugprone-macro-parentheses) */                         \
  };                                                                             \
  template <class Sim>                                                           \
  struct Probe_##member : Sim, Decoy_##member {};                                \
  template <class Sim>                                                           \
  concept has_##member = (std::is_final_v<Sim> && requires { &Sim::member; }) || \
                         (!std::is_final_v<Sim> && !requires { &Probe_##member<Sim>::member; });

REPRISE_DETECT_MEMBER(advance)
REPRISE_DETECT_MEMBER(bot)
REPRISE_DETECT_MEMBER(check)
REPRISE_DETECT_MEMBER(check_file)
REPRISE_DETECT_MEMBER(frame)
REPRISE_DETECT_MEMBER(heal)
REPRISE_DETECT_MEMBER(label)
REPRISE_DETECT_MEMBER(local_settings)
REPRISE_DETECT_MEMBER(migrations)
REPRISE_DETECT_MEMBER(rollback_ticks)
REPRISE_DETECT_MEMBER(save)
REPRISE_DETECT_MEMBER(series)
REPRISE_DETECT_MEMBER(set_workers)
REPRISE_DETECT_MEMBER(visit)

#undef REPRISE_DETECT_MEMBER

template <class Sim>
struct InputOf {
  using type = Nothing;
};
template <class Sim>
  requires requires { typename Sim::Input; }
struct InputOf<Sim> {
  using type = typename Sim::Input;
};

template <class Sim>
struct ConfigOf {
  using type = Nothing;
};
template <class Sim>
  requires requires { typename Sim::Config; }
struct ConfigOf<Sim> {
  using type = typename Sim::Config;
};

}  // namespace reprise::detail
