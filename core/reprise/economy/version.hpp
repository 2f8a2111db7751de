#pragma once

#include <string_view>

namespace reprise::economy {

/// The version of Reprise that this library was built as part of.
std::string_view version();

}  // namespace reprise::economy
