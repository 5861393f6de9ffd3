#include "ludolab/eval/games/composed/inputs.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include <fmt/core.h>

#include "ludolab/eval/games/composed/symmetries.hpp"

namespace ludolab::composed {
namespace {

constexpr int kSeedCounts = 16;  ///< the last stands for any more
constexpr int kCounterValues = 64;
constexpr int kLowestScore = -16;

/// A run of bits, one for each cell or for each value of a counter.
struct InputGroup {
  int meaning;  ///< the same for the groups that differ only in their seat
  Seat seat;    ///< or kNobody
  bool is_by_cell;
};

/// Calls `visit` with each group but those of the pieces, and with its bit that is set, if any.
template <class Visit>
void for_each_counter(const CompiledRules& rules, const Counters& state, Visit visit) {
  const auto clamped = [](int value) { return std::clamp(value, 0, kCounterValues - 1); };
  int meaning = rules.kinds;
  if (rules.uses_last) {
    visit({meaning, kNobody, true}, state.last);
  }
  for (Seat seat = 0; seat < rules.seats && rules.has_scores; ++seat) {
    visit({meaning + 1, seat, false}, clamped(state.scores[seat] - kLowestScore));
  }
  meaning += 2;
  for (int index = 0; rules.has_hands && index < rules.seats * rules.kinds; ++index) {
    visit({meaning + index % rules.kinds, index / rules.kinds, false}, clamped(state.hands[index]));
  }
  meaning += rules.kinds;
  if (rules.programs.size() > static_cast<std::size_t>(rules.seats)) {
    visit({meaning, kNobody, false}, state.phase);
    visit({meaning + 1, kNobody, false}, state.thrown);
  }
}

std::vector<InputGroup> input_groups(const CompiledRules& rules) {
  std::vector<InputGroup> groups;
  groups.reserve(rules.pieces.size());
  for (const Content piece : rules.pieces) {
    groups.push_back({piece.kind, piece.owner, true});
  }
  for (int seeds = 0; seeds < kSeedCounts && rules.seed_cells > 0; ++seeds) {
    groups.push_back({-1 - seeds, kNobody, true});
  }
  for_each_counter(rules, rules.start,
                   [&](InputGroup group, int /*bit*/) { groups.push_back(group); });
  return groups;
}

}  // namespace

InputLayout input_layout(const CompiledRules& rules, int bits) {
  const Grid& grid = rules.grid();
  const std::vector<InputGroup> groups = input_groups(rules);
  const Symmetries symmetries = find_symmetries(rules);
  std::uint64_t shape = 0;
  for (const CellMap& view : symmetries.views) {
    std::ranges::for_each(view, [&](int cell) { shape = combine(shape, cell); });
  }
  InputLayout layout(fmt::format("{} cells in {}x{}, {} planes, layout {:08x}", grid.points.size(),
                                 grid.columns, grid.rows, groups.size(), shape >> 32),
                     rules.seats);
  layout.add_bits(static_cast<int>(groups.size()) * bits,
                  [&](Seat seat, int bit) -> std::optional<std::int64_t> {
                    const InputGroup group = groups[bit / bits];
                    const int place = bit % bits;
                    if (group.is_by_cell ? !rules.board.has(place) : place >= kCounterValues) {
                      return std::nullopt;
                    }
                    // A seat with rules of its own also has inputs of its own.
                    const CellMap& view = symmetries.views[seat];
                    const std::int64_t block = view.empty() ? seat : 0;
                    const int owner =
                        group.seat == kNobody ? 0 : seats_between(seat, group.seat, rules.seats);
                    return ((block * 64 + kSeedCounts + group.meaning) * kMaxSeats + owner) * bits +
                           (group.is_by_cell && !view.empty() ? view[place] : place);
                  });
  for (const CellMap& map : std::span(symmetries.of_the_rules).subspan(1)) {
    layout.add_symmetry([&](int bit) {
      const int place = bit % bits;
      return groups[bit / bits].is_by_cell && rules.board.has(place) ? bit - place + map[place]
                                                                     : bit;
    });
  }
  return layout;
}

void write_counters(const CompiledRules& rules, const Counters& state, int bits, InputBits inputs) {
  std::size_t group = rules.pieces.size();
  if (rules.seed_cells > 0) {
    rules.board.for_each([&](int cell) {
      inputs.set((group + std::min<int>(state.seeds[cell], kSeedCounts - 1)) * bits + cell);
    });
    group += kSeedCounts;
  }
  for_each_counter(rules, state, [&](InputGroup /*group*/, int bit) {
    if (bit != kNoCell) {
      inputs.set(group * bits + bit);
    }
    ++group;
  });
}

}  // namespace ludolab::composed
