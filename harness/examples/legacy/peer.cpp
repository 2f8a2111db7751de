// One player of a two-player game in lockstep, with the recorder in its own loop. Each day it sends
// its command and its last hash down standard output, and reads the other's from standard input:
//
//   mkfifo pipe
//   legacy_peer 0 1000 <pipe | legacy_peer 1 1000 >pipe
#include "adapter.hpp"

#include <reprise/recorder.hpp>

#include <array>
#include <cstdlib>
#include <iostream>

namespace {

constexpr std::uint64_t match_seed = 7;

struct Turn {
  std::uint64_t hash = 0;  // Of the day before.
  std::string command;
};

// Gives the other player's turn, unless they have left.
std::optional<Turn> exchange(const Turn& own) {
  std::cout << own.hash << ' ' << own.command.size();
  for (const char byte : own.command) std::cout << ' ' << int{byte};
  std::cout << '\n' << std::flush;
  Turn other;
  std::size_t size = 0;
  std::cin >> other.hash >> size;
  for (int byte = 0; other.command.size() < size && std::cin >> byte;) {
    other.command += static_cast<char>(byte);
  }
  return std::cin ? std::optional(other) : std::nullopt;
}

int play(unsigned player, std::uint64_t days) {
  const std::string name = "player" + std::to_string(player);
  marches::Game game(match_seed);
  reprise::Recorder recorder(
      {.sim = "marches", .seed = match_seed, .log = name + ".replay.jsonl", .build = "Marches 1.0"},
      [&](reprise::Visitor& state) { MarchesSim::visit(game, state); });
  reprise::Rng whims(player);
  std::optional<reprise::Hash> hash = recorder.hash_at(0);
  while (true) {
    std::array<Turn, 2> turns;
    turns[player].hash = static_cast<std::uint64_t>(hash.value_or(reprise::Hash{}));
    turns[player].command = MarchesSim::bot(game, whims).value_or(reprise::Bytes{}).data;
    const std::optional<Turn> other = exchange(turns[player]);
    if (!other) return 2;
    turns[1 - player] = *other;
    if (turns[0].hash != turns[1].hash) break;
    if (recorder.tick() == days) return 0;

    for (const Turn& turn : turns) {
      if (turn.command.empty()) continue;
      recorder.input(reprise::Bytes{turn.command});
      game.execute(turn.command);
    }
    reprise::Tick tick = recorder.begin_tick();
    MarchesSim::tick(game, tick);
    hash = recorder.end_tick();
  }
  std::string news = name + ": out of sync on day " + std::to_string(recorder.tick()) + "; ";
  news += recorder.dump(name + ".bundle") ? "please send us the bundle" : recorder.error();
  std::cerr << news + '\n';
  return 1;
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view player = argc == 3 ? argv[1] : "";
  if (player == "0" || player == "1") {
    return play(player == "0" ? 0 : 1, std::strtoull(argv[2], nullptr, 10));
  }
  std::cerr << "usage: legacy_peer 0|1 DAYS\n";
  return 2;
}
