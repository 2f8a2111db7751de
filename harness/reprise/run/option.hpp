// Command-line options as data. One list both parses a command line and writes one, which is how a
// build is asked for a trace. That is why this lies below cli/.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {

struct Option {
  std::string name;        ///< "--rate", "-o,--output", or "LOG" for a positional argument.
  std::string value_name;  ///< Empty for a flag.
  std::string help;
  std::function<void(const std::string& value)> set;  ///< Throws Error for a bad value.
  std::function<std::vector<std::string>()> get;      ///< Nothing while it has its default.
  bool repeats = false;
  bool is_required = false;

  Option required() && {
    is_required = true;
    return std::move(*this);
  }
};

using Options = std::vector<Option>;

Option flag(std::string name, std::string help, bool& target);
Option text_option(std::string name, std::string value_name, std::string help, std::string& target);
Option list_option(std::string name, std::string value_name, std::string help,
                   std::vector<std::string>& target);
Option number_option(std::string name, std::string value_name, std::string help,
                     std::optional<std::uint64_t>& target);

/// For any type with `static T parse(std::string_view)` and `to_string(T)`.
template <class T>
Option parsed_option(std::string name, std::string value_name, std::string help,
                     std::optional<T>& target) {
  return {
      std::move(name), std::move(value_name), std::move(help),
      [&target](const std::string& value) { target = T::parse(value); },
      [&target] { return target ? std::vector{to_string(*target)} : std::vector<std::string>{}; }};
}

void append(Options& options, Options more);

/// The arguments that would set these options as they now stand.
std::vector<std::string> to_arguments(const Options& options);

}  // namespace reprise
