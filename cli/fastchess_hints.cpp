#include "ludolab/cli/fastchess_hints.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <vector>

#include <fmt/core.h>

#include "ludolab/catalog/players.hpp"
#include "ludolab/cli/table.hpp"
#include "ludolab/core/spec.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/workflows/command_line.hpp"

namespace ludolab::cli {
namespace {

constexpr std::string_view kSharedKeys = "cmd= name= dir= tc= depth= nodes=";
constexpr std::string_view kEngineOptionKey = "option.NAME=";

constexpr std::array kHints = {
    Hint{"-engine",
         "--agent uci:cmd=./new,name=new: one word, with the protocol first and commas between the "
         "keys"},
    Hint{"-each",
         "--tc 10+0.1 and --margin 100ms hold for all agents; repeat other keys in each --agent"},
    Hint{"-rounds -games",
         "--games N, the total of all pairings; 100 rounds of two games between two engines are "
         "--games 200"},
    Hint{"-repeat", "always on: each opening is played from both sides"},
    Hint{"-concurrency -force-concurrency", "--threads N; the default is all cores"},
    Hint{"-sprt",
         "--sprt 0,5 --alpha 0.05 --beta 0.05, in normalized Elo; for cutechess's bounds add "
         "--model logistic"},
    Hint{"-openings", "--book FILE, whose format is detected; order=random is --shuffle-book"},
    Hint{"-srand", "--seed N"},
    Hint{"-tournament",
         "a round robin by default; --gauntlet plays the first agent against the others"},
    Hint{
        "-seeds",
        "--gauntlet seeds the first agent, or all those of a --sweep; the random seed is --seed N"},
    Hint{"-variant", "the game, as in ludolab tournament xiangqi; ludolab games lists them"},
    Hint{"-resign",
         "--adjudicate-win 0.97 --adjudicate-moves 3 for score=600 movecount=3 twosided=true"},
    Hint{"-draw",
         "--adjudicate-draw 0.014 --adjudicate-moves 8 --adjudicate-after 80 for score=10 "
         "movecount=8 movenumber=40"},
    Hint{"-maxmoves", "--max-plies N, which counts the moves of both sides"},
    Hint{"-pgnout", kPgnOutputHint},
    Hint{"-epdout", "ludolab export --format jsonl has each game's final_position"},
    Hint{"-log -debug", "--log FILE"},
    Hint{"-recover", "always on: an engine that crashes loses the game, and is restarted"},
    Hint{"-config -autosaveinterval", "every game is saved; ludolab resume continues a run"},
    Hint{"-ratinginterval -scoreinterval -outcomeinterval -report",
         "always on: live standings on a terminal, and status lines elsewhere"},
    Hint{"-output -resultformat", "--json, or ludolab export --format standings"},
    Hint{"-startup-ms -ucinewgame-ms -ping-ms", "timeout=30s in the --agent"},
    Hint{"-quick",
         "--agent uci:cmd=./new --agent uci:cmd=./old --tc 10+0.1 --book FILE --shuffle-book "
         "--games 50000"},
    Hint{"-compliance",
         "each engine gets trial moves before a run; ludolab perft GAME DEPTH --agent ENGINE "
         "checks its moves"},
    Hint{"-use-affinity", "no equivalent; taskset confines the whole run to some cores"},
    Hint{"-help", "--help"},
    Hint{"-version", "ludolab --version"},
    Hint{"-noswap -reverse -wait -event -site -tb -tbpieces -tbignore50 -tbadjudicate -bookmode "
         "-engines -crc32 -check-mate-pvs -show-latency -testEnv -strict",
         "no equivalent"},
    Hint{kSharedKeys,
         "a key of that name, within the one word of an --agent, as in uci:cmd=./new,tc=10+0.1"},
    Hint{kEngineOptionKey,
         "a key of an engine's --agent, as in uci:cmd=./new,option.Hash=64; a built-in search has "
         "hash=64"},
    Hint{"proto=", "the agent's kind, as in uci:cmd=./new or xboard:cmd=./new"},
    Hint{"arg= args=", "part of cmd, as in \"uci:cmd=./new --uci\""},
    Hint{"st=", "time=100ms, with a unit"},
    Hint{"plies=", "depth=N"},
    Hint{"timemargin=", "--margin 100ms, for all agents"},
    Hint{"tscale=", "timeout=30s"},
    Hint{"stderr=", "--log FILE has it, with the rest of the dialogue"},
    Hint{"book= bookdepth=", "--book FILE, for all agents; Polyglot books are not read"},
    Hint{"conf= initstr= restart= trust whitepov ponder debug", "no equivalent"},
};

/// The word as the hints spell it: a flag with one dash and no value, or a key with its `=`.
std::string their_spelling(std::string_view word) {
  const std::size_t equals = word.find('=');
  if (word.starts_with('-')) {
    return std::string(word.substr(0, equals).substr(word.starts_with("--") ? 1 : 0));
  }
  if (word.starts_with("option.")) {
    return std::string(kEngineOptionKey);
  }
  // The keys of -sprt come alone after our own --sprt.
  if (word.starts_with("elo0=") || word.starts_with("elo1=")) {
    return "-sprt";
  }
  return std::string(equals == std::string_view::npos ? word : word.substr(0, equals + 1));
}

const Hint* hint_for(std::string_view word) {
  const std::string spelling = their_spelling(word);
  const auto* const hint = std::ranges::find_if(kHints, [&](const Hint& row) {
    return std::ranges::count(split_words(row.theirs), spelling) > 0;
  });
  return hint == kHints.end() ? nullptr : hint;
}

/// A paragraph for each hint that the words call for.
std::string hints_text(std::span<const std::string> words) {
  constexpr std::size_t kIndent = 18;
  std::string text;
  std::set<const Hint*> given;
  for (const std::string& word : words) {
    if (const Hint* const hint = hint_for(word); hint != nullptr && given.insert(hint).second) {
      text += fmt::format("\n{:<{}}{}", fmt::format("  {}  ", their_spelling(word)), kIndent,
                          wrap(hint->ours, kTextWidth - kIndent, std::string(kIndent, ' ')));
    }
  }
  return text + "\ndocs/from-fastchess.md has the whole table.";
}

/// Whether the key is theirs, and the kind of agent has no such option.
bool is_foreign_key(const std::string& key, const AgentKind& kind) {
  const Hint* const hint = hint_for(key + '=');
  const std::string spelling = their_spelling(key + '=');
  return hint != nullptr && hint->theirs != kSharedKeys &&
         std::ranges::none_of(
             kind.options, [&](const Option& option) { return option.name() + '=' == spelling; });
}

/// Their keys without a value, such as `ponder`, make a spec malformed.
Spec parse_agent_with_hints(const std::string& agent) {
  try {
    return Spec::parse(agent);
  } catch (const InputError&) {
    for (const std::string_view key :
         split(std::string_view(agent).substr(agent.find(':') + 1), ',')) {
      if (key.find_first_of("=-") == std::string_view::npos && hint_for(key) != nullptr) {
        throw InputError(fmt::format("in {}, {} is a key of fastchess or cutechess:{}",
                                     quote(agent), quote(key),
                                     hints_text(std::array{std::string(key)})));
      }
    }
    throw;
  }
}

}  // namespace

std::span<const Hint> fastchess_hints() { return kHints; }

void refuse_fastchess_words(std::span<const std::string> strays,
                            std::span<const std::string> args) {
  const auto first = std::ranges::find_if(strays, hint_for);
  if (first == strays.end()) {
    return;
  }
  // Our own flags and their values need no hint, and neither do the keys of -openings and the like.
  std::vector<std::string> words;
  bool takes_engine_keys = true;
  for (const std::string& word : args) {
    const bool is_stray = std::ranges::count(strays, word) > 0;
    if (word.starts_with('-')) {
      const std::string flag = their_spelling(word);
      takes_engine_keys = flag == "-engine" || flag == "-each";
    }
    if (word.starts_with('-') ? is_stray || !word.starts_with("--")
                              : takes_engine_keys || word == *first) {
      words.push_back(word);
    }
  }
  throw InputError(
      fmt::format("{} is from fastchess or cutechess; 'ludolab tournament GAME' has:{}",
                  quote(*first), hints_text(words)));
}

void refuse_fastchess_keys(const Registry& registry, std::span<const std::string> agents) {
  const std::vector<AgentKind> kinds = agent_kinds(registry);
  for (const std::string& agent : agents) {
    const Spec spec = parse_agent_with_hints(agent);
    const auto kind = std::ranges::find(kinds, spec.name, &AgentKind::name);
    if (kind == kinds.end()) {
      if (hint_for(agent) != nullptr) {
        throw InputError(
            fmt::format("there is no agent {}; that is a key of fastchess or cutechess:{}",
                        quote(agent), hints_text(agents)));
      }
      continue;
    }
    for (const Spec::Setting& setting : spec.settings) {
      if (is_foreign_key(setting.name, *kind)) {
        throw InputError(fmt::format(
            "{} has no option {}; that is a key of fastchess or cutechess:{}", spec.name,
            quote(setting.name), hints_text(std::array{setting.name + '='})));
      }
    }
  }
}

void refuse_fastchess_log(const std::string& path) {
  if (constexpr std::string_view kKey = "file="; path.starts_with(kKey)) {
    throw InputError(fmt::format("{} is from fastchess; write --log {}", quote(path),
                                 printable(shell_quoted(path.substr(kKey.size())))));
  }
}

}  // namespace ludolab::cli
