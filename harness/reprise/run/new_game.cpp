#include <reprise/run/new_game.hpp>

#include <reprise/base/files.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/base/text.hpp>
#include <reprise/formats/config.hpp>
#include <reprise/platform/temporary_folder.hpp>

namespace reprise {

PlayedGame play_new_game(const Program& program, const NewGame& game) {
  constexpr std::uint64_t samples = 8;
  const TemporaryFolder scratch;
  const std::filesystem::path log = scratch.write(
      "new.replay.jsonl", to_line(moved_header(game.header, game.folder, std::nullopt)));
  Variation variation;
  variation.bot_inputs = scratch.write("inputs", {}).string();
  variation.bot_seed = game.bot_seed;
  PlayedGame played;
  try {
    played.trace = own_side({}, program, log, variation)
                       .trace({.sampling = AtCheckpoints{samples},
                               .hash_ticks = Ranges{},
                               .timeout_seconds = game.timeout_seconds});
  } catch (const Error& error) {
    throw Error(replaced(error.what(), log.string(), game.name));
  }
  played.inputs = read_file(variation.bot_inputs, limits::stored_file_bytes);
  played.inputs.resize(played.inputs.rfind('\n') + 1);  // A crash may have cut a line.
  return played;
}

}  // namespace reprise
