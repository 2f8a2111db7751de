// Writing and reading the save of a 100 MB state, beside Boost.JSON's work on the same text.
#include <reprise/save/storage.hpp>
#include <reprise/sim/session.hpp>

#include <benchmark/benchmark.h>
#include <boost/json/src.hpp>

#include "large/particles.hpp"

namespace reprise {
namespace {

using Session = detail::Session<particles::ParticleSim>;

SaveFile save_of(Session& session) { return {"particles", 1, 1, 1, {}, session.save(), "bench"}; }

Session& large_game() {
  static Session session = [] {
    Session made(Json{});
    made.create(1);
    Tick tick(1);
    made.sim().tick(made.state(), tick);
    return made;
  }();
  return session;
}

const std::string& large_save_text() {
  static const std::string text = encode_save(save_of(large_game()));
  return text;
}

template <class Work>
void time_on_the_text(benchmark::State& state, Work work) {
  const std::string& text = large_save_text();
  for (auto _ : state) work(text);
  state.SetBytesProcessed(state.iterations() * std::ssize(text));
}

// Ours starts from the state, makes the checksum too, and leaves the text in a temporary file.
void write_large_save(benchmark::State& state) {
  time_on_the_text(state, [](const std::string&) {
    benchmark::DoNotOptimize(checksum_of(save_of(large_game())));
  });
}
BENCHMARK(write_large_save)->Name("large_save/write")->Unit(benchmark::kMillisecond);

void serialize_with_boost(benchmark::State& state) {
  const boost::json::value tree = boost::json::parse(large_save_text());
  time_on_the_text(
      state, [&](const std::string&) { benchmark::DoNotOptimize(boost::json::serialize(tree)); });
}
BENCHMARK(serialize_with_boost)->Name("large_save/boost_serialize")->Unit(benchmark::kMillisecond);

// Ours ends with the state, and compares the checksum too.
void read_large_save(benchmark::State& state) {
  time_on_the_text(state, [](const std::string& text) {
    const SaveFile save =
        decode_save(StoredText::borrowing(text), "bench", Checksum::while_loading);
    Session(save.config).load(save.state, save.seed);
  });
}
BENCHMARK(read_large_save)->Name("large_save/read")->Unit(benchmark::kMillisecond);

void parse_with_boost(benchmark::State& state) {
  time_on_the_text(
      state, [](const std::string& text) { benchmark::DoNotOptimize(boost::json::parse(text)); });
}
BENCHMARK(parse_with_boost)->Name("large_save/boost_parse")->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace reprise
