// The one file that names libFuzzer, so a program that only replays seeds links without it.
#include <reprise/base/error.hpp>
#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/text.hpp>
#include <reprise/search/fuzz/mutator.hpp>

#include <cstdio>
#include <optional>

extern "C" {
int LLVMFuzzerRunDriver(int* argc, char*** argv, int (*run)(const std::uint8_t*, std::size_t));
std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);
}

namespace reprise::fuzz {
namespace {

const Target* chosen_target = nullptr;
std::optional<std::string_view> seed_folder;

std::optional<std::string_view> argument_after(std::string_view prefix, int argc, char** argv) {
  for (const std::string_view argument : std::span(argv, static_cast<std::size_t>(argc))) {
    if (argument.starts_with(prefix)) return argument.substr(prefix.size());
  }
  return std::nullopt;
}

const Target& find_target(std::span<const Target> targets, std::string_view name) {
  std::vector<std::string_view> names;
  for (const Target& target : targets) {
    if (target.name == name) return target;
    names.emplace_back(target.name);
  }
  throw Error(formatted("--fuzz: no target {}; {}", in_quotes(name), suggestion(name, names)));
}

void mutate_with_libfuzzer(std::string& bytes, std::size_t most) {
  const std::size_t size = std::min(bytes.size(), most);
  bytes.resize(most);
  bytes.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(bytes.data()), size, most));
}

Mutator make_mutator() {
  return {*chosen_target, seed_folder ? read_seeds(*seed_folder) : chosen_target->seeds(),
          mutate_with_libfuzzer};
}

void prepare(const std::filesystem::path& folder) {
  std::size_t count = 0;
  for (const std::string& seed : chosen_target->seeds()) {
    write_file(folder / formatted("seed-{}", ++count), seed);
  }
  std::fputs(make_mutator().dictionary().c_str(), stdout);
}

int run_one_input(const std::uint8_t* data, std::size_t size) {
  chosen_target->run({reinterpret_cast<const char*>(data), size});
  return 0;
}

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
  static const Mutator mutator = make_mutator();
  char* const bytes = reinterpret_cast<char*>(data);
  return mutator.mutate({bytes, size}, most, seed).copy(bytes, most);
}

bool is_asked_for(int argc, char** argv) {
  return argument_after("--fuzz", argc, argv).has_value();
}

int main(std::span<const Target> targets, int argc, char** argv) {
  try {
    if (argument_after("--fuzz-list", argc, argv)) {
      for (const Target& target : targets) std::puts(target.name.c_str());
      return 0;
    }
    chosen_target = &find_target(targets, argument_after("--fuzz=", argc, argv).value_or(""));
    seed_folder = argument_after("--fuzz-seeds=", argc, argv);
    if (seed_folder && argument_after("--fuzz-prepare", argc, argv)) {
      prepare(*seed_folder);
      return 0;
    }
  } catch (const Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
  // Outside any `try`, so that an exception ends the program with its thrower still on the stack.
  return LLVMFuzzerRunDriver(&argc, &argv, run_one_input);
}

}  // namespace reprise::fuzz
