// Options that several commands share. Each writes into the variable that it is given.
#pragma once

#include <reprise/compare/locate.hpp>
#include <reprise/formats/result.hpp>
#include <reprise/run/trace_arguments.hpp>

#include <optional>
#include <string>
#include <vector>

namespace reprise {

Option log_argument(std::string& log);
Option paths_argument(std::vector<std::string>& paths);
Option shard_option(std::optional<Shard>& shard);

/// --on, --every-tick and --timeout.
Options comparing_options(LocateOptions& options);

Option assets_option(std::vector<std::string>& assets);

}  // namespace reprise
