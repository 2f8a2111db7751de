// The scales that a spec file can name. docs/economy.md has the format.
#pragma once

#include <reprise/economy/graph.hpp>
#include <reprise/json/view.hpp>

namespace reprise::economy {

/// Reads one scale, or a list whose product is the scale, for the edge that `edge_name` describes.
Scale read_scale(JsonView json, const Economy& economy, std::string_view edge_name);

// For any file that refers to an economy. Each throws Error with file, line and path.

/// The node with this name. `place` is where an error points.
Node read_node(JsonView place, std::string_view name, const Economy& economy);

/// The same, but refuses a node that the graph produces: a rate that `reader` took from it would
/// depend on the step size.
Node read_steady_node(JsonView place, std::string_view name, const Economy& economy,
                      std::string_view reader);

double read_not_negative(JsonView json);

}  // namespace reprise::economy
