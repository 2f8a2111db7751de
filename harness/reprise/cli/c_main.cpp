#include <reprise/cli/main.hpp>
#include <reprise/formats/result.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/run/c_simulation.hpp>

int reprise_main_of(int argc, char** argv, const reprise_sim* sims, size_t count,
                    const char* compiler, const char* arithmetic) {
  try {
    std::vector<reprise::Simulation> simulations;
    for (const reprise_sim& sim : std::span(sims, count))
      simulations.push_back(reprise::simulation_from_c(sim, {compiler, arithmetic}));
    return reprise::run_command_line(simulations, argc, argv);
  } catch (const std::exception& error) {
    reprise::tell(std::string("error: ") + error.what());
    return static_cast<int>(reprise::ExitCode::bad_input);
  }
}
