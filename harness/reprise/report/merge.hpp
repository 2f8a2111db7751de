// Joins the results of a job that was split into shards.
#pragma once

#include <reprise/formats/result.hpp>

#include <span>
#include <string>

namespace reprise {

/// Reads each shard's `--json` file. A shard that is missing becomes a failed verdict. Throws Error
/// for shards of different jobs or, unless `accepts_mixed_builds`, of different programs.
Results merge_results(std::span<const std::string> files, bool accepts_mixed_builds);

}  // namespace reprise
