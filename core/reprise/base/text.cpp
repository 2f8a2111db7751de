#include <reprise/base/text.hpp>

#include <reprise/base/format.hpp>

#include <boost/algorithm/hex.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/nowide/utf/utf.hpp>

#include <algorithm>
#include <iterator>
#include <numeric>
#include <vector>

namespace reprise {
namespace {

constexpr std::size_t longest_quote = 80;

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

bool is_utf8(std::string_view bytes) {
  namespace utf = boost::nowide::utf;
  for (const char *at = bytes.data(), *end = at + bytes.size(); at != end;) {
    const utf::code_point point = utf::utf_traits<char>::decode(at, end);
    if (point == utf::illegal || point == utf::incomplete) return false;
  }
  return true;
}

std::string to_hex(std::string_view bytes) {
  std::string digits;
  digits.reserve(2 * bytes.size());
  boost::algorithm::hex_lower(bytes.begin(), bytes.end(), std::back_inserter(digits));
  return digits;
}

std::optional<std::string> from_hex(std::string_view digits) {
  std::string bytes;
  try {
    boost::algorithm::unhex(digits.begin(), digits.end(), std::back_inserter(bytes));
  } catch (const boost::algorithm::hex_decode_error&) {
    return std::nullopt;
  }
  return bytes;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  boost::algorithm::replace_all(text, from, to);
  return text;
}

std::string in_quotes(std::string_view text) {
  std::size_t shown = std::min(text.size(), longest_quote);
  while (shown < text.size() && (text[shown] & 0xc0) == 0x80) ++shown;  // Ends a character.
  std::string quote = "\"";
  for (const char letter : text.substr(0, shown)) {
    const auto code = static_cast<unsigned char>(letter);
    if (code < 0x20 || code == 0x7f) {
      quote += formatted("\\u{:04x}", code);
    } else {
      quote += letter;
    }
  }
  return quote + (shown < text.size() ? "...\"" : "\"");
}

std::string suggestion(std::string_view unknown, std::span<const std::string_view> known) {
  constexpr std::size_t most_listed = 16;
  if (known.empty()) return "none is allowed here";
  std::size_t nearest_distance = std::min<std::size_t>(3, (unknown.size() + 1) / 2 + 1);
  std::string_view nearest;
  for (const std::string_view name : known) {
    if (std::max(name.size(), unknown.size()) > longest_quote) continue;
    if (const std::size_t distance = edit_distance(unknown, name); distance < nearest_distance) {
      nearest_distance = distance;
      nearest = name;
    }
  }
  if (!nearest.empty()) return formatted("did you mean {}?", in_quotes(nearest));
  std::vector<std::string> listed;
  for (const std::string_view name : known.first(std::min(known.size(), most_listed))) {
    listed.push_back(in_quotes(name));
  }
  return formatted("use one of {}{}", joined(listed), known.size() > most_listed ? ", ..." : "");
}

}  // namespace reprise
