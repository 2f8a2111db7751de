#include <reprise/sim/c_calls.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/format.hpp>
#include <reprise/state/bytes.hpp>
#include <reprise/state/from_json.hpp>
#include <reprise/state/object_visitor.hpp>
#include <reprise/state/to_json.hpp>

struct reprise_visitor {
  reprise::ObjectVisitor& out;
  reprise::HeldException failure{};
};

struct reprise_output {
  std::string bytes;
  reprise::HeldException failure;
};

namespace reprise {
namespace {

template <class T, class Read>
T config_value(reprise_config* config, const char* key, T otherwise, Read read) {
  config->failure.attempt([&] {
    const std::string& name = *config->asked.emplace(text_from_c(key)).first;
    if (config->json.find(name) != nullptr) otherwise = read(JsonView(config->json)[name]);
  });
  return otherwise;
}

template <class T>
void give_value(reprise_visitor* v, const char* name, const T& value) {
  v->failure.attempt([&] { v->out.value(text_from_c(name), value); });
}

// Of these types, the one that has this size.
template <class... Numbers>
void give_array(reprise_visitor* v, const char* name, const void* first, std::size_t count,
                std::size_t size) {
  const auto give_as = [&]<class Number>(Number) {
    if (sizeof(Number) == size)
      give_value(v, name, std::span(static_cast<const Number*>(first), count));
    return sizeof(Number) == size;
  };
  reprise_table(v, name, first, count, size);
  if ((give_as(Numbers{}) || ...)) return;
  v->failure.attempt([&] {
    throw Error(formatted("visit gave {} as numbers of {} bytes", text_from_c(name), size));
  });
}

}  // namespace

void expect_usable(const reprise_sim& sim) {
  const auto expect = [&](bool holds, std::string_view what) {
    if (!holds) throw Error(formatted("the reprise_sim {} needs {}", text_from_c(sim.name), what));
  };
  if (text_from_c(sim.name).empty()) throw Error("a reprise_sim needs a name");
  expect(sim.create != nullptr && sim.tick != nullptr, "create and tick");
  expect(sim.visit != nullptr || sim.save != nullptr, "visit, or save and load");
  expect((sim.save != nullptr) == (sim.load != nullptr), "both save and load, or neither");
  expect((sim.set_workers != nullptr) == (sim.workers != 0),
         "both set_workers and workers, or neither");
  expect(sim.rollback_ticks == 0 || sim.save != nullptr, "save and load for its rollback_ticks");
  expect(sim.bot == nullptr || sim.apply != nullptr, "apply for its bot");
}

void visit_c_game(const reprise_sim& sim, const void* game, Visitor& visitor) {
  if (sim.visit == nullptr) return visitor.field(saved_bytes_field, save_c_game(sim, game));
  ObjectVisitor::visit(visitor, [&](ObjectVisitor& out) {
    reprise_visitor handle{out};
    sim.visit(game, &handle);
    handle.failure.rethrow();
  });
}

std::string save_c_game(const reprise_sim& sim, const void* game) {
  reprise_output out;
  if (sim.save == nullptr) throw Error(formatted("{} has no save", text_from_c(sim.name)));
  sim.save(game, &out);
  out.failure.rethrow();
  return std::move(out.bytes);
}

}  // namespace reprise

uint64_t reprise_tick_number(const reprise_tick* tick) {
  return tick != nullptr ? tick->tick.number() : 0;
}

void reprise_begin_system(reprise_tick* tick, const char* name) {
  if (tick != nullptr)
    tick->failure.attempt([&] { tick->tick.begin_system(reprise::text_from_c(name)); });
}

void reprise_end_system(reprise_tick* tick) {
  if (tick != nullptr) tick->failure.attempt([&] { tick->tick.end_system(); });
}

void reprise_int(reprise_visitor* v, const char* name, int64_t value) {
  reprise::give_value(v, name, value);
}

void reprise_uint(reprise_visitor* v, const char* name, uint64_t value) {
  reprise::give_value(v, name, value);
}

void reprise_float(reprise_visitor* v, const char* name, float value) {
  reprise::give_value(v, name, value);
}

void reprise_double(reprise_visitor* v, const char* name, double value) {
  reprise::give_value(v, name, value);
}

void reprise_text(reprise_visitor* v, const char* name, const char* text) {
  reprise::give_value(v, name, reprise::text_from_c(text));
}

void reprise_ints(reprise_visitor* v, const char* name, const void* first, size_t count,
                  size_t size) {
  reprise::give_array<int8_t, int16_t, int32_t, int64_t>(v, name, first, count, size);
}

void reprise_uints(reprise_visitor* v, const char* name, const void* first, size_t count,
                   size_t size) {
  reprise::give_array<uint8_t, uint16_t, uint32_t, uint64_t>(v, name, first, count, size);
}

void reprise_reals(reprise_visitor* v, const char* name, const void* first, size_t count,
                   size_t size) {
  reprise::give_array<float, double>(v, name, first, count, size);
}

void reprise_begin_group(reprise_visitor* v, const char* name) {
  v->failure.attempt([&] { v->out.begin_group(reprise::text_from_c(name)); });
}

void reprise_begin_list(reprise_visitor* v, const char* name, const char* key) {
  v->failure.attempt(
      [&] { v->out.begin_list(reprise::text_from_c(name), reprise::text_from_c(key)); });
}

void reprise_next_element(reprise_visitor* v) {
  v->failure.attempt([&] { v->out.next_element(); });
}

void reprise_end(reprise_visitor* v) {
  v->failure.attempt([&] { v->out.end(); });
}

void reprise_pointer(reprise_visitor* v, const char* name, const void* address, size_t size) {
  v->failure.attempt([&] { v->out.pointer(reprise::text_from_c(name), address, size); });
}

void reprise_object(reprise_visitor* v, const void* address, size_t size) {
  v->failure.attempt([&] { v->out.locate({}, address, size); });
}

void reprise_table(reprise_visitor* v, const char* name, const void* first, size_t count,
                   size_t size) {
  v->failure.attempt([&] { v->out.locate(reprise::text_from_c(name), first, size, count); });
}

void reprise_write(reprise_output* out, const void* bytes, size_t size) {
  out->failure.attempt([&] { out->bytes.append(static_cast<const char*>(bytes), size); });
}

uint32_t reprise_bot_below(reprise_bot* bot, uint32_t bound) {
  return bound == 0 ? 0 : bot->rng.below(bound);
}

void reprise_bot_input(reprise_bot* bot, const void* input, size_t size) {
  bot->failure.attempt([&] {
    bot->give(reprise::to_json(reprise::Bytes{{static_cast<const char*>(input), size}}));
  });
}

int64_t reprise_config_int(reprise_config* config, const char* key, int64_t otherwise) {
  return reprise::config_value(config, key, otherwise, [](reprise::JsonView value) {
    return reprise::from_json<int64_t>(value);
  });
}

double reprise_config_double(reprise_config* config, const char* key, double otherwise) {
  return reprise::config_value(config, key, otherwise,
                               [](reprise::JsonView value) { return value.number(); });
}

const char* reprise_config_text(reprise_config* config, const char* key, const char* otherwise) {
  return reprise::config_value(config, key, otherwise,
                               [](reprise::JsonView value) { return value.string().c_str(); });
}

void reprise_refuse_config(reprise_config* config, const char* reason) {
  config->failure.attempt([&] { throw reprise::Error(std::string(reprise::text_from_c(reason))); });
}
