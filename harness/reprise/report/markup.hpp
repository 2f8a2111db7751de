// Every piece of a user's text passes through this on its way into an HTML or XML report.
#pragma once

#include <string>
#include <string_view>

namespace reprise {

/// Makes any bytes safe as text or as a quoted attribute in HTML and XML.
std::string escape_markup(std::string_view text);

}  // namespace reprise
