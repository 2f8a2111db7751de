// A target is a function that the fuzzer feeds with inputs, and the inputs to start from.
// docs/fuzzing.md has the job that runs them.
#pragma once

#include <reprise/json/json.hpp>

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace reprise::fuzz {

struct Target {
  std::string name;
  /// Must take any bytes. A crash or an exception is a finding.
  std::function<void(std::string_view input)> run;
  /// Inputs to start from. They also give the dictionary, and the parts that mutations graft in.
  std::function<std::vector<std::string>()> seeds;
  /// Whether inputs are JSON or lines of it, to be mutated as trees and not only as bytes.
  bool is_json = true;
  /// Mends a mutated document's checksum. May be empty, and may throw Error.
  std::function<void(Json& document)> seal{};
};

/// Reports a finding.
[[noreturn]] void fail(std::string_view what);

inline void expect(bool holds, std::string_view otherwise) {
  if (!holds) fail(otherwise);
}

/// Whether the command line is for the fuzzer: it has an argument that starts with `--fuzz`.
bool is_asked_for(int argc, char** argv);

/// The contents of a folder's files, in order of name. Empty if there is no such folder.
std::vector<std::string> read_seeds(const std::filesystem::path& folder);

/// `--fuzz-list` names the targets, and `--fuzz=NAME` hands one to libFuzzer with the other
/// arguments. `--fuzz-seeds=FOLDER` spares it making its seeds again; with `--fuzz-prepare` it adds
/// them to that folder instead, and prints the dictionary.
int main(std::span<const Target> targets, int argc, char** argv);

}  // namespace reprise::fuzz
