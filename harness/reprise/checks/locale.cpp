// `locale`: the result is the same with a decimal comma and in another time zone.
#include <reprise/checks/table.hpp>
#include <reprise/platform/temporary_folder.hpp>

#include <array>
#include <bit>
#include <clocale>
#include <cstdint>
#include <locale>
#include <string>
#include <string_view>

namespace reprise {
namespace {

// glibc's own format for an LC_NUMERIC with a decimal comma, since few machines have one.
std::string comma_locale_file() {
  const auto word = [](std::uint32_t value) {
    const auto bytes = std::bit_cast<std::array<char, 4>>(value);
    return std::string(bytes.begin(), bytes.end());
  };
  constexpr std::uint32_t magic = 0x20031114;
  std::string file = word(magic) + word(6);
  for (const std::uint32_t offset : {32U, 34U, 35U, 36U, 40U, 44U}) file += word(offset);
  file += std::string(",\0\0\0", 4) + word(',') + word(0);
  return file + "ANSI_X3.4-1968" + '\0';
}

// A folder for LOCPATH that holds the locale "comma".
struct LocaleFolder {
  LocaleFolder() { folder.write("comma/LC_NUMERIC", comma_locale_file()); }
  TemporaryFolder folder;
};

// Sets the locale as a user interface library would on such a machine. Says whether it worked.
bool adopt_comma_locale() {
  struct Comma : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
  };
  std::locale::global(std::locale(std::locale::classic(), new Comma));
  std::setlocale(LC_NUMERIC, "");
  return *std::localeconv()->decimal_point == ',';
}

class LocaleCheck final : public DisturbanceCheck {
 public:
  std::string_view name() const override { return "locale"; }
  std::string_view description() const override {
    return "with a decimal comma and another time zone";
  }
  std::string_view why_ineffective() const override {
    return "this C library did not load a locale with a decimal comma";
  }

  void prepare(ChildSetup& setup) const override {
    static const LocaleFolder locales;
    Environment& environment = setup.variables;
    // LOCPATH hides the system's locales, and naming a missing one aborts a correct program.
    for (const char* other :
         {"LANG", "LC_CTYPE", "LC_TIME", "LC_COLLATE", "LC_MONETARY", "LC_MESSAGES", "LC_PAPER",
          "LC_NAME", "LC_ADDRESS", "LC_TELEPHONE", "LC_MEASUREMENT", "LC_IDENTIFICATION"}) {
      environment[other] = "C";
    }
    environment["LC_ALL"] = "";
    environment["LC_NUMERIC"] = "comma";
    environment["LOCPATH"] = locales.folder.path().string();
    environment["TZ"] = "FAR-13:45";
  }

  bool apply() const override { return adopt_comma_locale(); }
};

}  // namespace

const Check& locale_check() {
  static const LocaleCheck check;
  return check;
}

}  // namespace reprise
