#include <reprise/origin/find_origin.hpp>

#include <reprise/base/format.hpp>
#include <reprise/origin/choice.hpp>
#include <reprise/origin/operation.hpp>
#include <reprise/origin/stepped_sides.hpp>
#include <reprise/origin/trail.hpp>
#include <reprise/origin/wrong_marks.hpp>

#include <algorithm>

namespace reprise {
namespace {

using execution::Order;

constexpr std::uint64_t most_stepped_replays = 16;
// For the whole search, as a multiple of the budget for one step.
constexpr std::uint64_t budgets_in_all = 4;

OriginLine with_excerpt(const ProgramMap& program, SourceLine place) {
  constexpr std::uint32_t lines_round = 4;
  OriginLine line{std::move(place)};
  const std::vector<std::string>& source = program.source_text(line.place.file).lines;
  if (line.place.line == 0 || line.place.line > source.size()) return line;
  line.excerpt_start = line.place.line - std::min(line.place.line - 1, lines_round);
  const std::size_t end = std::min<std::size_t>(source.size(), line.place.line + lines_round);
  line.excerpt.assign(source.begin() + line.excerpt_start - 1,
                      source.begin() + static_cast<std::ptrdiff_t>(end));
  return line;
}

void leave_out_folder(const std::string& folder, Origin& origin) {
  const auto shorten = [&](SourceLine& line) {
    if (line.file.starts_with(folder)) line.file.erase(0, folder.size());
  };
  for (OriginLine& line : origin.lines) shorten(line.place);
  for (CallStack* stack : {&origin.written_a, &origin.written_b, &origin.draw_a, &origin.draw_b})
    std::ranges::for_each(*stack, shorten);
  if (origin.saved) {
    for (CallStack* stack : {&origin.saved->a, &origin.saved->b})
      std::ranges::for_each(*stack, shorten);
  }
  for (std::optional<Operation>* operation : {&origin.a, &origin.b}) {
    if (*operation) std::ranges::for_each((*operation)->stack, shorten);
  }
}

struct Moment {
  std::uint64_t tick = 0;
  std::vector<StepName> steps;
};

// The tick since which the watched memory has differed, and the steps of it that changed it.
std::optional<Moment> first_difference(const BySide<Changes>& histories, const Lead& lead,
                                       std::uint64_t until) {
  std::map<std::uint64_t, std::vector<std::pair<std::size_t, const execution::Change*>>> by_tick;
  for (const std::size_t side : {0U, 1U}) {
    const auto has_its_value = [&](const auto& each) { return each.value == lead.values[side]; };
    if (std::ranges::none_of(histories[side], has_its_value)) return std::nullopt;
    for (const execution::Change& change : histories[side]) {
      if (change.tick <= until) by_tick[change.tick].emplace_back(side, &change);
    }
  }
  std::optional<Moment> moment;
  BySide<std::uint64_t> values{};
  for (const auto& [tick, changes] : by_tick) {
    const bool was_same = values[0] == values[1];
    Moment now{tick};
    for (const auto& [side, change] : changes) {
      values[side] = change->value;
      now.steps.push_back(StepName::parse(change->step.data()));
    }
    if (was_same && (values[0] != values[1] || tick == until)) moment = std::move(now);
  }
  return moment;
}

struct OpenLead {
  Lead lead;
  std::uint64_t tick = 0;  // In which it was read.
  bool is_of_a_partial_record = false;
  std::optional<PlacedSuspect> reader;
};

class OriginSearch {
 public:
  OriginSearch(const Side& a, const Side& b, const Finding& finding, const OriginOptions& options)
      : finding_(finding), options_(options), sides_(a, b, request_for(finding, options)) {}

  Origin run() {
    try {
      search();
    } catch (const Error& error) {
      note(formatted("the search for the source line stopped: {}", error.what()));
    }
    choose();
    return std::move(origin_);
  }

 private:
  static TraceRequest request_for(const Finding& finding, const OriginOptions& options) {
    TraceRequest request{.from = finding.tick, .until = finding.tick, .hash_ticks = Ranges()};
    request.timeout_seconds = options.timeout_seconds;
    request.timeout_seconds = timeout_with_steps(request);
    return request;
  }

  void note(std::string text) {
    if (std::ranges::count(origin_.notes, text) == 0) origin_.notes.push_back(std::move(text));
  }

  BySide<Order> orders_for(const Moment& moment) const {
    Order order{.tick = moment.tick, .most_instructions = options_.budget * 1'000'000};
    std::set<std::uint64_t> steps;
    for (const StepName& step : moment.steps) steps.insert(execution::hash_of_step(step.text));
    std::copy_n(steps.begin(), std::min(steps.size(), order.steps.size()), order.steps.begin());
    return {order, order};
  }

  void search() {
    const Moment moment{finding_.tick, {finding_.system}};
    BySide<Order> orders = orders_for(moment);
    for (Order& order : orders) {
      for (std::size_t i = 0; i < std::min(finding_.paths.size(), order.columns.size()); ++i)
        order.columns[i] = column_of(finding_.paths[i]);
    }
    record(orders);
    if (!wrong_.differs && !finding_.draw) {
      sides_.let_addresses_vary();
      record(orders);
    }
    if (!wrong_.differs && !finding_.draw) {
      return note(
          "under the stepper the two sides agreed, so no line is named; a race or a clock does "
          "that");
    }
    TrailStarts starts{wrong_.values};
    if (finding_.draw) starts.draws = first_wrong_draws(recordings_->sides);
    describe_symptoms(starts);
    follow(starts, moment);
    while (best_grounds() < Grounds::shows_the_cause && !has_same_inputs_ && !leads_.empty() &&
           sides_.fixes_addresses()) {
      if (sides_.replays() + 2 > most_stepped_replays ||
          instructions_ >= budgets_in_all * options_.budget * 1'000'000)
        return note("the wrong value has lain in unhashed state; visit more of it to see further");
      const OpenLead lead = leads_.front();
      leads_.erase(leads_.begin());
      follow_lead(lead);
    }
  }

  // Again as needed: for values further into a large state, and near them in a long step.
  void record(BySide<Order> orders) {
    const auto again = [&] {
      recordings_.reset();
      recordings_ = sides_.record(orders);
      instructions_ += recordings_->b->header().instructions;
      wrong_ = wrong_marks(recordings_->sides);
    };
    const auto is_over_budget = [&] {
      return recordings_->a->header().is_over_budget || recordings_->b->header().is_over_budget;
    };
    again();
    const std::uint64_t budget = orders[0].most_instructions;
    if (wrong_.first_mark) {
      for (Order& order : orders) {
        order.first_mark = *wrong_.first_mark;
        if (is_over_budget()) order.most_instructions = 0;
      }
      again();
    }
    is_partial_ = is_over_budget();
    if (is_partial_ && !wrong_.values.empty() && sides_.fixes_addresses()) {
      bool is_stored = true;
      for (const std::size_t side : {0U, 1U}) {
        const Recording& recording = recordings_->sides[side];
        const Slice access = last_access(recording, wrong_.values[0][side]);
        is_stored &= recording[access].kind == NodeKind::store;
        orders[side].most_instructions = budget;
        orders[side].near_address = recording.address_of(access);
      }
      if (!is_stored) again();
    }
    for (const Recording* each : {recordings_->a.get(), recordings_->b.get()}) {
      const std::uint32_t site = each->header().unsupported_site;
      if (site == 0) continue;
      is_partial_ = true;
      note(formatted(
          "stepping ended at a {} instruction, which it does not support; AVX-512 is one such",
          each->sites()[site].mnemonic.data()));
    }
    is_over_budget_ |= is_partial_ && origin_.notes.empty();
  }

  void describe_symptoms(const TrailStarts& starts) {
    const Counterparts& sides = recordings_->sides;
    if (starts.draws[0] != 0) origin_.draw_a = call_stack_of(sides[0], starts.draws[0]);
    if (starts.draws[1] != 0) origin_.draw_b = call_stack_of(sides[1], starts.draws[1]);
    if (starts.values.empty()) return;
    for (const std::string& path : finding_.paths) {
      if (column_of(path) == wrong_.column) origin_.field = path;
    }
    for (const std::size_t side : {0U, 1U}) {
      const Slice access = last_access(sides[side], starts.values[0][side]);
      if (sides[side][access].kind != NodeKind::store) continue;
      (side == 0 ? origin_.written_a : origin_.written_b) = call_stack_of(sides[side], access.node);
    }
    if (origin_.field != saved_bytes_field) return;
    SavedAt& saved = origin_.saved.emplace();
    for (const std::size_t side : {0U, 1U}) {
      if (const NodeId node = serializing_node(sides[side], starts.values[0][side]))
        (side == 0 ? saved.a : saved.b) = call_stack_of(sides[side], node);
    }
    if (saved.a.empty() && saved.b.empty())
      note("the save is too long to step through; raise --origin-budget, or give a visit");
  }

  void follow(const TrailStarts& starts, const Moment& moment) {
    const Counterparts& sides = recordings_->sides;
    Trails trails = follow_trails(sides, starts);
    std::vector<OpenLead> leads;
    for (const Lead& lead : trails.leads) {
      leads.push_back({lead, moment.tick, is_partial_});
      if (lead.reader) leads.back().reader = place(*lead.reader, moment);
    }
    leads_.insert(leads_.begin(), leads.begin(), leads.end());
    std::ranges::stable_sort(trails.suspects, std::greater{}, &Suspect::grounds);
    std::vector<PlacedSuspect> placed;
    std::set<std::uint64_t> lines;
    for (const Suspect& suspect : trails.suspects) {
      if (!lines.insert(suspect.line_id).second || placed.size() == most_lines_named) continue;
      has_same_inputs_ |= suspect.grounds == Grounds::same_inputs && trails.leads.empty();
      placed.push_back(place(suspect, moment));
    }
    // An earlier step is nearer to the origin, but a line that is only nearby there may be on a
    // false trail.
    const auto weak = std::stable_partition(placed.begin(), placed.end(), [](const auto& each) {
      return each.suspect.grounds != Grounds::nearby;
    });
    suspects_.insert(suspects_.begin(), placed.begin(), weak);
    suspects_.insert(suspects_.end(), weak, placed.end());
    lacks_a_source_ |= !sides.lines().has_all_sources();
    has_source_from_git_ |= sides.lines().has_source_from_git();
    keep_edits();
  }

  PlacedSuspect place(const Suspect& suspect, const Moment& moment) const {
    return {suspect, with_excerpt(recordings_->sides[suspect.side].map(), suspect.line),
            moment.tick, moment.steps.back()};
  }

  void keep_edits() {
    constexpr std::size_t most_kept = 500;
    const Counterparts& sides = recordings_->sides;
    for (const LineMatch::Edit& edit : sides.lines().edits()) {
      const SourceLine& line = edit.place;
      if (!line.function.empty() && !sides.may_have_changed(line.function)) continue;
      const auto known = std::ranges::find_if(
          edits_, [&](const OriginLine& each) { return each.place.is_same_line(line); });
      if (known != edits_.end()) {
        if (!line.function.empty()) known->place.function = line.function;
      } else if (edits_.size() < most_kept || !line.function.empty()) {
        edits_.push_back(with_excerpt(sides[edit.side].map(), line));
      }
    }
  }

  void follow_lead(const OpenLead& open) {
    const auto& [lead, until, is_of_a_partial_record, reader] = open;
    // Without lines, another replay would show too little for what it costs.
    if (reader && reader->line.place.line == 0 && lead.variable.empty()) return;
    if (!followed_.insert(lead.locations[1].address).second) return;
    const std::optional<Moment> moment =
        first_difference(sides_.history(lead.locations), lead, until);
    if (!moment) return;
    const auto is_a_load = [&](const StepName& step) {
      return step.kind == StepKind::reload || step.kind == StepKind::rollback ||
             (step.kind == StepKind::create && moment->tick > 0);
    };
    if (reader && !lead.variable.empty() && std::ranges::any_of(moment->steps, is_a_load)) {
      Suspect& suspect = suspects_.emplace_back(*reader).suspect;
      suspect.grounds = Grounds::shows_the_cause;
      suspect.cause = "a global that a save and load do not bring back";
      return;
    }
    if (reader && options_.has_other_settings && moment->tick == 0) {
      Suspect& suspect = suspects_.emplace_back(*reader).suspect;
      suspect.grounds = Grounds::first_of_all;
      suspect.cause = "a read of the setting that b varies";
      return;
    }
    // That step was too long to record the first time.
    if (is_of_a_partial_record && moment->tick == until) return;
    BySide<Order> orders = orders_for(*moment);
    for (const std::size_t side : {0U, 1U}) orders[side].watched = lead.locations[side];
    record(orders);
    if (!wrong_.values.empty()) follow({wrong_.values}, *moment);
  }

  void choose() {
    choose_lines(suspects_, {edits_, !has_source_from_git_}, origin_);
    if (!origin_.lines.empty()) {
      const SourceLine& line = origin_.lines[0].place;
      const auto is_origin = [&](const SourceLine& each) { return each.is_same_line(line); };
      origin_.is_draw_a_symptom = finding_.draw && best_grounds() >= Grounds::same_inputs &&
                                  std::ranges::none_of(origin_.draw_a, is_origin) &&
                                  std::ranges::none_of(origin_.draw_b, is_origin);
      if (line.line == 0) note("that code has no debug information; build it with -g for the line");
    }
    if (!origin_.is_certain && is_over_budget_) {
      note(
          formatted("the step ran more than {} million instructions, and only part was recorded; "
                    "raise --origin-budget, or name smaller systems in it",
                    options_.budget));
    }
    if (!origin_.is_certain && has_source_from_git_) {
      note(
          "a side's source has changed since it was built, and is taken from the commit that was "
          "checked out then");
    }
    if (!origin_.is_certain && lacks_a_source_) {
      note(
          "a side's source is gone or has changed since it was built; with both, as from two "
          "checkouts or under bisect, the search is far surer");
    }
    if (origin_.lines.empty() && origin_.notes.empty() && origin_.variable.empty())
      note(
          "the stepper found no line of the game's that computed this; is the game built with -g?");
  }

  Grounds best_grounds() const {
    Grounds best = Grounds::reads_it;
    for (const PlacedSuspect& each : suspects_) best = std::max(best, each.suspect.grounds);
    return best;
  }

  const Finding& finding_;
  const OriginOptions& options_;
  SteppedSides sides_;
  Origin origin_;

  std::unique_ptr<Recordings> recordings_;
  WrongMarks wrong_;
  std::uint64_t instructions_ = 0;
  bool is_partial_ = false;
  bool is_over_budget_ = false;

  std::vector<PlacedSuspect> suspects_;
  std::vector<OriginLine> edits_;
  bool has_same_inputs_ = false;
  bool lacks_a_source_ = false;
  bool has_source_from_git_ = false;
  std::vector<OpenLead> leads_;
  std::set<std::uint64_t> followed_;
};

}  // namespace

Origin find_origin(const Side& a, const Side& b, const Finding& finding,
                   const OriginOptions& options) {
  Origin origin = OriginSearch(a, b, finding, options).run();
  if (b.sources) leave_out_folder(b.sources->folder, origin);
  return origin;
}

}  // namespace reprise
