// Results in the form that CI systems show as test cases, for `--junit`.
#pragma once

#include <reprise/formats/result.hpp>

#include <string>

namespace reprise {

/// JUnit XML, with a suite for each log and a case for each check. No two cases share a name.
std::string to_junit(const Results& results);

}  // namespace reprise
