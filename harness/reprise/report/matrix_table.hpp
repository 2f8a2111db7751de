// The table that `matrix` prints at its end.
#pragma once

#include <reprise/builds/matrix.hpp>

namespace reprise {

/// What compiled each build, then a row for each build and a column for each log, with a key and
/// the counts.
std::string matrix_table(std::span<const PreparedBuild> builds,
                         std::span<const MatrixColumn> columns);

}  // namespace reprise
