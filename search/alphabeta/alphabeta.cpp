#include "ludolab/search/alphabeta/alphabeta.hpp"

#include <atomic>
#include <chrono>
#include <utility>

#include "ludolab/search/alphabeta/determinized_tree.hpp"
#include "ludolab/search/alphabeta/minimax_settings.hpp"
#include "ludolab/search/alphabeta/root_splitting_tree.hpp"
#include "ludolab/search/threads.hpp"
#include "ludolab/search/time_manager.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

bool is_maxn(std::string_view model) { return model == "maxn" || model == "race"; }

ChancePruning chance_pruning_from(const Options& options) {
  if (!options.has("prune") || options.text("prune") == "none") {
    return ChancePruning::kNone;
  }
  return options.text("prune") == "star1" ? ChancePruning::kStar1 : ChancePruning::kStar2;
}

/// Whether the order of the moves matters only for speed, and no history decides it.
bool has_free_order(const Options& options) {
  const Selectivity selectivity = Selectivity::from(options);
  return !options.flag("history") && width_from(options, "width") == SIZE_MAX &&
         selectivity.leaf_width == SIZE_MAX && !selectivity.selects_moves();
}

std::vector<UnusedOption> unused_minimax_options(const Options& options, const AnyGame& game) {
  const bool probes_chance = chance_pruning_from(options) == ChancePruning::kStar2;
  std::vector<UnusedOption> unused;
  if (const std::string& model = options.text("model"); is_maxn(model)) {
    const std::string reason = "only model=paranoid and model=brs use it, not model=" + model;
    for (const char* name :
         {"rivalry", "eval_cache", "history", "continuation", "fastest_first", "aspiration"}) {
      unused.push_back({name, reason});
    }
    for (const Option& option : Selectivity::options()) {
      unused.push_back({option.name(), reason});
    }
    if (probes_chance) {
      unused.push_back({"prune", reason});
    }
  }
  const auto is_off = [&](std::string_view name) {
    const std::string& value = options.text(name);
    return value == "false" || parse_real(value) == 0.0;
  };
  for (const auto& [name, needed] : {std::pair{"continuation", "history"},
                                     {"lmr_base", "lmr"},
                                     {"lmr_cut", "lmr"},
                                     {"lmr_root", "lmr"},
                                     {"lmr_history", "lmr"},
                                     {"lmr_history", "history"},
                                     {"futility_depth", "futility"},
                                     {"singular", "hash"},
                                     {"mpc_growth", "mpc"},
                                     {"mpc_static", "mpc"},
                                     {"solve_early", "solve"}}) {
    if (is_off(needed)) {
      unused.push_back({name, std::string("it needs ") + needed});
    }
  }
  if (!has_free_order(options)) {
    unused.push_back(
        {"fastest_first", "it suits no search with history, a width or selected moves"});
  }
  if (!game.skips_turns()) {
    unused.push_back({"null_move", "the game has no null move"});
  }
  if (!game.has_captures()) {
    unused.push_back({"checks", "the game has no checks"});
  }
  if (!game.has_secrets()) {
    unused.push_back({"samples", "the game has no secrets"});
  }
  if (!game.has_static_exchange()) {
    unused.push_back({"exchange", "the game has no static exchange evaluation"});
  }
  if (!game.has_chance() && probes_chance) {
    unused.push_back({"prune", "the game has no chance"});
  }
  return unused;
}

}  // namespace

SearchInfo AlphaBeta::info() {
  SearchInfo info{
      .name = "alphabeta",
      .summary = "principal variation search with iterative deepening",
      .options = {depth_option(), nodes_option(), time_option(),
                  Option::integer("hash", {0, 65536}, 16, "megabytes of transposition table"),
                  threads_option(),
                  Option::choice("model", {"paranoid", "brs", "maxn", "race"}, "paranoid",
                                 "what the other seats are expected to do"),
                  width_option("width", "moves to search at each inner node"),
                  Option::real("rivalry", {0, 1}, 1,
                               "weight of the other seats' progress in the evaluation"),
                  Option::integer("samples", {1, 1000}, 1,
                                  "with secrets, the most determinizations to average over"),
                  Option::flag("quiescence", true, "quiescence search beyond the depth limit"),
                  Option::real("restless", {0, 10}, 0,
                               "penalty in log-odds for repeating a layout of its own pieces"),
                  Option::flag("pace", true, "on a clock, think longer if the best move changes"),
                  Option::flag("eval_cache", false, "keep recent static evaluations"),
                  Option::flag("history", false, "order quiet moves by the history heuristic"),
                  Option::flag("continuation", false, "with history, also by the last two moves"),
                  Option::flag("fastest_first", false,
                               "near the horizon, try moves with few replies first"),
                  Option::real("aspiration", {0, 100}, 0,
                               "half-width of the aspiration window, in log-odds; 0 is off")},
      .handles_chance = false,
      .unused_options = unused_minimax_options};
  for (const Option& option : Selectivity::options()) {
    info.options.push_back(option);
  }
  return info;
}

SearchInfo Expectimax::info() {
  SearchInfo info = AlphaBeta::info();
  info.name = "expectimax";
  info.summary = "alphabeta that averages over chance";
  info.handles_chance = true;
  info.options.push_back(
      Option::choice("prune", {"none", "star1", "star2"}, "star1", "how chance nodes are pruned"));
  return info;
}

AlphaBeta::AlphaBeta(const SearchSetup& setup, const Options& options)
    : manages_time_(options.flag("pace")), keeps_table_(options.real("rivalry") == 1) {
  const std::string& model = options.text("model");
  if (setup.game.has_chance() && model != "paranoid" && model != "maxn") {
    throw InputError("model=" + model + " does not suit a game with chance; paranoid and maxn do");
  }
  RootSettings root{.width = width_from(options, "width"),
                    .repetition_penalty = options.real("restless")};
  const std::int64_t threads = options.integer("threads");
  const auto with_samples = [&](std::unique_ptr<SearchTree> tree) -> std::unique_ptr<SearchTree> {
    if (const auto samples = options.integer("samples"); samples > 1 && setup.game.has_secrets()) {
      return std::make_unique<DeterminizedTree>(setup.game, std::move(tree), samples);
    }
    return tree;
  };
  const auto add_thread = [&](AnyEvaluator& evaluator, std::unique_ptr<SearchTree> tree) {
    threads_.push_back(
        std::make_unique<IterativeDeepening>(setup.game, evaluator, root, std::move(tree)));
  };
  if (is_maxn(model)) {
    std::vector<std::unique_ptr<SearchTree>> trees;
    while (std::ssize(trees) < threads) {
      AnyEvaluator& evaluator = *evaluators_.emplace_back(setup.evaluator.clone());
      trees.push_back(
          with_samples(setup.kernels.maxn(setup.game, evaluator, {root.width, model == "race"})));
    }
    add_thread(setup.evaluator, threads == 1
                                    ? std::move(trees.front())
                                    : std::make_unique<RootSplittingTree>(std::move(trees)));
    return;
  }
  root.aspiration = options.real("aspiration");
  table_ = std::make_unique<TranspositionTable>(options.integer("hash"));
  busy_moves_ = threads > 1 ? std::make_unique<BusyMoves>() : nullptr;
  root.busy_moves = busy_moves_.get();
  if (options.flag("history")) {
    history_ = std::make_unique<HistoryTables>(options.flag("continuation"));
  }
  MinimaxSettings settings{
      .width = root.width,
      .pruning = chance_pruning_from(options),
      .quiescence = options.flag("quiescence"),
      .best_reply = model == "brs",
      .rivalry = options.real("rivalry"),
      .eval_cache = options.flag("eval_cache"),
      .fastest_first = options.flag("fastest_first") && has_free_order(options),
      .selectivity = Selectivity::from(options),
      .table = table_.get(),
      .history = history_.get(),
      .busy_moves = busy_moves_.get()};
  if (settings.selectivity.solve > 0 && setup.kernels.endgame_solver == nullptr) {
    throw InputError("the option solve needs an endgame solver, which this game lacks");
  }
  while (std::ssize(threads_) < threads) {
    AnyEvaluator& evaluator = *evaluators_.emplace_back(setup.evaluator.clone());
    if (settings.selectivity.solve > 0) {
      settings.solver = solvers_.emplace_back(setup.kernels.endgame_solver(evaluator)).get();
    }
    add_thread(evaluator, with_samples(setup.kernels.minimax(setup.game, evaluator, settings)));
  }
}

void AlphaBeta::reset() {
  for (const auto& thread : threads_) {
    thread->begin_game();
  }
  if (history_) {
    history_->clear();
  }
  if (table_) {
    table_->clear();
  }
}

void AlphaBeta::reserve_memory() {
  if (table_) {
    table_->reserve_memory();
  }
}

Choice<AnyMove> AlphaBeta::choose(const Turn<AnyGame>& turn) {
  return manages_time_ && !turn.limits.clocks.empty() ? search_with_time_manager(turn)
                                                      : search(turn);
}

Choice<AnyMove> AlphaBeta::search(const Turn<AnyGame>& turn) {
  if (table_) {
    if (!keeps_table_) {
      table_->clear();
    }
    table_->begin_search();
  }
  return threads_.size() == 1 ? threads_.front()->choose(turn) : search_on_threads(turn);
}

Choice<AnyMove> AlphaBeta::search_on_threads(const Turn<AnyGame>& turn) {
  Choice<AnyMove> choice;
  std::atomic<std::uint64_t> helper_nodes = 0;
  const auto lead = [&](Turn<AnyGame> own) {
    if (turn.progress) {
      own.progress = [&](Choice<AnyMove> so_far) {
        so_far.nodes += helper_nodes;
        turn.progress(so_far);
      };
    }
    choice = threads_.front()->choose(own);
  };
  const auto help = [&](IterativeDeepening& search, Turn<AnyGame> own) {
    std::uint64_t counted = 0;
    own.progress = [&](const Choice<AnyMove>& so_far) {
      helper_nodes += so_far.nodes - std::exchange(counted, so_far.nodes);
    };
    own.progress(search.choose(own));
  };
  split_turn(turn, static_cast<int>(threads_.size()),
             [&](int thread, int /*threads*/, const Turn<AnyGame>& own) {
               thread == 0 ? lead(own) : help(*threads_[thread], own);
               return thread == 0;
             });
  choice.nodes += helper_nodes;
  return choice;
}

/// Once the solver has proven the result, the mover's remaining moves take next to no time. Those
/// before count for a third more, which saves time for that proof.
int AlphaBeta::moves_that_need_time(const AnyState& state) const {
  constexpr int kMovesOfAQuickProof = 18;
  if (solvers_.empty()) {
    return Clock::kExpectedMovesLeft;
  }
  return std::max((solvers_.front()->moves_left(state) - kMovesOfAQuickProof) * 2 / 3, 1);
}

Choice<AnyMove> AlphaBeta::search_with_time_manager(const Turn<AnyGame>& turn) {
  const auto began = std::chrono::steady_clock::now();
  TimeManager manager(turn.limits, moves_that_need_time(turn.state));
  std::stop_source stop;
  const std::stop_callback forward(turn.stop, [&] { stop.request_stop(); });
  Turn<AnyGame> managed = turn;
  managed.limits = manager.limits();
  managed.stop = stop.get_token();
  managed.progress = [&](const Choice<AnyMove>& so_far) {
    if (turn.progress) {
      turn.progress(so_far);
    }
    if (manager.should_stop(so_far.move, so_far.score.value_or(0),
                            std::chrono::steady_clock::now() - began)) {
      stop.request_stop();
    }
  };
  return search(managed);
}

}  // namespace ludolab
