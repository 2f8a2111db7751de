#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace reprise {

bool is_utf8(std::string_view bytes);

std::string to_hex(std::string_view bytes);
std::optional<std::string> from_hex(std::string_view digits);

/// The text with every `from` in it changed to `to`.
std::string replaced(std::string text, std::string_view from, std::string_view to);

/// A user's text in double quotes, with control characters escaped and a long one cut short.
std::string in_quotes(std::string_view text);

/// What to say after an unknown name: the nearest known one, or else the first few of them.
std::string suggestion(std::string_view unknown, std::span<const std::string_view> known);

}  // namespace reprise
