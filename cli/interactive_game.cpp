#include "ludolab/cli/interactive_game.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include <fmt/core.h>

#include "ludolab/cli/table.hpp"
#include "ludolab/core/playout.hpp"
#include "ludolab/core/spec.hpp"
#include "ludolab/core/transcript.hpp"
#include "ludolab/selfplay/streams.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::cli {
namespace {

constexpr std::string_view kPlayHelp =
    "Type a move, or one of these:\n"
    "  moves [START]  list the legal moves, or those that start so\n"
    "  hint           ask for a good move\n"
    "  undo           take back the last move that a person chose\n"
    "  board          draw the board again\n"
    "  peek           draw it with the mover's secrets, once the others look away\n"
    "  save FILE      keep the game there from now on, for 'play --continue FILE'\n"
    "  quit           leave\n";

}  // namespace

InteractiveGame::InteractiveGame(const Registry& registry, const LoadedGame& game, const Line& line,
                                 Setup setup, std::istream& in, std::ostream& out)
    : game_(game),
      line_(line),
      setup_(std::move(setup)),
      in_(in),
      out_(out),
      hint_player_(player_for(registry, setup_.hint_agent)) {
  if (!hint_player_.agent) {
    throw InputError("--hint needs an agent that is not human");
  }
  for (const std::string& spec : setup_.agents) {
    players_.push_back(player_for(registry, spec));
  }
  for (Line replay(*game.rules, line.start()); const AnyMove move : line.moves()) {
    movers_.push_back(replay.to_move());
    replay.play(move);
  }
  save();
}

InteractiveGame::SeatPlayer InteractiveGame::player_for(const Registry& registry,
                                                        const std::string& spec) const {
  if (const Spec parsed = Spec::parse(spec); parsed.name == kHuman) {
    Options options(parsed.name, human_kind().options);
    for (const auto& [name, value] : parsed.settings) {
      options.set(name, value);
    }
    return {options.has("name") ? options.text("name") : ""};
  }
  const Player player = make_player(registry, game_, spec);
  SeatPlayer seat_player{player.name, player.limits, make_ready_agent(player),
                         played_as(registry, player)};
  seat_player.agent->reset();
  return seat_player;
}

std::string InteractiveGame::who(Seat seat) const {
  if (seat == kChance) {
    return "Chance";
  }
  return players_[seat].name.empty() ? fmt::format("Seat {}", seat)
                                     : fmt::format("Seat {} ({})", seat, players_[seat].name);
}

bool InteractiveGame::is_a_humans_choice(const Line& line) const {
  return line.to_move() >= 0 && !players_[line.to_move()].agent && !must_pass(line);
}

// A chance outcome is seeded by the number of earlier ones, so undoing or saving cannot change it.
AnyMove InteractiveGame::sample_chance() const {
  Random chance(
      stream_seed(setup_.seed, Stream::kChanceEvents, std::ranges::count(movers_, kChance)));
  return game_.rules->draw_move(line_.state(), chance);
}

Choice<AnyMove> InteractiveGame::think(SeatPlayer& seat_player) {
  Random random(stream_seed(setup_.seed, Stream::kGame, std::ssize(movers_)));
  try {
    return consult(*seat_player.agent,
                   {line_.state(), line_.start(), line_.moves(), random, seat_player.limits});
  } catch (const Forfeit& fault) {
    if (!game_.rules->has_secrets()) {
      throw;
    }
    throw Forfeit(fault.reason(),
                  fmt::format("the engine gave no move ({}); its dialogue would show its secrets",
                              fault.reason()));
  }
}

void InteractiveGame::make(AnyMove move) {
  const Seat mover = line_.to_move();
  out_ << fmt::format(
              "{} {} {}\n", who(mover), mover == kChance ? "gives" : "plays",
              game_.rules->move_text(game_.rules->view_move(line_.state(), move, viewer_seat())))
       << std::flush;
  movers_.push_back(mover);
  line_.play(move);
}

Seat InteractiveGame::viewer_seat() const {
  const auto is_a_person = [](const SeatPlayer& seat_player) { return !seat_player.agent; };
  return std::ranges::count_if(players_, is_a_person) == 1
             ? static_cast<Seat>(std::ranges::find_if(players_, is_a_person) - players_.begin())
             : kNobody;
}

void InteractiveGame::show_board(Seat viewer) const {
  const Line seen = line_.view(viewer);
  out_ << '\n' << game_.rules->diagram(seen.state());
  const auto last =
      std::find_if(movers_.rbegin(), movers_.rend(), [](Seat mover) { return mover != kChance; });
  const std::vector<std::string> throws =
      move_texts(*game_.rules, std::span(seen.moves()).last(last - movers_.rbegin()));
  if (last != movers_.rend()) {
    out_ << fmt::format("Last move: {}, by seat {}\n",
                        game_.rules->move_text(seen.moves().rbegin()[std::ssize(throws)]), *last);
  }
  if (!throws.empty()) {
    out_ << fmt::format("Chance gave: {}\n", join(throws, ", "));
  }
}

void InteractiveGame::play() {
  const bool has_people = std::ranges::any_of(
      players_, [](const SeatPlayer& seat_player) { return !seat_player.agent; });
  out_ << fmt::format("{}, with seed {}{}\n", game_.spec, setup_.seed,
                      has_people ? ". Type a move, 'moves' to list them, or 'help'." : "");
  for (Seat seat = 0; seat < std::ssize(players_); ++seat) {
    if (players_[seat].agent) {
      out_ << fmt::format("{} is {}\n", who(seat), players_[seat].spec);
    }
  }
  std::optional<Outcome> ruling;
  for (Seat mover = line_.to_move(); mover != kNobody && !ruling; mover = line_.to_move()) {
    if (is_a_humans_choice(line_)) {
      save();
      show_board(viewer_seat());
      if (!read_human_input()) {
        out_ << resume_advice();
        return;
      }
    } else if (mover == kChance) {
      make(sample_chance());
    } else {
      save();
      try {
        make(must_pass(line_) ? line_.legal_moves().front() : think(players_[mover]).move);
      } catch (const Forfeit& fault) {
        if (fault.is_a_fault()) {
          throw;
        }
        ruling = fault.outcome(mover, game_.rules->seats());
      }
    }
  }
  save();
  show_board(viewer_seat());
  out_ << fmt::format("Game over: {}\n", outcome_text(ruling ? *ruling : line_.outcome()));
}

std::string InteractiveGame::resume_advice() const {
  if (setup_.file) {
    return fmt::format("The game is in {}; 'play --continue' continues from there\n",
                       quote(*setup_.file));
  }
  if (game_.rules->has_secrets()) {
    return "The game is not saved, and its moves would show its secrets\n";
  }
  const std::string start = set_up_text(*game_.rules, line_.start());
  return fmt::format("The game is not saved; --seed {}{} --moves \"{}\" comes back to it\n",
                     setup_.seed, start.empty() ? "" : fmt::format(" --position \"{}\"", start),
                     join(move_texts(*game_.rules, line_.moves()), " "));
}

bool InteractiveGame::read_human_input() {
  for (std::string typed;
       out_ << who(line_.to_move()) << "> " << std::flush, std::getline(in_, typed);) {
    std::string_view rest = typed;
    const std::string word = lowercase(take_word(rest));
    if (word == "quit" || word == "exit") {
      return false;
    }
    if (const auto move = game_.rules->parse_move(line_.state(), trim(typed))) {
      make(*move);
      return true;
    }
    if (const auto complaint = line_.ambiguity_of(trim(typed))) {
      out_ << fmt::format("{} {}\n", quote(trim(typed)), *complaint);
    } else if (!word.empty() && run_command(word, rest)) {
      return true;
    }
  }
  out_ << '\n';
  return false;
}

bool InteractiveGame::run_command(std::string_view word, std::string_view rest) {
  std::vector<std::string> legal = move_texts(*game_.rules, line_.legal_moves());
  std::ranges::sort(legal);
  if (word == "undo") {
    return undo();
  }
  if (word == "moves" || word == "legal") {
    std::erase_if(legal, [&](const std::string& move) {
      return !lowercase(move).starts_with(lowercase(rest));
    });
    out_ << wrap(fmt::format("{}: {}", count_of(std::ssize(legal), "legal move"), join(legal, " ")),
                 kTextWidth, "  ")
         << '\n';
  } else if (word == "hint") {
    give_hint();
  } else if (word == "board") {
    show_board(viewer_seat());
  } else if (word == "peek") {
    show_board(line_.to_move());
  } else if (word == "save") {
    save_as(rest);
  } else if (word == "help" || word == "?") {
    out_ << kPlayHelp;
  } else {
    const std::string typed = rest.empty() ? std::string(word) : fmt::format("{} {}", word, rest);
    const std::string example = legal.front();
    legal.insert(legal.end(), {"moves", "hint", "undo", "board", "peek", "save", "help", "quit"});
    const auto meant = nearest_word(typed, legal);
    out_ << fmt::format("{} is not a legal move; {}\n", quote(typed),
                        meant ? fmt::format("did you mean '{}'?", *meant)
                              : fmt::format("try '{}', or 'moves' for them all", example));
  }
  return false;
}

void InteractiveGame::give_hint() {
  const Choice<AnyMove> advice = think(hint_player_);
  out_ << "Hint: " << game_.rules->move_text(advice.move);
  if (advice.score) {
    out_ << fmt::format(
        ", which expects {:.0f}%{}",
        100 * (advice.proven ? *advice.score : std::clamp(*advice.score, 0.01, 0.99)),
        advice.proven ? " (proven)" : "");
  }
  out_ << '\n';
}

bool InteractiveGame::undo() {
  std::optional<std::size_t> last_choice;
  for (Line replay(*game_.rules, line_.start()); const AnyMove move : line_.moves()) {
    last_choice = is_a_humans_choice(replay) ? replay.moves().size() : last_choice;
    replay.play(move);
  }
  if (!last_choice) {
    out_ << "There is no move to take back\n";
    return false;
  }
  out_ << fmt::format("Took back {}\n", game_.rules->move_text(line_.moves()[*last_choice]));
  line_.undo(movers_.size() - *last_choice);
  movers_.resize(*last_choice);
  for (const SeatPlayer& seat_player : players_) {
    if (seat_player.agent) {
      seat_player.agent->reset();
    }
  }
  hint_player_.agent->reset();
  return true;
}

void InteractiveGame::save_as(std::string_view path) {
  if (path.empty() && !setup_.file) {
    out_ << "Name a file, as in: save game.toml\n";
    return;
  }
  if (path.size() > 2 && path.front() == path.back() && path.find_first_of("\"'") == 0) {
    path = path.substr(1, path.size() - 2);
  }
  if (std::error_code ignored;
      !path.empty() && path != setup_.file && std::filesystem::exists(path, ignored)) {
    out_ << fmt::format("Not saved: {} exists; choose another name\n", quote(path));
    return;
  }
  const std::optional<std::string> before = setup_.file;
  setup_.file = path.empty() ? before : std::string(path);
  try {
    save();
    out_ << fmt::format("Saved in {}\n", quote(*setup_.file));
  } catch (const std::runtime_error& error) {
    setup_.file = before;
    out_ << fmt::format("Not saved: {}\n", error.what());
  }
}

void InteractiveGame::save() const {
  if (setup_.file) {
    SavedGame{game_.full_spec, setup_.agents, setup_.seed, set_up_text(*game_.rules, line_.start()),
              move_texts(*game_.rules, line_.moves())}
        .write(*setup_.file);
  }
}

}  // namespace ludolab::cli
