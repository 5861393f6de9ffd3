#include "ludolab/search/mcts/visit_tables.hpp"

namespace ludolab {

VisitTables::VisitTables() {
  for (std::size_t code = 0; code < priors_.size(); ++code) {
    priors_[code] = std::exp(-static_cast<double>(code) / kCodesPerNat);
  }
  for (std::uint32_t visits = 1; visits < kTableSize; ++visits) {
    inverse_sqrts_[visits] = 1 / std::sqrt(visits);
    sqrt_logs_[visits] = std::sqrt(std::log(visits));
  }
}

}  // namespace ludolab
