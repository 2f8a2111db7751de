#pragma once

#include <optional>
#include <stdexcept>
#include <string>

namespace reprise {

/// Bad input or usage. The message names the file, the place and the cause, where it has them.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An Error whose message starts with its file, so a caller has no place to add.
class FileError : public Error {
 public:
  using Error::Error;
};

/// The disk failed us while text was passing through it. That says nothing of the text, nor of the
/// simulation whose state it is.
class DiskError : public FileError {
 public:
  using FileError::FileError;
};

/// Why an input was not applied; empty if it was.
using Refusal = std::optional<std::string>;

/// The invariant that a state breaks, starting with the field's path; empty if all hold.
using Violation = std::optional<std::string>;

}  // namespace reprise
