#include <reprise/report/markup.hpp>

#include <boost/nowide/utf/convert.hpp>

namespace reprise {

std::string escape_markup(std::string_view text) {
  using boost::nowide::utf::convert_string;
  std::u32string escaped;
  // Bytes that are not UTF-8 become U+FFFD here, and so do the characters that XML forbids.
  for (const char32_t letter : convert_string<char32_t>(text.data(), text.data() + text.size())) {
    switch (letter) {
      case U'&': escaped += U"&amp;"; break;
      case U'<': escaped += U"&lt;"; break;
      case U'>': escaped += U"&gt;"; break;
      case U'"': escaped += U"&quot;"; break;
      case U'\'': escaped += U"&#39;"; break;
      case U'\n':
      case U'\t': escaped += letter; break;
      default:
        escaped += letter < 0x20 || letter == 0xfffe || letter == 0xffff ? U'\ufffd' : letter;
    }
  }
  return convert_string<char>(escaped.data(), escaped.data() + escaped.size());
}

}  // namespace reprise
