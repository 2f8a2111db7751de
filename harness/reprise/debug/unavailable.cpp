// Stands in for debug_types.cpp where Reprise is built without libdw.
#include <reprise/base/error.hpp>
#include <reprise/debug/debug_types.hpp>

namespace reprise {

class DebugTypes::Reader {};

DebugTypes::DebugTypes(const std::vector<std::string>&) {
  throw Error("this needs a Reprise that was built on Linux with libdw (libdw-dev on Debian)");
}
DebugTypes::~DebugTypes() = default;

bool DebugTypes::has_debug_information() { return false; }
bool DebugTypes::is_in_c(const DebugType&) { return false; }
std::vector<std::string> DebugTypes::record_names() { return {}; }
const DebugType* DebugTypes::record_named(const std::string&) { return nullptr; }
std::vector<const DebugType*> DebugTypes::subclasses_of(const DebugType&) { return {}; }
const std::vector<DebugGlobal>& DebugTypes::globals() { throw Error("there is no libdw"); }
const DebugType& DebugTypes::type_of(const DebugGlobal&) { throw Error("there is no libdw"); }
std::vector<DataSymbol> DebugTypes::data_symbols() { return {}; }

}  // namespace reprise
