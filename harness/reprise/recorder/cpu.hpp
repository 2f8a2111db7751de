#pragma once

#include <string>

namespace reprise {

/// The processor as the operating system names it, and how many threads it runs.
std::string describe_cpu();

}  // namespace reprise
