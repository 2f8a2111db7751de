// To bless a log is to accept what this build gives as its new golden. Verify the log with the
// options from for_blessing, and then pass the result to bless.
#pragma once

#include <reprise/checks/verify.hpp>

#include <optional>
#include <string>

namespace reprise {

/// Throws Error if the options exclude each other, or skip the golden.
VerifyOptions for_blessing(VerifyOptions options);

struct Blessing {
  enum class Kind { unchanged, written, refused };

  Kind kind = Kind::refused;
  std::optional<Finding> change;  ///< What moved since the golden that was replaced.
  std::string note;               ///< Why it was written, if there is no such change.
};

/// Writes the golden, unless it is the same or the log fails another check. The verdict is left
/// without the golden's result, so that it shows why a log was refused.
Blessing bless(Verified& verified);

}  // namespace reprise
