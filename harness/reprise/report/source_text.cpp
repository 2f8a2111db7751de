#include <reprise/report/source_text.hpp>

#include <boost/nowide/utf/convert.hpp>

namespace reprise {
namespace {

// With the line separators, and the marks that make text read in another order than it has.
bool is_control_letter(char32_t letter) {
  return letter < 0x20 || (letter >= 0x7f && letter <= 0x9f) ||
         (letter >= 0x2028 && letter <= 0x202e) || (letter >= 0x2066 && letter <= 0x2069);
}

}  // namespace

std::string one_line(std::string_view text, std::size_t longest) {
  using boost::nowide::utf::convert_string;
  text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
  std::u32string line;
  for (const char32_t letter : convert_string<char32_t>(text.data(), text.data() + text.size())) {
    if (line.size() >= longest) {
      line += U"...";
      break;
    }
    if (letter == U'\t') {
      line += U"    ";
    } else {
      line += is_control_letter(letter) ? U'?' : letter;
    }
  }
  return convert_string<char>(line.data(), line.data() + line.size());
}

std::string path_from(const std::filesystem::path& folder, const std::string& file) {
  // Debug information often has paths like build/../src/body.c.
  const std::filesystem::path whole = std::filesystem::path(file).lexically_normal();
  const std::filesystem::path way = whole.lexically_relative(folder.lexically_normal());
  return (way.empty() || *way.begin() == ".." ? whole : way).generic_string();
}

std::filesystem::path report_folder() {
  std::error_code ignored;
  return std::filesystem::current_path(ignored);
}

}  // namespace reprise
