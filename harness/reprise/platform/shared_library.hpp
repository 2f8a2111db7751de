#pragma once

namespace reprise {

/// Loads the library, for good. Throws Error if it or the symbol is missing, and outside Linux.
void* symbol_in_library(const char* library, const char* name);

/// Whether a sanitizer has replaced functions of the C library in this process.
bool is_sanitized();

}  // namespace reprise
