// Makes the fuzzer's next input from an earlier one. It changes a JSON input's structure as well as
// its bytes, and then mends its checksum, so that the input gets past the parser.
#pragma once

#include <reprise/search/fuzz/target.hpp>

#include <cstdint>
#include <map>

namespace reprise::fuzz {

/// Changes some bytes, and leaves at most `most`.
using MutateBytes = void (*)(std::string& bytes, std::size_t most);

/// What a target's seeds are made of.
struct Parts {
  std::vector<std::string> words;  ///< Keys and strings.
  /// Different values found under each key; a list's elements are under its key plus "[]".
  std::map<std::string, std::vector<Json>> values;
  std::vector<Json> lines;
};

class Mutator {
 public:
  Mutator(const Target& target, std::span<const std::string> seeds, MutateBytes mutate_bytes);

  /// The same input and seed give the same result, if `mutate_bytes` does.
  std::string mutate(std::string_view input, std::size_t most, std::uint64_t seed) const;

  /// In libFuzzer's format.
  std::string dictionary() const;

 private:
  std::string to_sealed_text(std::vector<Json> lines) const;

  const Target& target_;
  MutateBytes mutate_bytes_;
  Parts parts_;
};

}  // namespace reprise::fuzz
