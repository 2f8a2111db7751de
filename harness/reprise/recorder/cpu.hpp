// For a bundle's header, since a desync may come from the processor.
#pragma once

#include <string>

namespace reprise {

/// The processor as the operating system names it, and how many threads it runs.
std::string describe_cpu();

}  // namespace reprise
