#pragma once

#include <reprise/builds/matrix_column.hpp>

namespace reprise {

/// On how many logs a control showed that it can be told from the reference.
std::size_t count_proofs(const Build& control, std::span<const MatrixColumn> columns);

/// What compiled each build, then a row for each build and a column for each log, with a key and
/// the counts.
std::string matrix_table(std::span<const PreparedBuild> builds,
                         std::span<const MatrixColumn> columns);

}  // namespace reprise
