#include "ludolab/cli/interactive_game.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "ludolab/core/playout.hpp"
#include "ludolab/core/spec.hpp"
#include "ludolab/core/transcript.hpp"
#include "ludolab/selfplay/streams.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/workflows/command_line.hpp"

namespace ludolab::cli {

InteractiveGame::InteractiveGame(const Registry& registry, const LoadedGame& game, const Line& line,
                                 Setup setup, std::istream& in, std::ostream& out)
    : game_(game),
      line_(line),
      setup_(std::move(setup)),
      in_(in),
      out_(out),
      hint_player_(player_for(registry, setup_.hint_agent)),
      players_(seat_players(registry)),
      screen_(game, names_of(players_), out) {
  if (!hint_player_.agent) {
    throw InputError("--hint needs an agent that is not human");
  }
  for (Line replay(*game.rules, line.start()); const AnyMove move : line.moves()) {
    movers_.push_back(replay.to_move());
    replay.play(move);
  }
  if (setup_.resigned) {
    resign();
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

std::vector<InteractiveGame::SeatPlayer> InteractiveGame::seat_players(
    const Registry& registry) const {
  std::vector<SeatPlayer> players;
  players.reserve(setup_.agents.size());
  for (const std::string& spec : setup_.agents) {
    players.push_back(player_for(registry, spec));
  }
  return players;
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
  screen_.announce(line_, move, viewer_seat());
  movers_.push_back(line_.to_move());
  line_.play(move);
}

void InteractiveGame::make_agents_move() {
  const Seat mover = line_.to_move();
  try {
    make(must_pass(line_) ? line_.legal_moves().front() : think(players_[mover]).move);
  } catch (const Forfeit& fault) {
    if (fault.is_a_fault()) {
      throw;
    }
    ruling_ = fault.outcome(mover, game_.rules->seats());
  }
}

void InteractiveGame::resign() {
  ruling_ = Outcome::loss(line_.to_move(), game_.rules->seats(), kResignationReason);
}

std::optional<Seat> InteractiveGame::resigned() const {
  return ruling_ && ruling_->reason == kResignationReason ? std::optional(line_.to_move())
                                                          : std::nullopt;
}

Seat InteractiveGame::viewer_seat() const {
  const auto is_a_person = [](const SeatPlayer& seat_player) { return !seat_player.agent; };
  return std::ranges::count_if(players_, is_a_person) == 1
             ? static_cast<Seat>(std::ranges::find_if(players_, is_a_person) - players_.begin())
             : kNobody;
}

void InteractiveGame::show_board(Seat viewer) { screen_.show_board(line_, movers_, viewer); }

void InteractiveGame::play() {
  const bool has_people = std::ranges::any_of(
      players_, [](const SeatPlayer& seat_player) { return !seat_player.agent; });
  out_ << fmt::format(
      "{}, with seed {}{}\n", game_.spec, setup_.seed,
      has_people && !ruling_ ? ". Type a move, 'moves' to list them, or 'help'." : "");
  for (Seat seat = 0; seat < std::ssize(players_); ++seat) {
    if (players_[seat].agent) {
      out_ << fmt::format("{} is {}\n", screen_.who(seat), players_[seat].spec);
    }
  }
  while (line_.to_move() != kNobody && !ruling_) {
    if (line_.to_move() == kChance) {
      make(sample_chance());
      continue;
    }
    save();
    if (!is_a_humans_choice(line_)) {
      make_agents_move();
    } else if (!take_humans_turn()) {
      out_ << resume_advice();
      return;
    }
  }
  save();
  show_board(viewer_seat());
  if (const std::optional<Seat> seat = resigned()) {
    out_ << fmt::format("{} resigns\n", screen_.who(*seat));
  }
  out_ << fmt::format("Game over: {}\n", outcome_text(ruling_ ? *ruling_ : line_.outcome()));
}

std::string InteractiveGame::resume_advice() const {
  if (setup_.file) {
    return fmt::format("The game is saved. To go on with it: {}\n",
                       command_line_of({"play", "--continue", *setup_.file}));
  }
  if (game_.rules->has_secrets()) {
    return "The game is not saved, and its moves would show its secrets\n";
  }
  const std::string start = set_up_text(*game_.rules, line_.start());
  const std::string moves = join(move_texts(*game_.rules, line_.moves()), " ");
  return fmt::format("The game is not saved; --seed {}{}{} comes back to it\n", setup_.seed,
                     start.empty() ? "" : fmt::format(" --position \"{}\"", start),
                     moves.empty() ? "" : fmt::format(" --moves \"{}\"", moves));
}

void InteractiveGame::save() const {
  if (setup_.file) {
    SavedGame{game_.full_spec,
              setup_.agents,
              setup_.seed,
              set_up_text(*game_.rules, line_.start()),
              move_texts(*game_.rules, line_.moves()),
              resigned()}
        .write(*setup_.file);
  }
}

}  // namespace ludolab::cli
