#include <reprise/checks/verify_options.hpp>

#include <reprise/base/format.hpp>
#include <reprise/base/text.hpp>
#include <reprise/checks/table.hpp>
#include <reprise/run/sampling.hpp>
#include <reprise/run/trace_arguments.hpp>

#include <algorithm>
#include <set>

namespace reprise {
namespace {

bool is_among(const Checks& checks, const Check& check) {
  return std::find(checks.begin(), checks.end(), &check) != checks.end();
}

Option checks_option(std::string name, std::string help, Checks& checks) {
  const auto set = [&checks](const std::string& text) {
    const Check* check = find_check(text);
    if (check == nullptr) {
      throw Error(
          formatted("unknown check {}; {}", in_quotes(text), suggestion(text, check_names())));
    }
    checks.push_back(check);
  };
  const auto get = [&checks] {
    std::vector<std::string> names;
    for (const Check* check : checks) names.emplace_back(check->name());
    return names;
  };
  return {.name = std::move(name),
          .value_name = "CHECK",
          .help = std::move(help),
          .set = set,
          .get = get,
          .repeats = true};
}

}  // namespace

std::optional<std::filesystem::path> KnownFailuresChoice::file_for(
    const std::filesystem::path& folder) const {
  if (is_ignored && !file.empty()) throw Error("--known cannot go with --no-known");
  if (is_ignored) return std::nullopt;
  return file.empty() ? find_known_failures(folder) : file;
}

void KnownFailuresChoice::fix_to(const std::filesystem::path& folder) {
  file = file_for(folder).value_or("").string();
}

Options options_of(KnownFailuresChoice& choice) {
  return {text_option(
              "--known", "FILE",
              formatted("The failures to accept (default: the nearest {})", known_failures_name),
              choice.file),
          flag("--no-known", "Accept no failure", choice.is_ignored)};
}

bool VerifyOptions::wants(const Check& check) const {
  return &check == &run_check() || requires_check(check) ||
         ((only.empty() || is_asked_for(check)) && !skips(check));
}

bool VerifyOptions::is_asked_for(const Check& check) const { return is_among(only, check); }
bool VerifyOptions::skips(const Check& check) const { return is_among(skip, check); }
bool VerifyOptions::requires_check(const Check& check) const { return is_among(required, check); }

void VerifyOptions::expect_consistent() const {
  for (const Check* check : skip) {
    if (check == &run_check()) throw Error("--skip run: every other check needs that run");
    if (!is_asked_for(*check) && !requires_check(*check)) continue;
    throw Error(formatted("{0} {1} cannot go with --skip {1}",
                          is_asked_for(*check) ? "--check" : "--require", check->name()));
  }
  if (!rates.empty() && !wants(rates_check())) {
    throw Error("--rate is for the check \"rates\", which the other options leave out");
  }
}

void VerifyOptions::leave_out_golden(std::string_view command) {
  if (is_asked_for(golden_check()) || requires_check(golden_check())) {
    throw Error(formatted("{} compares with no golden, so it cannot run that check", command));
  }
  skip.push_back(&golden_check());
}

Hash VerifyOptions::digest() const {
  std::string text = thorough ? "thorough" : "usual";
  for (const Check* check : all_checks()) {
    if (wants(*check)) text += formatted(" {}{}", check->name(), requires_check(*check) ? "!" : "");
  }
  for (const std::string& rate : std::set(rates.begin(), rates.end())) text += ' ' + rate;
  return hash_bytes(text);
}

Options options_of(VerifyOptions& options) {
  Option rates =
      list_option("--rate", "RATE", "A step rate, in place of the simulation's own", options.rates);
  rates.set = [&options](const std::string& rate) {
    options.rates.push_back(to_string(Rate::parse(rate)));
  };
  Options all{
      flag("--thorough", "Hash, save, roll back and run frames at every tick", options.thorough),
      checks_option("--check", "Run only this check", options.only),
      checks_option("--skip", "Leave this check out", options.skip),
      checks_option("--require", "Fail where this check would be skipped", options.required),
      rates,
      timeout_option(options.timeout_seconds),
  };
  append(all, options_of(options.known));
  return all;
}

std::string describe_coverage(const VerifyOptions& options) {
  if (options.thorough) return "every tick was hashed, and followed by frames and a reload";
  return formatted(
      "every tick is hashed, up to {} GiB a replay; up to {} reloads a log, or {} MiB; rates below "
      "1 "
      "in bursts. --thorough lifts these bounds",
      most_bytes_hashed >> 30, most_reloads, most_bytes_reloaded >> 20);
}

}  // namespace reprise
