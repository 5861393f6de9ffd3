#include <fstream>
#include <sstream>

#include <fmt/core.h>

#include "ludolab/catalog/players.hpp"
#include "ludolab/engines/server.hpp"
#include "ludolab/selfplay/referee.hpp"
#include "ludolab/util/error.hpp"

#include "fuzz/target.hpp"

namespace ludolab::fuzz {
namespace {

const engines::RegisteredProtocol& take_protocol(std::string_view& input) {
  const engines::RegisteredProtocol* const protocol = offered().find_protocol(take_line(input));
  if (protocol == nullptr) {
    throw InputError("the second line is not a protocol");
  }

  return *protocol;
}

/// Feeds the input to ludolab as the commands of a GUI.
void read_commands(std::string_view input) {
  const LoadedGame& game = take_game(input);
  const engines::RegisteredProtocol& protocol = take_protocol(input);
  std::istringstream in{std::string(input)};
  std::ostringstream out;
  const auto make = [&](const auto& /*settings*/) {
    return make_player(offered(), game, "random");
  };
  engines::Server server(
      {offered().engine_binding(game, protocol), "ludolab", "1", 1, {}, make, game.features}, in,
      out);
  protocol.serve(server);
}

/// Plays against an engine that prints the whole input at once and then closes its output.
void read_replies(std::string_view input) {
  const LoadedGame& game = take_game(input);
  const engines::RegisteredProtocol& protocol = take_protocol(input);
  const std::string spec = fmt::format("{}:cmd=sh -c 'cat {}; exec cat >/dev/null',depth=1",
                                       protocol.name, as_file(input).string());
  const std::vector<Player> players = {make_player(offered(), game, spec, {.lenient = true}),
                                       make_player(offered(), game, "random")};
  const BatchSettings settings{.max_plies = 6};
  require(Referee(*game.rules, players, settings).play({.players = {0, 1}}, {}, {}).has_value(),
          "a game ends");
}

}  // namespace

std::vector<Target> protocol_targets() {
  const std::string fen = "3k5/9/9/9/9/R8/9/R8/9/4K4 w - - 0 1";
  const std::string board = std::string(27, '-') + "O*------*O" + std::string(27, '-');
  return {
      {"engine-commands",
       read_commands,
       {("xiangqi\nuci\nuci\nsetoption name MultiPV value 2\nucinewgame\nisready\nposition "
         "startpos "
         "moves h2e2\ngo wtime 100 btime 100 winc 1 movestogo 3\ngo infinite\nstop\nquit\n"),
        "xiangqi\nucci\nucci\nposition fen " + fen + "\nbanmoves a4a5\ngo time 100 increment 1\n",
        "tab\nugi\nugi\nposition startpos\nquery p1turn\nquery result\ngo movetime 1 nodes 5\n",
        "xiangqi\nxboard\nxboard\nprotover 2\nnew\nlevel 40 0:30 1\nst 1\nsd 2\ntime 100\notim "
        "100\n"
        "post\nusermove h2e2\nforce\nundo\nsetboard " +
            fen + "\ngo\nping 1\nanalyze\nexit\n",
        ("othello\ngtp\n1 boardsize 8\nclear_board\ntime_settings 10 1 1\ntime_left b 5 0\nplay b "
         "f5\n"
         "genmove w\nundo\nshowboard\nfinal_score\nknown_command name\n"),
        "othello\nnboard\nnboard 2\nset depth 2\nset game (;GM[Othello]TI[1:00/1]BO[8 " + board +
            " *]B[F5//1];)\nmove D6/1/2\nhint 2\ngo\nping 1\n"}},
      {"engine-replies",
       read_replies,
       {("xiangqi\nuci\nid name A\noption name Hash type spin default 1 min 1 max "
         "9\nuciok\nreadyok\n"
         "readyok\nreadyok\ninfo depth 1 score cp 5 nodes 9 pv h2e2\ninfo score mate 2\nbestmove "
         "h2e2\n"),
        "othello\nugi\nid name A\nugiok\nreadyok\nreadyok\nreadyok\nbestmove f5\n",
        ("xiangqi\nxboard\nfeature myname=\"A\" variants=\"xiangqi\" setboard=1 usermove=1 "
         "option=\"B -spin 1 0 9\" done=1\n1 5 0 9 h2e2\nmove h2e2\n1-0 {mate}\n"),
        "othello\ngtp\n= A\n\n= 1\n\n=\n\n=\n\n=\n\n= f5\n\n= f5\n\n? no\n\n",
        "othello\nnboard\nset myname A\npong 1\npong 2\nnodestats 9 0.1\n=== F5/1.5/0.1\n"}}};
}

}  // namespace ludolab::fuzz
