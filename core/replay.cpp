#include "ludolab/core/replay.hpp"

#include "ludolab/core/line.hpp"

namespace ludolab {

Replay::Replay(const AnyGame& game, const GameRecord& record) {
  Line line = line_at(game, record.start_position);
  states.reserve(record.plies.size() + 1);
  states.push_back(line.state());
  for (const PlyRecord& ply : record.plies) {
    line.play_text_regardless(ply.move);
    states.push_back(line.state());
  }
  moves = line.moves();
}

}  // namespace ludolab
