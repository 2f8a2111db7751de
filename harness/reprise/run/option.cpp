#include <reprise/run/option.hpp>

#include <reprise/formats/ticks.hpp>

namespace reprise {

using Words = std::vector<std::string>;

Option flag(std::string name, std::string help, bool& target) {
  return {std::move(name), "", std::move(help), [&target](const std::string&) { target = true; },
          [&target] { return Words(target ? 1 : 0); }};
}

Option text_option(std::string name, std::string value_name, std::string help,
                   std::string& target) {
  return {std::move(name), std::move(value_name), std::move(help),
          [&target](const std::string& value) { target = value; },
          [&target] { return target.empty() ? Words{} : Words{target}; }};
}

Option list_option(std::string name, std::string value_name, std::string help, Words& target) {
  return {std::move(name),
          std::move(value_name),
          std::move(help),
          [&target](const std::string& value) { target.push_back(value); },
          [&target] { return target; },
          true};
}

Option number_option(std::string name, std::string value_name, std::string help,
                     std::optional<std::uint64_t>& target) {
  return {std::move(name), std::move(value_name), std::move(help),
          [&target](const std::string& value) { target = parse_natural(value); },
          [&target] { return target ? Words{std::to_string(*target)} : Words{}; }};
}

void append(Options& options, Options more) {
  for (Option& option : more) options.push_back(std::move(option));
}

Words to_arguments(const Options& options) {
  Words arguments;
  for (const Option& option : options) {
    for (std::string& value : option.get()) {
      arguments.push_back(option.name);
      if (!option.value_name.empty()) arguments.push_back(std::move(value));
    }
  }
  return arguments;
}

}  // namespace reprise
