#include <reprise/sim/saved_state.hpp>

#include <reprise/base/text.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/state/bytes.hpp>
#include <reprise/state/from_json.hpp>
#include <reprise/state/to_json.hpp>

#include <variant>

namespace reprise {
namespace {

// A save's state lies inside one object, on the file's second line.
JsonText as_in_a_save(StoredText text) { return {std::move(text), "the save", 2, 1}; }

void send_hex(std::string_view bytes, ByteSink sink) {
  constexpr std::size_t block = std::size_t{1} << 16;
  for (std::size_t at = 0; at < bytes.size(); at += block) sink(to_hex(bytes.substr(at, block)));
}

// Nothing unless the text is a string of pairs of hex digits.
std::optional<std::string> read_hex(const JsonText& text) {
  JsonReader reader(text);
  if (reader.peek() != JsonKind::string) return std::nullopt;
  std::string bytes;
  bytes.reserve(static_cast<std::size_t>(text.text.size() / 2));
  std::string digits;
  bool is_hex = true;
  reader.string([&](std::string_view part) {
    digits += part;
    const std::size_t paired = digits.size() / 2 * 2;
    const std::optional<std::string> more = from_hex(std::string_view(digits).substr(0, paired));
    is_hex &= more.has_value();
    if (is_hex) bytes += *more;
    digits.erase(0, paired);
  });
  return is_hex && digits.empty() ? std::optional(std::move(bytes)) : std::nullopt;
}

Hash digest_of_text(const JsonText& text) {
  JsonDigest digest;
  JsonReader reader(text, JsonSyntax::strict, &digest);
  reader.skip();
  reader.expect_end();
  return digest.result();
}

}  // namespace

struct SavedState::Held {
  std::variant<Json, JsonText, Bytes> form;
  std::optional<Hash> digest{};
  std::function<void(Hash)> check{};
};

SavedState::SavedState(Json tree) : held_(std::make_shared<Held>(Held{std::move(tree)})) {}

SavedState SavedState::of(const void* object, const Type& type, const SaveOptions& options) {
  JsonDigest digest;
  JsonText written = text_of([&](JsonSink& out) { send_json(object, type, out); }, options.folder,
                             options.is_for_a_file ? &digest : nullptr);
  auto held = std::make_shared<Held>(Held{as_in_a_save(std::move(written.text))});
  if (options.is_for_a_file) held->digest = digest.result();
  return SavedState(std::move(held));
}

SavedState SavedState::of_bytes(std::string bytes) {
  return SavedState(std::make_shared<Held>(Held{Bytes{std::move(bytes)}}));
}

SavedState SavedState::of_text(JsonText text, Hash digest) {
  return SavedState(std::make_shared<Held>(Held{std::move(text), digest}));
}

SavedState SavedState::of_unchecked_text(JsonText text, std::function<void(Hash)> check) {
  return SavedState(std::make_shared<Held>(Held{std::move(text), std::nullopt, std::move(check)}));
}

void SavedState::accept(Hash digest) const {
  held_->check(digest);
  held_->check = nullptr;
  held_->digest = digest;
}

void SavedState::check() const {
  if (held_->check) accept(digest_of_text(std::get<JsonText>(held_->form)));
}

Hash SavedState::digest() const {
  check();
  if (held_->digest) return *held_->digest;
  if (const JsonText* text = std::get_if<JsonText>(&held_->form)) return digest_of_text(*text);
  if (const Json* json = std::get_if<Json>(&held_->form)) return reprise::digest(*json);
  JsonDigest of_hex;
  of_hex.string(
      hash_content([&](ByteSink sink) { send_hex(std::get<Bytes>(held_->form).data, sink); }));
  return of_hex.result();
}

void SavedState::operator()(ByteSink sink) const {
  check();
  if (const JsonText* text = std::get_if<JsonText>(&held_->form)) return text->text(sink);
  if (const Json* json = std::get_if<Json>(&held_->form)) return sink(to_text(*json));
  sink("\"");
  send_hex(std::get<Bytes>(held_->form).data, sink);
  sink("\"");
}

std::uint64_t SavedState::text_size() const {
  if (const JsonText* text = std::get_if<JsonText>(&held_->form)) return text->text.size();
  if (const Json* json = std::get_if<Json>(&held_->form)) return to_text(*json).size();
  return 2 * std::uint64_t{std::get<Bytes>(held_->form).data.size()} + 2;
}

void SavedState::load(void* object, const Type& type) const {
  const JsonText* text = std::get_if<JsonText>(&held_->form);
  if (text == nullptr) {
    const Json* json = std::get_if<Json>(&held_->form);
    return read_json(json != nullptr ? JsonView(*json) : JsonView(tree()), object, type,
                     Missing::is_an_error);
  }
  JsonDigest digest;
  read_json_text(*text, object, type, held_->check ? &digest : nullptr, [&] { check(); });
  if (held_->check) accept(digest.result());
}

void SavedState::with_bytes(FunctionRef<void(std::string_view)> use) const {
  check();
  if (const Bytes* bytes = std::get_if<Bytes>(&held_->form)) return use(bytes->data);
  const JsonText* text = std::get_if<JsonText>(&held_->form);
  std::optional<std::string> bytes = text != nullptr ? read_hex(*text) : std::nullopt;
  if (!bytes) {  // The loader says what is wrong, if anything is.
    Bytes loaded;
    load(&loaded, type_of<Bytes>());
    bytes = std::move(loaded.data);
  }
  use(*bytes);
}

Json SavedState::tree() const {
  check();
  if (const JsonText* text = std::get_if<JsonText>(&held_->form)) return parse_json(*text);
  if (const Json* json = std::get_if<Json>(&held_->form)) return *json;
  return to_json(std::get<Bytes>(held_->form));
}

void SavedState::expect_readable() const {
  if (!std::holds_alternative<Bytes>(held_->form)) {
    const JsonText* text = std::get_if<JsonText>(&held_->form);
    JsonReader(text != nullptr ? *text : as_in_a_save(Content(*this).whole())).skip();
  }
}

}  // namespace reprise
