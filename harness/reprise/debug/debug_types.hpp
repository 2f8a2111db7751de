// The types and globals of a program, a library or an object file, as its debug information and its
// symbols give them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace reprise {

struct DebugType;

struct DebugMember {
  std::string name;  ///< Empty for a base, and for an anonymous struct or union.
  const DebugType* type = nullptr;
  std::uint64_t offset = 0;
  bool is_bit_field = false;
};

/// Without its typedefs and qualifiers.
struct DebugType {
  enum class Kind { other, integer, real, pointer, reference, function, array, record, union_of };

  Kind kind = Kind::other;
  /// With its scopes and arguments, or else its typedef's. Empty if code cannot name it.
  std::string name;
  std::uint64_t size = 0;
  bool is_signed = false;
  bool is_char = false;               ///< Plain `char`, whose sign depends on the target.
  const DebugType* target = nullptr;  ///< Of a pointer, a reference or an array.

  // The rest is about a record.
  bool is_complete = false;
  bool is_polymorphic = false;
  std::string file;
  std::string c_name;  ///< As C spells it, such as "struct mobj".
  std::vector<DebugMember> bases;
  std::vector<DebugMember> members;
  std::vector<const DebugType*> arguments;  ///< Of a template; null for one that is no type.
};

struct DebugGlobal {
  std::string name;  ///< With its scopes.
  std::string file;
  std::string header;  ///< That declares it, if one is known to.
  bool is_external = false;
  bool is_constant = false;
  bool is_in_c = false;
  std::size_t entry = 0;  ///< For `type_of`.
};

/// A variable, at its address before the file is loaded.
struct DataSymbol {
  std::string name;  ///< Mangled.
  std::uint64_t address = 0;
  std::uint64_t size = 0;
};

/// It reads as little as it is asked for. Types live as long as it does.
class DebugTypes {
 public:
  /// Throws Error if a file cannot be read, and where libdw is not to be had.
  explicit DebugTypes(const std::vector<std::string>& files);
  ~DebugTypes();

  bool has_debug_information();
  /// Whether C, and not C++, declared the record.
  bool is_in_c(const DebugType& record);
  /// The complete structs and classes outside the standard library.
  std::vector<std::string> record_names();
  /// Null if there is none. A typedef's name will do.
  const DebugType* record_named(const std::string& name);
  /// Those that derive from it at any depth, the most derived first.
  std::vector<const DebugType*> subclasses_of(const DebugType& base);

  /// Outside any function.
  const std::vector<DebugGlobal>& globals();
  const DebugType& type_of(const DebugGlobal& global);

  std::vector<DataSymbol> data_symbols();

 private:
  class Reader;
  std::unique_ptr<Reader> reader_;
};

/// Whether a source file is one that others may include.
bool is_header(const std::filesystem::path& file);

std::string demangled(std::string_view symbol);

}  // namespace reprise
