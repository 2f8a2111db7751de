// Reading and writing whole files. For programs and tools: simulation code touches no file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

namespace reprise {

/// Throws Error if the file cannot be read or is larger than `limit_bytes`.
std::string read_file(const std::filesystem::path& path, std::uint64_t limit_bytes);

/// The first `most_bytes` of a file of any size. Throws Error.
std::string read_file_start(const std::filesystem::path& path, std::uint64_t most_bytes);

/// Throws the Error of read_file if `size` is past the limit.
void expect_size_within(const std::filesystem::path& path, std::uint64_t size,
                        std::uint64_t limit_bytes);

/// Replaces the file atomically and syncs it: a crash leaves the old file or the new one, whole.
[[nodiscard]] std::error_code try_write_file(const std::filesystem::path& path,
                                             std::string_view bytes);

/// The same, but throws Error on failure.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace reprise
