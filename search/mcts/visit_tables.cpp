#include "ludolab/search/mcts/visit_tables.hpp"

namespace ludolab {

VisitTables::VisitTables() {
  for (std::size_t code = 0; code < priors_.size(); ++code) {
    priors_[code] = std::exp(-static_cast<double>(code) / kStepsInANat);
  }
  for (std::uint32_t visits = 1; visits < kTabled; ++visits) {
    inverse_roots_[visits] = 1 / std::sqrt(visits);
    roots_of_logarithms_[visits] = std::sqrt(std::log(visits));
  }
}

}  // namespace ludolab
