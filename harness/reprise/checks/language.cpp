// `language`: the result is the same for a player who reads another language. It is not if a
// look-up or a sort goes by a translated name.
#include <reprise/checks/made_locales.hpp>
#include <reprise/checks/table.hpp>

#include <clocale>
#include <cstdlib>
#include <string>
#include <string_view>

namespace reprise {
namespace {

// Carries the locale that the parent chose.
constexpr const char* language_canary_variable = "REPRISE_LANGUAGE_CANARY";

// A game is likelier to be translated into these two than into any other.
std::string another_language() {
  const auto is_german = [](const char* name) {
    return name != nullptr && std::string_view(name).starts_with("de");
  };
  return is_german(own_messages_locale().c_str()) || is_german(std::getenv("LANGUAGE")) ||
                 is_german(std::getenv("LANG"))
             ? "fr_FR.UTF-8"
             : "de_DE.UTF-8";
}

// Sets the locale as a user interface library would. Says whether it worked.
bool adopt_language() {
#ifdef LC_MESSAGES
  const char* wanted = std::getenv(language_canary_variable);
  const char* adopted = std::setlocale(LC_MESSAGES, "");
  return wanted != nullptr && adopted != nullptr && std::string_view(wanted) == adopted;
#else
  return false;
#endif
}

class LanguageCheck final : public DisturbanceCheck {
 public:
  std::string_view name() const override { return "language"; }
  std::string_view description() const override { return "in another language"; }
  std::string_view why_ineffective() const override {
    return "this C library did not load a locale for another language";
  }

  void prepare(ChildSetup& setup) const override {
    const std::string locale = another_language();
    use_language(setup, locale);
    setup.variables[language_canary_variable] = locale;
  }

  bool apply() const override { return adopt_language(); }
};

}  // namespace

const Check& language_check() {
  static const LanguageCheck check;
  return check;
}

}  // namespace reprise
