#include <reprise/economy/version.hpp>

namespace reprise::economy {

std::string_view version() { return REPRISE_ECONOMY_VERSION; }

}  // namespace reprise::economy
