#include <reprise/checks/made_locales.hpp>

#include <reprise/platform/temporary_folder.hpp>

#include <array>
#include <bit>
#include <clocale>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <initializer_list>
#include <mutex>
#include <string_view>

#ifdef __GLIBC__
#include <langinfo.h>
#endif

namespace reprise {
namespace {

std::string locale_word(std::size_t value) {
  const auto bytes = std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(value));
  return {bytes.begin(), bytes.end()};
}

// The file for one category: its magic number, the count and offsets of its items, and the items.
std::string category_file(std::uint32_t magic, std::initializer_list<std::string> items) {
  std::string head = locale_word(magic) + locale_word(items.size());
  std::string body;
  for (const std::string& item : items) {
    head += locale_word(4 * (2 + items.size()) + body.size());
    body += item + std::string(4 - item.size() % 4, '\0');  // Ends a text, and aligns a number.
  }
  return head + body;
}

const TemporaryFolder& locale_folder() {
  static const TemporaryFolder folder;
  return folder;
}

// Only once, since a child may be reading it.
void write_category(const std::string& name, const std::string& file) {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  if (!std::filesystem::exists(locale_folder() / name)) locale_folder().write(name, file);
}

// These two give the locale's name.
std::string make_comma_locale() {
  // The decimal point, the thousands separator, the grouping, the first two again as wide
  // characters, and the character set.
  write_category("comma/LC_NUMERIC", category_file(0x20031114, {",", "", "", locale_word(','),
                                                                locale_word(0), "ANSI_X3.4-1968"}));
  return "comma";
}

std::string make_messages_locale(const std::string& name) {
  // glibc refuses a file whose character set is not the one in the name.
  const std::string plain_name = name.substr(0, name.find('@'));
  const std::size_t dot = plain_name.find('.');
  const std::string character_set = dot != std::string::npos ? plain_name.substr(dot + 1) : "UTF-8";
  // The patterns and the words for yes and no, and the character set.
  write_category(name + "/LC_MESSAGES/SYS_LC_MESSAGES",
                 category_file(0x20031110, {"^[yY]", "^[nN]", "", "", character_set}));
  return name;
}

std::string own_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

// What a program gets here from setlocale(LC_ALL, "").
struct OwnLocale {
  bool has_comma = false;
  bool is_utf8 = false;
};

OwnLocale own_locale() {
  OwnLocale own;
#ifdef __GLIBC__
  if (const locale_t locale = newlocale(LC_ALL_MASK, "", nullptr)) {
    own.has_comma = std::string_view(nl_langinfo_l(RADIXCHAR, locale)) == ",";
    own.is_utf8 = std::string_view(nl_langinfo_l(CODESET, locale)) == "UTF-8";
    freelocale(locale);
  }
#endif
  return own;
}

bool has_utf8_outside_the_archive() {
  std::error_code error;
  return std::filesystem::exists("/usr/lib/locale/C.utf8", error) ||
         std::filesystem::exists("/usr/lib/locale/C.UTF-8", error);
}

// Such as "pt_BR.UTF-8" or "sr_RS@latin". It becomes a folder's name, so it may not be a path.
bool names_a_language(const std::string& name) {
  return name.find('_') != std::string::npos && name.find_first_of("/\\") == std::string::npos;
}

// LOCPATH hides the system's archive of locales, so every category must be given one that is not
// in it. Says whether LOCPATH can name our folder.
bool use_made_locales(ChildSetup& setup) {
  const std::string folder = locale_folder().path().string();
  if (folder.find(':') != std::string::npos) return false;
  Environment& variables = setup.variables;
  if (!variables.try_emplace("LOCPATH", folder).second) return true;

  static const OwnLocale own = own_locale();
  const std::string messages = own_messages_locale();
  variables["LC_MESSAGES"] = names_a_language(messages) ? make_messages_locale(messages) : "C";
  variables["LC_NUMERIC"] = own.has_comma ? make_comma_locale() : "C";
  variables["LC_CTYPE"] = own.is_utf8 && has_utf8_outside_the_archive() ? "C.UTF-8" : "C";
  for (const char* other : {"LC_TIME", "LC_COLLATE", "LC_MONETARY", "LC_PAPER", "LC_NAME",
                            "LC_ADDRESS", "LC_TELEPHONE", "LC_MEASUREMENT", "LC_IDENTIFICATION"}) {
    variables[other] = "C";
  }
  if (!own_variable("LC_ALL").empty()) variables["LC_ALL"] = "";
  return true;
}

}  // namespace

std::string own_messages_locale() {
  for (const char* variable : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    if (std::string name = own_variable(variable); !name.empty()) return name;
  }
  return "C";
}

void use_decimal_comma(ChildSetup& setup) {
  if (use_made_locales(setup)) setup.variables["LC_NUMERIC"] = make_comma_locale();
}

void use_language(ChildSetup& setup, const std::string& locale) {
  if (!use_made_locales(setup)) return;
  make_messages_locale(locale);
  for (const char* variable : {"LANG", "LANGUAGE", "LC_MESSAGES"})
    setup.variables[variable] = locale;
}

}  // namespace reprise
