#include "support/designs.hpp"

#include <string>
#include <vector>

#include <fmt/format.h>

#include "ludolab/util/error.hpp"
#include "ludolab/util/random.hpp"

#include "support/games.hpp"

namespace ludolab::test {
namespace {

class Designer {
 public:
  explicit Designer(Random& random) : random_(random) {}

  std::string rule_file() {
    std::string text = fmt::format("format = \"ludolab-rules\"\nversion = 1\nseats = {}\n", seats_);
    text += board();
    text += piece("one");
    text += piece("two");
    text += "[rules]\nlimit = 25\n";
    text +=
        any({"", "", "goal = 'filled'\n", "arrivals = 2\n", "at_limit = 'count'\nhandicap = -3\n"});
    text += any({"", "trapping = 'forbidden'\n"});
    text += any({"", "blocking = 'forbidden'\n"});
    text += any({"", "", "deadline = 15\n"});
    const std::string kinds = any({"one", "two"});
    const std::string drops = any({"", "", "drops = 1\n"});
    for (int seat = 0; seat < seats_; ++seat) {
      const int rival = (seat + 1) % seats_;
      text += fmt::format(
          "[[army]]\nseat = {}\nletter = '{:c}'\npiece = 'one'\ntarget = 'camp of {:c}'\n", seat,
          'A' + seat, 'A' + rival);
      text += fmt::format(
          "[[army]]\nseat = {}\nletter = '{:c}'\npiece = '{}'\ntarget = 'camp of {:c}'\n{}", seat,
          'p' + seat, kinds, 'p' + rival, drops);
    }
    return text;
  }

 private:
  std::string any(const std::vector<std::string>& choices) {
    return choices[random_.below(choices.size())];
  }

  std::string board() {
    const std::size_t size = random_.below(3);
    const std::size_t columns = std::vector<std::size_t>{4, 6, 13}[size] + random_.below(4);
    const std::size_t rows = std::vector<std::size_t>{4, 8, 9}[size] + random_.below(4);
    std::string cells(columns * rows / 10, '#');
    for (int seat = 0; seat < seats_; ++seat) {
      cells
          .append(std::min<std::size_t>(columns * rows / 4 / seats_, 7),
                  static_cast<char>('A' + seat))
          .append(2, static_cast<char>('p' + seat));
    }
    cells.resize(columns * rows, '.');
    random_.shuffle(cells);
    std::string text =
        fmt::format("[board]\nshape = '{}'\ndiagram = '''\n", hexagonal_ ? "hexagons" : "square");
    for (std::size_t row = 0; row < rows; ++row) {
      text += fmt::format("{}{}\n", hexagonal_ && row % 2 == 1 ? " " : "",
                          fmt::join(cells.substr(row * columns, columns), " "));
    }
    return text + "'''\n";
  }

  std::string piece(std::string_view name) {
    const std::vector<std::string> lines =
        hexagonal_ ? std::vector<std::string>{"all", "all", "forward sideways",
                                              "east west north-east south-west"}
                   : std::vector<std::string>{"all", "orthogonal", "forward sideways",
                                              "diagonal north south"};
    std::string text = fmt::format("[pieces.{}]\nsteps = ['{}'", name, any(lines));
    text += any({"]\n", "]\n", "]\n", ", 'two-straight']\n",
                 hexagonal_ ? "]\n" : ", 'forward knight camel']\n"});
    if (random_.below(6) == 0) {
      return text;
    }
    text += fmt::format("jumps = '{}'\n", random_.below(4) == 0 ? "forward" : any(lines));
    text += any({"", "", "jump = 'symmetric'\n", "jump = 'free'\n", "long_over = 'enemy'\n"});
    text += any({"", "", "over = 'own'\n", "over = 'enemy'\n", "over = 'opposite'\n"});
    text += any({"", "chains = false\n"});
    return text + any({"", "", "compulsory = true\n"});
  }

  Random& random_;
  bool hexagonal_ = random_.below(3) == 0;
  int seats_ = random_.below(2) == 0 ? 2 : 2 + static_cast<int>(random_.below(3));
};

}  // namespace

LoadedGame random_design(std::uint64_t seed) {
  constexpr int kTries = 200;
  Random random(seed);
  for (int tried = 1;; ++tried) {
    try {
      return load(Designer(random).rule_file());
    } catch (const InputError&) {
      if (tried == kTries) {
        throw;
      }
    }
  }
}

}  // namespace ludolab::test
