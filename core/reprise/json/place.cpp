#include <reprise/json/place.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/number_text.hpp>
#include <reprise/base/text.hpp>

#include <algorithm>

namespace reprise {

void append_path_key(std::string& path, std::string_view key) {
  const auto is_numeral = [](char letter) { return letter >= '0' && letter <= '9'; };
  const auto is_name_letter = [&](char letter) {
    const int lower = letter | 0x20;
    return (lower >= 'a' && lower <= 'z') || letter == '_' || is_numeral(letter);
  };
  if (!key.empty() && std::all_of(key.begin(), key.end(), is_numeral)) {
    ((path += '[') += key) += ']';
  } else if (!key.empty() && std::all_of(key.begin(), key.end(), is_name_letter)) {
    if (!path.empty()) path += '.';
    path += key;
  } else {
    path += formatted("[{}]", in_quotes(key));
  }
}

void append_path_index(std::string& path, std::uint64_t index) {
  path += '[';
  append_number(path, index);
  path += ']';
}

void JsonPlace::fail(std::string_view cause) const {
  const std::string said = formatted("{}{}{}", path, path.empty() ? "" : ": ", cause);
  if (file.empty()) throw Error(said);
  throw FileError(line > 0 ? formatted("{}:{}: {}", file, line, said)
                           : formatted("{}: {}", file, said));
}

}  // namespace reprise
