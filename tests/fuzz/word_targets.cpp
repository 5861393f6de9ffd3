#include <fmt/format.h>

#include "ludolab/catalog/players.hpp"
#include "ludolab/core/spec.hpp"
#include "ludolab/engines/launch.hpp"
#include "ludolab/records/given_line.hpp"
#include "ludolab/search/clock.hpp"
#include "ludolab/stats/spsa.hpp"
#include "ludolab/util/error.hpp"

#include "fuzz/target.hpp"

namespace ludolab::fuzz {
namespace {

void read_position(std::string_view input) {
  const LoadedGame& game = take_game(input);
  exercise(game, game.rules->parse_position(input));
}

void read_moves(std::string_view input) {
  const LoadedGame& game = take_game(input);
  const records::GameBinding binding = offered().record_binding(game);
  // A tab stands between --position and --moves.
  const std::size_t tab = input.find('\t');
  const auto position = tab == std::string_view::npos
                            ? std::nullopt
                            : std::optional<std::string>(input.substr(0, tab));
  exercise(game,
           records::read_given_line(binding, position, input.substr(tab + 1), false).line.state());
}

void read_game_spec(std::string_view input) {
  refuse_paths(input);
  const LoadedGame game = offered().load_game(input);
  require(offered().load_game(game.full_spec).spec == game.spec, "a game's spec reads back");
  exercise(game, game.rules->start());
}

void read_agent_spec(std::string_view input) {
  const LoadedGame& game = take_game(input);
  const Spec spec = Spec::parse(input);
  require(Spec::parse(spec.text()).text() == spec.text(), "a spec reads back");
  if (offered().find_protocol(spec.name) != nullptr) {
    throw InputError("it would start a program");
  }
  for (const auto& [name, value] : spec.settings) {
    if (name != "tc") {
      refuse_paths(value);
    }
  }
  const std::string full = make_player(offered(), game, input).spec;
  require(make_player(offered(), game, full).spec == full, "an agent's spec reads back");
}

void read_setting(std::string_view input) {
  const std::string_view kind = take_line(input);
  if (kind == "clock") {
    TimeControl::parse(input);
  } else if (kind == "spsa") {
    SpsaParameter::parse(input);
  } else {
    refuse_paths(input);
    require(!engines::Launch::find(input, "", ".").words.empty(), "a command has a name");
  }
}

/// Makes a seed for each game by describing a few random moves.
template <class Describe>
std::vector<std::string> openings_as(Describe describe) {
  std::vector<std::string> seeds;
  Random random(1);
  for (const std::string& spec : game_specs()) {
    std::string_view input = spec;
    Line line(*take_game(input).rules);
    while (line.moves().size() < 12) {
      line.play(line.game().draw_move(line.state(), random));
    }
    seeds.push_back(spec + '\n' + describe(line));
  }
  return seeds;
}

}  // namespace

std::vector<Target> word_targets() {
  return {{"position", read_position,
           openings_as([](const Line& line) { return line.game().position_text(line.state()); })},
          {"moves", read_moves, openings_as([](const Line& line) {
             return fmt::to_string(fmt::join(move_texts(line.game(), line.moves()), " "));
           })},
          {"position-and-moves",
           read_moves,
           {"othello\n8/8/8/3ppp2/3Pp3/8/8/8 w - - 0 1\t1... d6 {good} 2. c3d3!",
            "xiangqi\nfen 3k5/9/9/9/9/9/9/9/9/R3K4 w - - hmvc 3; id \"a;b\";\ta1a2d10d9",
            "xiangqi\nposition startpos moves 炮二平五马8进7"}},
          {"game-spec",
           read_game_spec,
           {"halma:size=8,pieces=10,jump=free", "tab:columns=7", "chinese-checkers:players=6",
            "salta:limit=60,handicap=-2", "entropy:size=5", "xiangqi",
            "carcassonne-finale:map=2,meeples=3", "high-voltage:players=3,size=5"}},
          {"agent-spec",
           read_agent_spec,
           {"salta\nalphabeta:depth=2,hash=1,name=a\\,b,weights=untuned", "tab\ngreedy:tc=40/1+0.1",
            "halma\nmcts:time=1.5ms,c=0.7"}},
          {"settings",
           read_setting,
           {"clock\n40/60+0.5", "spsa\nc=0.7,0.1,2,0.1", "command\nsh 'a b' \"c\""}}};
}

}  // namespace ludolab::fuzz
