// A site is the file, line and call that made a random draw. Two builds of different source number
// their lines differently, so their sites must be paired before draws can be compared.
#pragma once

#include <reprise/formats/trace.hpp>

#include <map>
#include <set>
#include <string>
#include <tuple>

namespace reprise {

/// Works out which draw site of one build is which of the other, when lines may have moved. It goes
/// by draws that agreed, then by the call, the system, the count and the least shifting of lines.
class SiteMatch {
 public:
  SiteMatch(const Trace& a, const Trace& b);

  bool is_same(const DrawSite& in_a, const DrawSite& in_b) const;

 private:
  using Key = std::tuple<std::string, std::uint32_t, DrawCall>;
  struct Use {
    std::map<std::string, std::uint64_t> by_system;
  };
  using Uses = std::map<Key, Use>;
  using Sites = std::vector<const Uses::value_type*>;

  static Uses uses_in(const Trace& trace);
  void learn_from_agreement(const Trace& a, const Trace& b);
  int likeness(const Uses::value_type& a, const Uses::value_type& b) const;
  void align(const Sites& a, const Sites& b);

  std::set<std::pair<Key, Key>> agreed_;  // Pairs that made the same draws while the runs agreed.
  std::set<std::pair<Key, Key>> same_;    // Pairs that align chose.
};

}  // namespace reprise
