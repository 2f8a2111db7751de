// Results in the forms that CI systems read.
#pragma once

#include <reprise/diagnose/verdict.hpp>

#include <string>

namespace reprise {

/// A suite for each log, and a case for each check.
std::string to_junit(const Results& results);

/// GitHub workflow commands that mark the line at fault, or else the log. Paths under `workspace`
/// are made relative to it.
std::string to_github_annotations(const Results& results, std::string_view workspace);

}  // namespace reprise
