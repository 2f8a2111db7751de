#include <reprise/json/digest.hpp>

#include <reprise/json/sink.hpp>

namespace reprise {
namespace {

struct DigestSink final : JsonSink {
  void open_object() override { digest.open_object(); }
  void key(std::string_view name) override { digest.key(hash_bytes(name)); }
  void close_object() override { digest.close_object(); }
  void open_list(std::optional<std::size_t> size) override { digest.open_list(size); }
  void close_list() override { digest.close_list(); }
  void scalar(const Json& value) override { digest.scalar(value); }
  void string(std::string_view text) override { digest.string(hash_bytes(text)); }

  JsonDigest digest;
};

}  // namespace

Hash digest(const Json& value) {
  DigestSink sink;
  send_json(value, sink);
  return sink.digest.result();
}

void JsonDigest::close_list() {
  if (innermost_.kind == Kind::list) return close(Hash{innermost_.running});
  const auto first = static_cast<std::size_t>(innermost_.running);
  Hash running = tagged(Tag::list, waiting_.size() - first);
  for (const Hash element : std::span(waiting_).subspan(first)) running = chain(running, element);
  waiting_.resize(first);
  close(running);
}

// An integer counts as the double that it equals, where there is one.
Hash JsonDigest::of_scalar(const Json& value) {
  const double real = value.to_double();
  if (const std::uint64_t* natural = value.if_unsigned()) {
    const bool is_exact = real < 0x1p64 && static_cast<std::uint64_t>(real) == *natural;
    return is_exact ? of_real(real) : tagged(Tag::natural, *natural);
  }
  if (const std::int64_t* integer = value.if_signed()) {
    if (real < 0x1p63 && static_cast<std::int64_t>(real) == *integer) return of_real(real);
    return tagged(*integer < 0 ? Tag::negative : Tag::natural,
                  static_cast<std::uint64_t>(*integer));
  }
  if (const bool* flag = value.if_bool()) return tagged(Tag::boolean, *flag ? 1 : 0);
  return tagged(Tag::null, 0);
}

}  // namespace reprise
