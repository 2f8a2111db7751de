#include <reprise/compare/evidence.hpp>

#include <reprise/base/assert.hpp>
#include <reprise/base/format.hpp>

#include <algorithm>

namespace reprise {
namespace {

constexpr std::string_view no_fields =
    "the state has no fields; describe it, or let visit name some";
constexpr std::string_view no_shared_tick =
    "the two sides share no tick after the start; trace both with the same options";

}  // namespace

Evidence::Evidence(std::vector<FieldPath> selectors) : unproven_(std::move(selectors)) {
  if (unproven_.empty()) unproven_.emplace_back();
}

void Evidence::add(const Sample& a, const Sample& b,
                   FunctionRef<bool(const FieldPath&)> is_compared) {
  has_seen_a_tick_ = true;
  has_seen_a_field_ |= a.hash != Hash{};
  std::erase_if(unproven_, [&](const FieldPath& selector) {
    if (selector.text() == draws_selector && a.since == b.since && a.draw_hash != Hash{})
      return true;
    // A sample may hold a state hash and no more.
    if (a.fields.empty() || b.fields.empty()) return selector.is_whole_state() && a.hash != Hash{};
    const std::span<const FieldPath> paths = a.fields.paths();
    return std::any_of(paths.begin(), paths.end(), [&](const FieldPath& path) {
      return path.is_within(selector) && is_compared(path);
    });
  });
}

void Evidence::expect_enough() const {
  if (unproven_.empty()) return;
  if (!has_seen_a_tick_) throw nothing_compared(no_shared_tick);
  if (unproven_.front().text() == draws_selector) {
    throw nothing_compared(
        "--on draws, and no draw was reported in the ticks that both sides have");
  }
  if (!has_seen_a_field_) throw nothing_compared(no_fields);
  throw nothing_compared(
      unproven_.front().is_whole_state()
          ? "the two sides have no field in common; to compare draws alone, add --on draws"
          : formatted("--on {}, and it has no value after the start", unproven_.front().text()));
}

void expect_some_field(const Trace& trace) {
  const auto has_none = [](const Sample& sample) { return sample.fields.empty(); };
  if (std::all_of(trace.samples.begin(), trace.samples.end(), has_none)) {
    throw nothing_compared(no_fields);
  }
}

void expect_shared_end(const Trace& a, const Trace& b) {
  REPRISE_ASSERT(!a.samples.empty() && !b.samples.empty());
  const std::uint64_t end = std::min(a.samples.back().tick, b.samples.back().tick);
  if (end == 0) throw nothing_compared(no_shared_tick);
  if (a.find(end) != nullptr && b.find(end) != nullptr) return;
  throw nothing_compared(
      formatted("one trace ends at tick {}, of which the other has no sample; trace both with the "
                "same options",
                end));
}

}  // namespace reprise
