#pragma once

namespace reprise {

/// Loads the library, for good. Throws Error if it or the symbol is missing, and outside Linux.
void* symbol_in_library(const char* library, const char* name);

}  // namespace reprise
