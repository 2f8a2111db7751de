#include <reprise/formats/ticks.hpp>

#include <reprise/base/assert.hpp>
#include <reprise/base/error.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/text.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/json/view.hpp>

#include <algorithm>
#include <charconv>

namespace reprise {

Ranges Ranges::all() {
  Ranges ranges;
  ranges.add(0, never - 1);
  return ranges;
}

Ranges Ranges::of(std::span<const std::uint64_t> members) {
  Ranges ranges;
  for (const std::uint64_t member : members) ranges.add(member);
  return ranges;
}

Ranges Ranges::parse(std::string_view text) {
  if (text == "all") return all();
  const auto malformed = [&] {
    return Error(formatted("expected ascending ranges such as 1-32,400 or \"all\", found {}",
                           in_quotes(text)));
  };
  const char* at = text.data();
  const char* const end = at + text.size();
  const auto take_number = [&] {
    std::uint64_t number = 0;
    const std::from_chars_result result = std::from_chars(at, end, number);
    if (result.ec != std::errc{} || number == never) throw malformed();
    at = result.ptr;
    return number;
  };
  Ranges ranges;
  while (at != end) {
    if (!ranges.empty() && *at++ != ',') throw malformed();
    const std::uint64_t first = take_number();
    std::uint64_t last = first;
    if (at != end && *at == '-') {
      ++at;
      last = take_number();
    }
    if (last < first || (!ranges.empty() && first < ranges.spans_.back().first)) throw malformed();
    ranges.add(first, last);
  }
  return ranges;
}

void Ranges::add(std::uint64_t first, std::uint64_t last) {
  REPRISE_ASSERT(first <= last);
  auto from = std::partition_point(spans_.begin(), spans_.end(),
                                   [&](const auto& span) { return span.second + 1 < first; });
  auto to = from;
  for (; to != spans_.end() && to->first <= last + 1; ++to) {
    first = std::min(first, to->first);
    last = std::max(last, to->second);
  }
  spans_.insert(spans_.erase(from, to), {first, last});
}

std::uint64_t Ranges::count() const {
  std::uint64_t sum = 0;
  for (const auto& [first, last] : spans_) sum += last - first + 1;
  return sum;
}

std::uint64_t Ranges::next_from(std::uint64_t tick) const {
  const auto span = std::partition_point(spans_.begin(), spans_.end(),
                                         [&](const auto& each) { return each.second < tick; });
  return span == spans_.end() ? never : std::max(tick, span->first);
}

std::string to_string(const Ranges& ranges) {
  if (ranges.is_all()) return "all";
  std::vector<std::string> parts;
  parts.reserve(ranges.spans_.size());
  for (const auto& [first, last] : ranges.spans_) {
    parts.push_back(first == last ? std::to_string(first) : formatted("{}-{}", first, last));
  }
  return joined(parts, ",");
}

Checkpoints::Checkpoints(std::uint64_t first, std::uint64_t last, std::uint64_t most)
    : first_(first), last_(last) {
  const std::uint64_t gaps = std::max<std::uint64_t>(most, 2) - 1;
  stride_ = last > first ? (last - first - 1) / gaps + 1 : 1;
}

Checkpoints Checkpoints::every(std::uint64_t stride, std::uint64_t first, std::uint64_t last) {
  Checkpoints checkpoints(first, last);
  checkpoints.stride_ = std::clamp<std::uint64_t>(stride, 1, last > first ? last - first : 1);
  return checkpoints;
}

Ranges Checkpoints::ticks() const {
  Ranges all;
  for (std::uint64_t tick = first_; tick != never; tick = next_from(tick + 1)) all.add(tick);
  return all;
}

std::uint64_t Checkpoints::next_from(std::uint64_t tick) const {
  if (tick > last_) return never;
  if (tick <= first_) return first_;
  return std::min(last_, first_ + ((tick - first_ - 1) / stride_ + 1) * stride_);
}

std::uint64_t parse_natural(std::string_view text) {
  try {
    return JsonView(parse_json(text, "")).natural();
  } catch (const Error&) {
    throw Error(formatted("expected a whole number from 0 up, found {}", in_quotes(text)));
  }
}

}  // namespace reprise
