#include <filesystem>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "ludolab/selfplay/batch.hpp"
#include "ludolab/workflows/cores.hpp"

#include "support/command_line.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace ludolab::test {
namespace {

class Resources : public testing::Test {
  ScratchFolder folder_;
};

TEST_F(Resources, OnlyTheAgentsThatArePlayingExist) {
  const LoadedGame game = load("othello");
  const Player random = make_player(registry(), game, "random");
  const auto census = std::make_shared<int>();
  struct Counted final : Agent {
    std::unique_ptr<Agent> agent;
    std::shared_ptr<int> member;
    void reset() override {}
    Choice<AnyMove> choose(const Turn<AnyGame>& turn) override { return agent->choose(turn); }
  };
  std::int64_t most = 0;
  std::vector<Player> players(10, random);
  for (Player& player : players) {
    player.make_agent = [&] {
      auto made = std::make_unique<Counted>();
      made->agent = random.make_agent();
      made->member = census;
      most = std::max<std::int64_t>(most, census.use_count() - 1);
      return made;
    };
  }
  Batch(*game.rules, players, {.games = 90}).play([](auto /*games*/) {});
  EXPECT_EQ(most, 2);
}

TEST_F(Resources, PlayersWithTheSameWeightsShareThem) {
  const LoadedGame game = load("othello");
  EXPECT_EQ(make_player(registry(), game, "greedy").weights_bytes,
            make_player(registry(), game, "auto").weights_bytes);
}

TEST_F(Resources, AnAgentThatFollowsAGamePlaysAsOneThatIsShownItWhole) {
  const LoadedGame game = load("halma:size=6,pieces=6,limit=40");
  const std::string agent = "alphabeta:depth=1,rivalry=0.5,restless=3,hash=1";
  run_json(fmt::format("selfplay {} --agent {} --games 3 --threads 1 --explore 0.3 --seed 1",
                       game.spec, agent));
  for (const nlohmann::json& played : exported("--with-search")) {
    Line line(*game.rules);
    for (std::size_t ply = 0; const std::string move : played["moves"]) {
      if (played["scores"][ply++].is_number()) {
        EXPECT_EQ(game.rules->move_text(ask(game, agent, line).move), move);
      }
      line.play_text(move);
    }
  }
}

TEST_F(Resources, OpenMpsBindingTakesNoCores) {
  write_bytes("engine.sh", "grep Cpus_allowed_list /proc/self/status >> masks; exec python3 " +
                               source_path("docs/examples/ugi_engine.py").string());
  std::vector<std::string> masks;
  for (const char* setting : {"", "OMP_PROC_BIND=true", "OMP_PLACES=cores"}) {
    std::filesystem::remove("masks");
    ASSERT_EQ(
        Program("selfplay othello --agent \"ugi:cmd=sh engine.sh,depth=1\" --games 1 --seed 1",
                fmt::format("export X=1 {};", setting))
            .wait(),
        0);
    masks.push_back(bytes_of("masks"));
  }
  EXPECT_THAT(masks, testing::Each(masks.front()));
  EXPECT_THAT(column(run_json("runs")["runs"], "threads"), testing::Each(available_cores()));
}

TEST_F(Resources, TheLeastCpuQuotaOfTheControlGroupsCounts) {
  const auto put = [](const std::filesystem::path& path, std::string_view text) {
    std::filesystem::create_directories(path.parent_path());
    write_bytes(path, text);
  };
  put("proc/self/cgroup", "0::/jobs/mine\n");
  put("sys/fs/cgroup/jobs/mine/cpu.max", "max 100000\n");
  EXPECT_EQ(cpu_quota("."), std::nullopt);
  put("sys/fs/cgroup/jobs/cpu.max", "250000 100000\n");
  EXPECT_EQ(cpu_quota("."), 3);
  put("proc/self/cgroup", "5:memory:/a\n4:cpu,cpuacct:/docker/a\n");
  put("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "200000\n");
  put("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(cpu_quota("."), 2);
}

}  // namespace
}  // namespace ludolab::test
