// JUnit and GitHub attach a failure to one line of one file. This chooses it.
#pragma once

#include <reprise/formats/result.hpp>

#include <filesystem>
#include <optional>

namespace reprise {

/// The origin if it is certain; else the draw's site, unless that is a symptom; else the likeliest
/// origin. Its path is from `folder`. An origin outside that folder, as in a system header, gives
/// way to its first caller inside.
std::optional<SourceLine> line_at_fault(const CheckResult& result,
                                        const std::filesystem::path& folder);

}  // namespace reprise
