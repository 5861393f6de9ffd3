#include "ludolab/cli/suite_output.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/util/join.hpp"

namespace ludolab::cli {
namespace {

std::string answer_text(const AnyGame& game, const Answer& answer) {
  if (!answer.keys.empty()) {
    // OBF rules out every other move, which is too many to list.
    const bool names_one = answer.non_keys.size() == 1 && !answer.score;
    return join(move_texts(game, answer.keys), " ") +
           (names_one ? ", not " + game.move_text(answer.non_keys.front()) : "");
  }
  if (answer.moves) {
    return fmt::format("win in {}", *answer.moves);
  }
  return answer.non_keys.empty() ? "" : "not " + join(move_texts(game, answer.non_keys), " ");
}

}  // namespace

SuiteOutput::SuiteOutput()
    : table_("><<>><>><", {"line", "answer", "move", "score", "depth", "solved", "after seconds",
                           "after nodes", "id"}) {}

void SuiteOutput::add(const Problem& problem, const Line& line, const SuiteResult& result) {
  const AnyGame& game = line.game();
  const bool counts = is_markable(problem.answer);
  const Choice<AnyMove> choice = result.choice.value_or(Choice<AnyMove>());
  const SolutionTime found = result.solved.value_or(SolutionTime());
  const std::string move = result.choice ? game.move_text(choice.move) : "";
  const std::vector<AnyMove>& wrong = problem.answer.non_keys;
  const bool avoided = result.choice && std::ranges::count(wrong, choice.move) == 0;
  const bool only_avoided = !result.solved && !wrong.empty() && avoided;
  only_avoided_ += only_avoided ? 1 : 0;
  total_ += counts ? 1 : 0;
  solved_ += result.solved ? 1 : 0;
  seconds_ += result.seconds;
  seconds_to_solutions_ += found.seconds;

  const auto if_solved = [&](auto value) { return result.solved ? Json(value) : Json(); };
  problems_.push_back({{"line", problem.line},
                       {"id", or_null(problem.id)},
                       {"position", game.position_text(line.state())},
                       {"best", or_null(move)},
                       {"score", or_null(choice.score)},
                       {"depth", choice.depth},
                       {"nodes", choice.nodes},
                       {"seconds", result.seconds},
                       {"solved", counts ? Json(result.solved.has_value()) : Json()},
                       {"avoided", wrong.empty() ? Json() : Json(avoided)},
                       {"solved_seconds", if_solved(found.seconds)},
                       {"solved_depth", if_solved(found.depth)},
                       {"solved_nodes", if_solved(found.nodes)},
                       {"fault", or_null(result.fault)}});
  const std::string miss = only_avoided ? "no, but avoided" : "no";
  const std::string verdict = result.solved ? "yes" : miss;
  table_.add({std::to_string(problem.line), answer_text(game, problem.answer),
              result.choice ? move : "fault",
              choice.score ? score_text(*choice.score, choice.proven) : "",
              std::to_string(choice.depth), counts ? verdict : "",
              result.solved ? fmt::format("{:.3f}", found.seconds) : "",
              result.solved ? compact(static_cast<double>(found.nodes)) : "", problem.id});
}

std::string SuiteOutput::text() const {
  std::string text =
      fmt::format("{}\n{} of {} solved in {:.2f} s.", table_.text(), solved_, total_, seconds_);
  if (solved_ > 0) {
    text += fmt::format(" The mean time to a solution is {:.3f} s.",
                        seconds_to_solutions_ / static_cast<double>(solved_));
  }
  if (only_avoided_ > 0) {
    text += fmt::format("\nIn {} of the others, it avoided the wrong move but missed the best.",
                        only_avoided_);
  }
  if (const std::int64_t others = std::ssize(problems_) - total_; others > 0) {
    text += fmt::format("\nThe file names no move for {}.", count_of(others, "position"));
  }
  return text + '\n';
}

Json SuiteOutput::json() const {
  return {{"solved", solved_}, {"total", total_}, {"seconds", seconds_}, {"problems", problems_}};
}

}  // namespace ludolab::cli
