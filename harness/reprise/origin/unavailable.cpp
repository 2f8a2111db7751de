// Built in place of the rest of this folder, where the stepper cannot be.
#include <reprise/origin/find_origin.hpp>

namespace reprise {

Origin find_origin(const Side&, const Side&, const Finding&, const OriginOptions&) {
  return {.notes = {"to name the source line, build Reprise on x86-64 Linux with the headers of "
                    "Zydis 4 and libdw (libzydis-dev, libdw-dev)"}};
}

}  // namespace reprise
