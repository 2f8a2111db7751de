// Results as text for a terminal. The other reports reuse its pieces.
#pragma once

#include <reprise/formats/result.hpp>

#include <string>

namespace reprise {

/// Where a check failed, or else its note.
std::string headline_of(const CheckResult& result);
/// The same, and then the origin if there is one, for a report that shows only one line at first.
std::string headline_with_origin(const CheckResult& result);

/// "2 ulps", or "relative difference 0.5" where the count is huge. Empty unless both are floats.
std::string distance_of(const FieldDifference& field);

/// "file:line".
std::string to_string(const DrawSite& site);

/// "b draws 1 more here; later draws shift".
std::string describe_change(const DrawDifference& draw);

/// The lines under a finding's heading.
std::string details_of(const Finding& finding);

/// One line for a log that passed; a block for each failure of one that did not.
std::string to_text(const Verdict& verdict, bool in_colour = false);

/// A line for each program, with what compiled it.
std::vector<std::string> build_lines(const Verdict& verdict);

/// What ran, what was skipped and why, and the counts.
std::string summary_of(const Results& results);

/// A line for each failure that was accepted.
std::string known_failure_lines(const Verdict& verdict, bool in_colour);
/// A line for each known failure that could have shown in these logs, and did not.
std::string mended_failure_lines(const Results& results);

}  // namespace reprise
