// Locales for `locale` and `language`, written in glibc's own format, since few machines have the
// ones that they need and naming a missing one aborts a correct program. Each function changes one
// category and keeps the others as like the user's own as it can, so the two combine in any order.
#pragma once

#include <reprise/run/disturbance.hpp>

#include <string>

namespace reprise {

/// The name of the locale for the user's own messages, such as "en_GB.UTF-8".
std::string own_messages_locale();

/// Both throw Error.
void use_decimal_comma(ChildSetup& setup);
/// `locale` is a name such as "de_DE.UTF-8".
void use_language(ChildSetup& setup, const std::string& locale);

}  // namespace reprise
