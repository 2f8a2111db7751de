// `locale`: the result is the same with a decimal comma and in another time zone.
#include <reprise/checks/made_locales.hpp>
#include <reprise/checks/table.hpp>

#include <clocale>
#include <locale>
#include <string_view>

namespace reprise {
namespace {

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
    use_decimal_comma(setup);
    setup.variables["TZ"] = "FAR-13:45";
  }

  bool apply() const override { return adopt_comma_locale(); }
};

}  // namespace

const Check& locale_check() {
  static const LocaleCheck check;
  return check;
}

}  // namespace reprise
