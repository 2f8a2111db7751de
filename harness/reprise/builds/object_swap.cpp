#include <reprise/builds/object_swap.hpp>

#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/builds/link_recipe.hpp>
#include <reprise/platform/temporary_folder.hpp>

#include <algorithm>
#include <set>

namespace reprise {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_links = 48;

using ObjectNames = std::vector<std::string>;

// An ELF file's word size, byte order and machine. Of any other file, the mark of its format.
std::string target_of(const fs::path& program) {
  const std::string start = read_file_start(program);
  if (!start.starts_with("\177ELF") || start.size() < 20) return start.substr(0, 2);
  return start.substr(0, 6) + start.substr(18, 2);
}

struct SwapSide {
  explicit SwapSide(const PreparedBuild& build)
      : prepared(build), recipe(build.build.folder, build.made_program, build.build.environment) {}

  const PreparedBuild& prepared;
  LinkRecipe recipe;
  Trace trace;  // Of the finding's tick.
};

// Every member throws Error, with the reason why the search cannot go on.
class ObjectSwapper {
 public:
  ObjectSwapper(const PreparedBuild& a, const PreparedBuild& b, fs::path log, LocateOptions options)
      : a_(a), b_(b), log_(std::move(log)), options_(std::move(options)) {}

  std::vector<std::string> sources_at_fault() {
    if (a_.recipe.uses_libcxx() != b_.recipe.uses_libcxx()) {
      throw Error(
          "the builds have different standard libraries; add a build with b's library that "
          "agrees with the reference");
    }
    for (SwapSide* side : {&a_, &b_}) side->trace = trace_of(side->prepared.program);
    ObjectNames shared;
    for (const auto& [object, source] : a_.recipe.sources()) {
      if (b_.recipe.sources().contains(object)) shared.push_back(object);
    }
    choose_linker(shared);
    return sources_of(fewest_needed(std::move(shared)));
  }

 private:
  Trace trace_of(const Process& program) const {
    Trace trace = ask_program(program, log_, {{}, options_.request});
    if (trace.end.failure) throw Error("a program stopped before the end of the tick");
    return trace;
  }

  bool matches(const Trace& mix, const SwapSide& side) const {
    return !Comparison(options_.compare).first_divergence(side.trace, mix);
  }

  // Replays a program that has these objects from b, and the others from a.
  Trace trace_of_mix(const ObjectNames& from_b) {
    if (++links_ > most_links) {
      throw Error(
          formatted("too many files take part to be found in {} links; choose fewer fields "
                    "with --on",
                    most_links));
    }
    const SwapSide& other = linker_ == &a_ ? b_ : a_;
    const std::set<std::string> chosen(from_b.begin(), from_b.end());
    FilesByName replacements;
    for (const auto& [object, source] : other.recipe.sources()) {
      if (chosen.contains(object) == (&other == &b_)) {
        replacements[object] = other.recipe.path_of(object);
      }
    }
    const TemporaryFolder scratch;
    Process program = linker_->prepared.program;
    program.command.back() = linker_->recipe.link(scratch.path(), std::move(replacements)).string();
    return trace_of(program);
  }

  // Only one side's link command may take both sides' objects, as when it brings a newer library or
  // a sanitizer's. With it, the objects alone must decide the result.
  void choose_linker(const ObjectNames& shared) {
    for (const SwapSide* side : {&a_, &b_}) {
      linker_ = side;
      try {
        const Trace all_of_b = trace_of_mix(shared);
        const Trace all_of_a = trace_of_mix({});
        if (matches(all_of_b, b_) && matches(all_of_a, a_) && !matches(all_of_a, b_)) return;
      } catch (const Error&) {
        if (side == &b_) throw;
        continue;
      }
      break;
    }
    throw Error(
        "the program's own object files do not account for the difference; look at its "
        "shared libraries, link flags and environment");
  }

  // Each round bisects for the last candidate that cannot be left out. That can mislead, since the
  // linker keeps any one object's copy of an inline function. So the search ends only once a
  // program with just the answer's objects has given b's result.
  ObjectNames fewest_needed(ObjectNames candidates) {
    ObjectNames needed;
    const auto suffices = [&](std::size_t count) {
      ObjectNames objects = needed;
      for (const std::string& object : std::span(candidates).first(count)) {
        objects.push_back(object);
      }
      return matches(trace_of_mix(objects), b_);
    };
    do {
      if (candidates.empty()) throw Error("one mix of the two gave different results in two runs");
      std::size_t too_few = 0;
      std::size_t enough = candidates.size();
      while (enough - too_few > 1) {
        const std::size_t middle = too_few + (enough - too_few) / 2;
        (suffices(middle) ? enough : too_few) = middle;
      }
      needed.push_back(candidates[too_few]);
      candidates.resize(too_few);
    } while (!suffices(0));
    return needed;
  }

  std::vector<std::string> sources_of(const ObjectNames& objects) const {
    std::set<std::string> sources;
    for (const std::string& object : objects) {
      sources.insert(b_.recipe.sources().at(object).string());
    }
    return {sources.begin(), sources.end()};
  }

  SwapSide a_;
  SwapSide b_;
  fs::path log_;
  LocateOptions options_;
  const SwapSide* linker_ = &a_;
  std::size_t links_ = 0;
};

const PreparedBuild& build_with_target_of(const PreparedBuild& b,
                                          std::span<const PreparedBuild* const> builds) {
  for (const PreparedBuild* build : builds) {
    if (target_of(build->made_program) == target_of(b.made_program)) return *build;
  }
  throw Error(
      "the builds are for different targets; add a build for b's target that agrees with "
      "the reference, perhaps with the flags -O0 -ffp-contract=off");
}

}  // namespace

void swap_objects(Finding& finding, std::span<const PreparedBuild* const> agreeing,
                  const PreparedBuild& b, const fs::path& log, const LocateOptions& options) {
  std::vector<const PreparedBuild*> made(agreeing.begin(), agreeing.end());
  std::erase_if(made, [](const PreparedBuild* build) { return build->made_program.empty(); });
  if (made.empty() || b.made_program.empty()) return;
  if (const std::optional<Origin>& found = finding.origin) {
    if (!found->lines.empty() && found->lines[0].place.line != 0) return;
  }
  // A crash, or a result that varies from run to run, leaves no hash to reproduce.
  if (finding.cause.kind == Cause::Kind::run_stopped || !finding.is_exact()) return;

  LocateOptions one_tick = options;
  one_tick.request.from = finding.since;
  one_tick.request.until = finding.tick;
  Origin& origin = finding.origin ? *finding.origin : finding.origin.emplace();
  try {
    origin.objects =
        ObjectSwapper(build_with_target_of(b, made), b, log, one_tick).sources_at_fault();
  } catch (const Error& error) {
    origin.notes.push_back(formatted("swapping object files named no file: {}", error.what()));
  }
}

}  // namespace reprise
