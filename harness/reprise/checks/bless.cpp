#include <reprise/checks/bless.hpp>

#include <reprise/base/output_file.hpp>
#include <reprise/checks/table.hpp>
#include <reprise/platform/cleanup.hpp>

namespace reprise {

VerifyOptions for_blessing(VerifyOptions options) {
  options.expect_consistent();
  if (options.skips(golden_check())) {
    throw Error("--skip golden: bless compares with the golden, to say what moved");
  }
  options.required.push_back(&golden_check());
  return options;
}

Blessing bless(Verified& verified) {
  Verdict& verdict = verified.verdict;
  std::optional<CheckResult> against_golden;
  std::erase_if(verdict.checks, [&](const CheckResult& result) {
    if (find_check(result.check) != &golden_check()) return false;
    against_golden = result;
    return true;
  });
  if (!verified.golden || verdict.first_failure() != nullptr) {
    // If the plain run finished, any error is about the old golden, and is not why we refuse.
    if (verified.golden) verdict.error.clear();
    return {Blessing::Kind::refused};
  }
  const bool agrees = against_golden && !against_golden->finding;
  if (agrees && !verified.golden_is_outdated) return {Blessing::Kind::unchanged};

  Blessing blessing{Blessing::Kind::written};
  try {
    const OutputFile golden(golden_path_of(verdict.log), FileKind::golden);
    if (agrees) {
      blessing.note = "the same, in the present format";
    } else if (against_golden) {
      blessing.change = std::move(against_golden->finding);
      blessing.change->reproduce.clear();
      blessing.change->advice.clear();
    } else {
      blessing.note =
          golden.is_taken() ? "replaces one that could not be read: " + verdict.error : "new";
    }
    write_uninterrupted(golden, to_text(*verified.golden));
  } catch (const Error& error) {
    verdict.error = error.what();
    return {Blessing::Kind::refused};
  }
  return blessing;
}

}  // namespace reprise
