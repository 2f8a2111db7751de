// A game with the classic fault, for the catch-up check to find: with `--set keyed_on=coin`, its
// scale reads a stock that the graph produces.
#include <reprise/economy.hpp>
#include <reprise/harness.hpp>

namespace {

using namespace reprise::economy;

struct MintConfig {
  std::string keyed_on = "press";
};
BOOST_DESCRIBE_STRUCT(MintConfig, (), (keyed_on))

Economy mint_economy(const MintConfig& config) {
  EconomySpec spec;
  const Node press = spec.add_node("press");
  const Node coin = spec.add_node("coin");
  const Node key = config.keyed_on == "coin" ? coin : press;
  spec.edges.push_back(
      {.from = "press", .to = "coin", .per = 0.1, .scale = [key](const Stocks& now) {
         return milestone_multiplier(now[key], {{10, 20}, 2});
       }});
  return define_economy(spec);
}

class MintSim {
 public:
  static constexpr std::string_view name = "mint";
  static constexpr double tolerance = 1e-9;
  using State = Ledger;
  using Config = MintConfig;

  explicit MintSim(const Config& config) : economy_(mint_economy(config)) {}

  Ledger create(std::uint64_t, const Config&) { return {{3, 0}, EpochMillis(0)}; }
  void tick(Ledger& ledger, reprise::Tick&) { advance(ledger, 1); }
  void advance(Ledger& ledger, std::uint64_t ticks) {
    const auto seconds = static_cast<double>(ticks);
    build_flow(economy_, ledger.stocks, no_gates, flow_);
    ledger = reprise::economy::advance(economy_, ledger, flow_, seconds,
                                       ledger.at_ms.plus_ms(seconds * 1000));
  }

 private:
  Economy economy_;
  Flow flow_ = create_flow(economy_);
};

}  // namespace

int main(int argc, char** argv) { return reprise::main<MintSim>(argc, argv); }
