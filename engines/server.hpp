#pragma once

#include <functional>
#include <iosfwd>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/line.hpp"
#include "ludolab/core/spec.hpp"
#include "ludolab/engines/conventions.hpp"
#include "ludolab/engines/job_queue.hpp"
#include "ludolab/eval/any_features.hpp"
#include "ludolab/search/solve/solution.hpp"
#include "ludolab/selfplay/agent.hpp"

namespace ludolab::engines {

/// Describes the agent that ludolab offers to another program as an engine.
struct ServerConfig {
  GameBinding game;
  std::string name;
  std::string version;
  std::uint64_t seed = 0;
  std::vector<Option> options;  ///< that the other side may set
  /// Makes the player with the options that have been set. Throws an InputError.
  std::function<Player(const std::vector<Spec::Setting>&)> make_player;
  std::shared_ptr<const AnyFeatures> features;
  /// Finds the exact final score. Empty for a game without such a solver.
  std::function<Solution(const Line&, const SolveSettings&)> solve;
};

/// What a search has found so far.
struct SearchReport : Choice<AnyMove> {
  Seconds time{};
  std::vector<int> exact_scores;  ///< of the lines, where a request has found them
};

struct SearchRequest {
  Limits limits;          ///< these hold as well as the agent's own
  bool infinite = false;  ///< no limit holds, and the answer waits for a stop
  int lines = 1;
  std::vector<AnyMove> banned;  ///< moves that it may not play, unless no other is legal

  std::function<void(const SearchReport&)> report;  ///< on progress, and at the end
  std::function<void(const SearchReport&)> answer;  ///< may be empty
  /// May be empty. It can refine the search's final result before that is reported.
  std::function<void(SearchReport&, const std::stop_token&)> complete;
};

/// The engine's side of every protocol: the streams, the agent, and the thread on which it searches
/// while commands are read.
class Server {
 public:
  Server(ServerConfig config, std::istream& in, std::ostream& out);

  [[nodiscard]] const ServerConfig& config() const { return config_; }
  [[nodiscard]] const AnyGame& game() const { return *config_.game.rules; }

  [[nodiscard]] const Player& player() const { return player_; }

  /// Passes each line to `handle` until that returns false or the input ends. The message of an
  /// InputError from it goes to `on_error`.
  void run(const std::function<bool(std::string_view)>& handle,
           const std::function<void(std::string_view line, std::string_view error)>& on_error);

  /// Writes a line. It is thread-safe.
  void send(std::string_view line);
  /// Writes a line once the running search has answered.
  void send_when_idle(std::string_view line);

  // These take effect after the searches that were started before them, and don't wait for those.

  void set_option(std::string_view name, std::string_view value);
  void new_game();
  /// A seat must be to move. The request's functions run on another thread.
  void start_search(const Line& line, SearchRequest request);
  /// Runs other long work as if it were a search.
  void start_job(const std::function<void(const std::stop_token&)>& work) {
    jobs_.push([work](const JobQueue::Job& job) { work(job.stop.get_token()); });
  }

  /// Has the search answer now.
  void stop() { jobs_.stop(); }
  /// Ends the search without an answer.
  void cancel() { jobs_.cancel(); }
  /// Waits for the answer, or stops a search that would never give one.
  void finish() { jobs_.finish(); }

 private:
  void run_after_searches(const std::function<void()>& change);
  [[nodiscard]] Limits limits_for(const SearchRequest& request) const;
  void search(const Line& line, const SearchRequest& request, const JobQueue::Job& job);

  ServerConfig config_;
  std::istream& in_;
  std::ostream& out_;
  std::mutex output_mutex_;
  Spec settings_;
  Player player_;
  std::stop_source last_search_;

  // Only jobs use these two.
  std::shared_ptr<Agent> agent_;
  Random random_;
  JobQueue jobs_;
};

}  // namespace ludolab::engines
