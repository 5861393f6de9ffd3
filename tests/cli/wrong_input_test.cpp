#include <filesystem>

#include <gmock/gmock.h>

#include "support/command_line.hpp"
#include "support/files.hpp"

namespace ludolab::test {
namespace {

TEST(WrongInput, GetsStatusTwoAndAMessageThatNamesIt) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "a command is missing"},
      {"tornament", "did you mean 'tournament'"},
      {"show", "GAME"},
      {"show otello", "did you mean 'othello'"},
      {"show othello extra", "'extra'"},
      {"show othello --move f5", "did you mean '--moves'"},
      {"show othello:size=6", "no option 'size'"},
      {"show tab:columns=30", "'30'"},
      {"show tab:colums=9", "did you mean 'columns'"},
      {"show tab:pool", "'pool' is not of the form"},
      {"show tab:rows=3,rows=4", "given twice"},
      {"show halma:players=3", "'3'"},
      {"show othello --moves \"f5 f5\"", "move 2, 'f5'"},
      {"show tab --moves 5", "'5'"},
      {"show othello --moves \"e6 f4 e3 f6 g5 d6 e7 f5 c5 pass\"", "after the end"},
      {"show othello --position \"--- X\"", "'--- X'"},
      {"perft othello deep", "'deep'"},
      {"perft othello -1", "'-1'"},
      {"bench --seconds -1", "'-1'"},
      {"eval othello --weights none.toml", "'none.toml'"},
      {"analyse tab", "chance is to move"},
      {"analyse othello --agent alfabeta", "did you mean 'alphabeta'"},
      {"analyse othello --agent mcts:time=5", "unit"},
      {"tournament othello --agent random", "2 to 100 agents"},
      {"tournament tab --agent alphabeta random", "does not suit tab"},
      {"tournament othello --agent random random --games 0", "'0'"},
      {"tournament othello --agent random random --threads 0", "'0'"},
      {"tournament othello --agent random random --tc 10+", "not a time control"},
      {"tournament othello --agent random random --sprt 5,0", "not SPRT bounds"},
      {"tournament othello --agent random random greedy --sprt 0,5", "two agents"},
      {"tournament othello --agent random random --alpha 0.1", "need --sprt"},
      {"tournament othello --agent random greedy --anchor gredy", "did you mean 'greedy'"},
      {"tournament othello --agent mcts greedy --sweep playout=1,2", "did you mean 'playouts'"},
      {"tournament othello --agent random random --book none.txt", "'none.txt'"},
      {"tournament othello --agent random random --log ludolab.db", "overwrite the log"},
      {"tournament othello --agent uci:cmd=sh random", "gtp, nboard, ugi"},
      {"tournament othello --agent ugi random", "needs the engine's command"},
      {"tournament othello --agent ugi:cmd=./none random", "no program './none'"},
      {"tournament othello --agent ugi:cmd=false random", "exited with status 1"},
      {"stats sprt --counts 1,2 --bounds 0,5", "it takes 3"},
      {"stats sprt --counts 1,-2,3 --bounds 0,5", "'-2'"},
      {"stats ratings table.csv --game othello", "give one of them"},
      {"stats rating", "did you mean 'stats ratings'"},
      {"engine tab --protocol gtp", "does not suit tab"},
      {"solve tab", "has chance"},
      {"solve halma:players=4", "has 4 seats"},
      {"solve xiangqi --goal corner", "no goal 'corner'"},
      {"solve othello --goal score --within 3", "takes no --within"},
      {"solve othello --goal win --within 501", "'501'"},
      {"solve othello --file none.obf", "'none.obf'"},
      {"analyse othello --agent random --threads 2", "no option 'threads'"},
      {"resume", "there is no log"},
      {"selfplay othello --seed -3", "'-3'"},
      {"selfplay othello --opening-plies 200", "too long"},
      {"selfplay othello --db no/such/folder.db", "'no/such/folder.db'"},
      {"tune othello", "--out"},
      {"tune othello --out no/such/w.toml", "'no/such/w.toml'"},
      {"tune othello --out w.toml --freeze corner", "did you mean 'corners'"},
      {"show none.toml", "'none.toml'"},
      {"mechanisms --with fre-jump", "did you mean 'free-jump'"},
      {"mechanisms --out new", "needs --unused"},
      {"study tab --vary columns", "not of the form"},
      {"study tab --vary colums=7,9", "did you mean 'columns'"},
      {"study halma --vary size=8,5", "with size=5: "},
      {"study tab --vary rows=3 rows=4", "twice"},
      {"study tab --vary rows=3,3", "twice"},
      {"play tab --save no/such/game.toml", "'no/such/game.toml'"},
      {"import tab none.pgn", "'none.pgn'"},
      {"study tab --agent human", "only in 'ludolab play'"},
      {"report --out r.html", "there is no log"},
      {"play", "GAME or --continue"},
      {"play othello --agent human human human", "2 seats"},
      {"play --continue none.toml", "'none.toml'"},
      {"runs", "there is no log 'ludolab.db'"},
      {"export --format xml", "'xml'"},
      // An option that would have no effect is refused.
      {"analyse othello --agent mcts:weights=untuned", "ignore the option weights"},
      {"analyse super-halma --threads 2", "ignore the option threads"},
      {"analyse halma --agent alphabeta:model=maxn,lmr=1", "ignore the option lmr"},
      {"analyse othello --agent alphabeta:null_move=2", "ignore the option null_move"},
      {"analyse othello --agent alphabeta:checks=true", "ignore the option checks"},
      {"analyse othello --agent expectimax:prune=star2", "ignore the option prune"},
      {"selfplay high-voltage --agent mcts:batch=4", "ignore the option batch"},
      {"analyse othello --agent random --lines 2", "takes no --lines"},
      {"selfplay othello --agent random --log talk.txt", "--log is for other engines"},
      {"selfplay othello --agent random --margin 1s", "--margin is for"},
      {"selfplay othello --agent greedy:tc=1 --tc 2", "--tc is for"},
      {"selfplay othello --agent random --adjudicate-win 0.9", "need scores"},
      {"selfplay othello --adjudicate-moves 2", "--adjudicate-moves needs"},
      {"selfplay othello --adjudicate-win 0.9 --adjudicate-after 2", "--adjudicate-after needs"},
      {"study tab --rival greedy --rival-games 0", "--rival would play no game"},
      {"tune tab --out w.toml --margins", "--margins needs"},
      {"tune entropy --out w.toml --exact", "--exact needs"},
      {"tune tab --out w.toml --plain --steps 5", "--steps is not for"},
      {"train tab --out w.toml --plain --ridge 5", "--ridge is for tables"},
      {"tune tab --out w.toml --method calibrate --plain", "--plain is not for"},
      {"tune super-halma --method spsa --param lmr=0,0,1,1 --agent alphabeta",
       "ignore the option lmr"},
  };
  const ScratchFolder folder;
  for (const auto& [command, words] : cases) {
    const Reply reply = run(command);
    EXPECT_EQ(reply.status, 2) << command;
    EXPECT_EQ(reply.out, "") << command;
    EXPECT_THAT(reply.err, testing::HasSubstr(words)) << command;
  }
  EXPECT_TRUE(std::filesystem::is_empty("."));
}

}  // namespace
}  // namespace ludolab::test
