#include "ludolab/core/notation.hpp"

#include <fmt/core.h>

#include "ludolab/core/games/carcassonne/finale.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::carcassonne {
namespace {

constexpr std::string_view kSetUpWord = "setup";

std::string item_list(std::vector<std::string> items) {
  std::ranges::sort(items);
  return items.empty() ? "-" : join(items, "/");
}

/// Parses items of the form `PLACE[=PLEBS][!]`, separated by slashes.
std::vector<Meeple> parse_items(const Map& map, std::string_view text) {
  std::vector<Meeple> items;
  for (std::string_view item : text == "-" ? std::vector<std::string_view>() : split(text, '/')) {
    const bool is_safe = item.ends_with('!');
    item.remove_suffix(is_safe ? 1 : 0);
    const std::string_view name = item.substr(0, item.find('='));
    const std::optional<int> place = map.place_named(name);
    if (!place) {
      throw InputError(fmt::format("the map has no place {}", quote(name)));
    }
    Meeple meeple{is_safe ? Meeple::Status::kSafe : Meeple::Status::kInPlay,
                  static_cast<std::uint8_t>(*place)};
    for (const char letter : item.substr(std::min(name.size() + 1, item.size()))) {
      const std::size_t colour = kPlebLetters.find(letter);
      if (colour == std::string_view::npos || ++meeple.train.plebs[colour] > kPlebsOfAColour) {
        throw InputError(fmt::format("the plebs of {} must be up to {} each of g, y and k",
                                     quote(item), kPlebsOfAColour));
      }
    }
    items.push_back(meeple);
  }
  return items;
}

/// Checks that the meeple may stand on its place, and removes the place from `open` if it fills it.
void claim_place(const Map& map, const Meeple& meeple, Places& open) {
  const std::string& name = map.places()[meeple.place].name;
  const bool is_in_a_city = map.cities().has(meeple.place);
  if (is_in_a_city && meeple.in_play()) {
    if (meeple.train.length() > 0) {
      throw InputError(
          fmt::format("a meeple with a train in {} must be marked safe, with !", name));
    }
    return;
  }
  if (!is_in_a_city && !meeple.in_play()) {
    throw InputError(fmt::format("{} is not a city, and nothing is safe there", name));
  }
  if (!open.has(meeple.place)) {
    throw InputError(fmt::format("{} is taken twice", name));
  }
  open -= Places::of(meeple.place);
}

}  // namespace

std::string Finale::move_text(Move move) const {
  if (move.kind == Move::Kind::kPass) {
    return std::string(kPassText);
  }
  const std::string& to = map_.places()[move.to].name;
  return move.kind == Move::Kind::kPlace ? to : map_.places()[move.from].name + '-' + to;
}

std::string Finale::position_text(const State& state) const {
  std::string text;
  for (const auto& meeples : state.meeples) {
    std::vector<std::string> items;
    for (const Meeple& meeple : meeples) {
      if (meeple.status != Meeple::Status::kAbsent) {
        const std::string train = meeple.train.letters();
        items.push_back(map_.places()[meeple.place].name + (train.empty() ? "" : '=' + train) +
                        (meeple.in_play() ? "" : "!"));
      }
    }
    text += item_list(items) + ' ';
  }
  std::vector<std::string> plebs;
  for (int colour = 0; colour < kPlebColours; ++colour) {
    state.plebs[colour].for_each([&](int place) {
      plebs.push_back(map_.places()[place].name + '=' + kPlebLetters[colour]);
    });
  }
  const int moves = state.ply - first_step_ply();
  return text + item_list(plebs) + ' ' +
         (moves < 0 ? std::string(kSetUpWord) : std::to_string(moves));
}

void Finale::check_set_up(State& state) const {
  std::array<int, 2> placed{};
  for (Seat seat = 0; seat < 2; ++seat) {
    for (const Meeple& meeple : state.meeples[seat]) {
      if (meeple.status != Meeple::Status::kAbsent &&
          !(meeple.in_play() && map_.cities().has(meeple.place))) {
        throw InputError("in the setup, all meeples wait in cities");
      }
      placed[seat] += meeple.in_play() ? 1 : 0;
    }
  }
  const int plebs = state.all_plebs().count();
  state.ply = placed[0] + placed[1] + plebs;
  bool is_in_turn = placed[0] == (placed[0] + placed[1] + 1) / 2 && state.ply < first_step_ply() &&
                    plebs == std::clamp(state.ply - first_pleb_ply(), 0, plebs_);
  for (int colour = 0; colour < kPlebColours; ++colour) {
    is_in_turn &= state.plebs[colour].count() == (plebs + kPlebColours - 1 - colour) / kPlebColours;
  }
  if (!is_in_turn) {
    throw InputError(
        fmt::format("the setup places meeples by turns, and {} them {} plebs, g, y and k by turns",
                    has_chance() ? "before" : "after", plebs_));
  }
}

Finale::State Finale::parse_position(std::string_view text) const {
  const std::string lower = lowercase(text);
  const auto words = split_words(lower);
  if (words.size() != 4) {
    throw InputError("it must be each seat's meeples, the plebs, and the moves made or 'setup'");
  }
  State state;
  Places open;
  for (int place = 0; place < std::ssize(map_.places()); ++place) {
    open |= Places::of(place);
  }
  Train all;
  const auto count_in = [&](const Meeple& item) {
    claim_place(map_, item, open);
    all += item.train;
    if (std::ranges::max(all.plebs) > kPlebsOfAColour) {
      throw InputError(fmt::format("it has more than {} plebs of one colour", kPlebsOfAColour));
    }
  };
  for (Seat seat = 0; seat < 2; ++seat) {
    const std::vector<Meeple> meeples = parse_items(map_, words[seat]);
    if (std::ssize(meeples) > rules_.meeples) {
      throw InputError(
          fmt::format("seat {} has more than {}", seat, count_of(rules_.meeples, "meeple")));
    }
    std::ranges::for_each(meeples, count_in);
    std::ranges::copy(meeples, state.meeples[seat].begin());
  }
  for (const Meeple& pleb : parse_items(map_, words[2])) {
    if (!map_.ground().has(pleb.place) || pleb.train.length() != 1) {
      throw InputError("each pleb stands alone on a field or a monastery, as in c4=g");
    }
    count_in(pleb);
    state.plebs[kPlebLetters.find(pleb.train.letters())] |= Places::of(pleb.place);
  }
  state.free_cities = map_.cities() & open;
  if (words[3] == kSetUpWord) {
    check_set_up(state);
    return state;
  }
  const std::int64_t moves = parse_integer(words[3]).value_or(-1);
  if (moves < 0 || moves > last_ply() - first_step_ply()) {
    throw InputError(fmt::format("the moves made are {}, not 0 to {} or 'setup'", quote(words[3]),
                                 2 * rules_.limit));
  }
  state.ply = first_step_ply() + static_cast<int>(moves);
  state.is_over = !ending(state).empty();
  return state;
}

}  // namespace ludolab::carcassonne
