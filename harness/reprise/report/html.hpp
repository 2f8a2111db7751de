// Results as a web page, for `--html`.
#pragma once

#include <reprise/formats/result.hpp>

#include <string>

namespace reprise {

/// One self-contained page, with no script and nothing to fetch.
std::string to_html(const Results& results);

}  // namespace reprise
