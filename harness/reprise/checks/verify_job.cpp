#include <reprise/checks/verify_job.hpp>

#include <reprise/base/assert.hpp>
#include <reprise/base/format.hpp>
#include <reprise/checks/table.hpp>
#include <reprise/platform/loaded_code.hpp>
#include <reprise/run/corpus.hpp>

namespace reprise {
namespace {

// Hashes values and not paths, so that shards in two checkouts agree. A bad file is left for the
// shard that has it to report.
Hash digest_of_test(const Program& program, const std::filesystem::path& log,
                    const VerifyOptions& options) {
  Hash running = hash_bytes(log.filename().string());
  try {
    running = chain(running, read_replay(program.simulations, log).digest());
    running = chain(running, known_failures_in(log.parent_path(), options.known).digest());
    return chain(running, hash_bytes(to_text(read_golden(golden_path_of(log)))));
  } catch (const Error&) {
    return running;
  }
}

Verdict verdict_of_lone_golden(const std::filesystem::path& golden) {
  return {golden.string(),
          formatted("{}: this golden has no log, {}{}; restore the log, or remove the golden",
                    golden.string(), golden.stem().string(), log_suffix)};
}

}  // namespace

VerifyJob::VerifyJob(const Program& program, const std::vector<std::string>& paths,
                     const VerifyOptions& options, Shard shard)
    : program_(program), options_(options) {
  std::vector<std::filesystem::path> files = find_logs(paths);
  const std::size_t log_count = files.size();
  if (options.wants(golden_check())) {
    const auto goldens = find_goldens_with_no_log(paths, files, program.simulations);
    files.insert(files.end(), goldens.begin(), goldens.end());
  }
  blank_.command = "verify";
  blank_.shard = shard;
  blank_.coverage = describe_coverage(options);
  blank_.job = options.digest();
  const bool is_sharded = shard.count > 1;
  if (is_sharded) blank_.program = digest_of_program(program.path);
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (is_sharded) blank_.job = chain(blank_.job, digest_of_test(program, files[i], options));
    if (shard.holds(i)) files_.push_back({files[i], i < log_count});
  }
}

Verdict VerifyJob::verify(std::size_t index) const {
  REPRISE_ASSERT(index < files_.size());
  const File& file = files_[index];
  return file.is_log ? verify_log(program_, file.path, options_).verdict
                     : verdict_of_lone_golden(file.path);
}

}  // namespace reprise
