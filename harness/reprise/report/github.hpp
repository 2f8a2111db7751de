// Results in the two forms that GitHub Actions shows.
#pragma once

#include <reprise/formats/result.hpp>

#include <cstdint>
#include <string>

namespace reprise {

/// Workflow commands that mark the line at fault, or else the log. Paths under `workspace` are made
/// relative to it.
std::string to_github_annotations(const Results& results, std::string_view workspace);

/// Markdown for a step's summary: the verdict, each failure, and a tally of the checks.
/// `bytes_before` is what earlier commands of the step have written there. GitHub drops a summary
/// that passes 1 MiB, so the details are left out well before that.
std::string to_github_summary(const Results& results, std::uint64_t bytes_before);

}  // namespace reprise
