// The two kinds of picture in the HTML report.
#pragma once

#include <reprise/formats/result.hpp>

#include <string>

namespace reprise {

/// A row for each field, marked at the checkpoints where it differs.
std::string spread_timeline(const Finding& finding);

std::string line_plot(const std::string& name, const Plot& plot);

}  // namespace reprise
