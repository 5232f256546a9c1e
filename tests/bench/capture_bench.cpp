// `looplab analyze` on large files, as whole processes.
#include <fmt/core.h>

#include <fstream>

#include "engine/core/random.hpp"
#include "tests/bench/bench.hpp"

namespace looplab::bench {
namespace {

/// Like PresentMon's, with that many further columns. Every tenth row is another process's.
std::string write_capture(const test::TempDir& folder, int frames, int more_columns) {
  std::string path = folder / fmt::format("{}x{}.csv", frames, more_columns);
  std::ofstream file(path, std::ios::binary);
  std::string more;
  file << "Application,ProcessID,SwapChainAddress,MsBetweenPresents,MsBetweenDisplayChange,"
          "MsCPUBusy,MsGPUBusy";
  for (int i = 0; i < more_columns; ++i) {
    file << ",Column" << i;
    more += i % 2 == 0 ? ",NA" : ",16.2114";
  }
  Random random(1);
  for (int i = 0; i < frames; ++i) {
    const double ms = 8 * std::exp(0.2 * random.normal());
    file << fmt::format("\r\nkite.exe,4312,0x2408E0B7CA0,{0:.4f},{0:.4f},{1:.4f},{2:.4f}{3}", ms,
                        0.7 * ms, 0.9 * ms, more);
    if (i % 10 == 0) file << "\r\ndwm.exe,900,0x240A8D570F0,16.6667,16.6667,1.0000,0.2000" << more;
  }
  return path;
}

double analysis_ms(const std::string& path) {
  return ms_of({LOOPLAB_PROGRAM, "analyze", path, "--json"});
}

double analysis_peak_mib(const std::string& path) {
  const test::Outcome outcome =
      test::Process({"/usr/bin/time", "--format=%M", LOOPLAB_PROGRAM, "analyze", path, "--json"})
          .wait();
  return std::stod(outcome.err) / 1024;
}

void capture_scaling(benchmark::State& state) {
  const test::TempDir folder;
  const std::array million{write_capture(folder, 1'000'000, 0),
                           write_capture(folder, 1'000'000, 25),
                           write_capture(folder, 1'000'000, 103)};
  const std::string tenth = write_capture(folder, 100'000, 25);
  std::array<std::vector<double>, 3> ours;
  std::array<std::vector<double>, 3> counted;
  std::vector<double> of_tenth;
  for ([[maybe_unused]] auto pass : state) {
    for (std::size_t i = 0; i < million.size(); ++i) {
      // In the C locale, where it is quickest.
      counted.at(i).push_back(ms_of({"env", "LC_ALL=C", "wc", million.at(i)}));
      ours.at(i).push_back(analysis_ms(million.at(i)));
    }
    of_tenth.push_back(analysis_ms(tenth));
  }
  constexpr std::array columns{7, 32, 110};
  for (std::size_t i = 0; i < million.size(); ++i) {
    ratio(fmt::format("a million frames of {} columns", columns.at(i)),
          {"analyze", median(ours.at(i))}, {"wc", median(counted.at(i))}, "ms", 0, 10);
  }
  ratio("ten times the frames", {"1,000,000", median(ours[1])}, {"100,000", median(of_tenth)}, "ms",
        0, 12);
  ratio("memory to analyse", {"110 columns", analysis_peak_mib(million[2])},
        {"7", analysis_peak_mib(million[0])}, "MiB", 0, 1.05);
}
BENCHMARK(capture_scaling)->Iterations(5)->Unit(benchmark::kSecond)->UseRealTime();

}  // namespace
}  // namespace looplab::bench
