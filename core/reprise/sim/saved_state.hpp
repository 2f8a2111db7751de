#pragma once

#include <reprise/base/hash.hpp>
#include <reprise/json/json.hpp>
#include <reprise/json/reader.hpp>
#include <reprise/state/type.hpp>

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

namespace reprise {

struct SaveOptions {
  /// Where the text of a large state is kept; by default in the temporary folder.
  std::filesystem::path folder{};
  /// A file needs the state's digest, which is far cheaper to make as the state is written.
  bool is_for_a_file = true;
};

/// A simulation's state, as a save holds it. It stays in the form that it came in: JSON text, which
/// is on disk if it is large; the bytes of a game's own save; or a tree, as a migration leaves it.
/// Copies share it. Each member may throw DiskError.
class SavedState {
 public:
  SavedState() : SavedState(Json()) {}
  SavedState(Json tree);
  /// Writes a described state out.
  static SavedState of(const void* object, const Type& type, const SaveOptions& options);
  /// In a file, these are a string of hex digits.
  static SavedState of_bytes(std::string bytes);
  static SavedState of_text(JsonText text, Hash digest);
  /// Text that may be damaged. `check` is given its digest, and throws to refuse it. That happens
  /// as the text is loaded, to spare a second pass, but before any of the game's code sees a value.
  static SavedState of_unchecked_text(JsonText text, std::function<void(Hash digest)> check);

  /// Makes that check now, if it is still to be made.
  void check() const;
  Hash digest() const;

  /// Gives its JSON text, which lets it stand as a Content.
  void operator()(ByteSink sink) const;
  std::uint64_t text_size() const;
  /// These three throw Error if the state is of another form.
  void load(void* object, const Type& type) const;
  void with_bytes(FunctionRef<void(std::string_view)> use) const;
  Json tree() const;
  /// Throws Error if its text would not read again, as when it is nested too deep.
  void expect_readable() const;

 private:
  struct Held;
  explicit SavedState(std::shared_ptr<Held> held) : held_(std::move(held)) {}

  void accept(Hash digest) const;

  std::shared_ptr<Held> held_;
};

}  // namespace reprise
