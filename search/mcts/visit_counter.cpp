#include "ludolab/search/mcts/visit_counter.hpp"

#include <cmath>

namespace ludolab {

void VisitCounter::reset(int thread, int threads) {
  thread_ = static_cast<std::uint8_t>(thread);
  threads_ = threads;
  if (is_shared()) {
    reservations_.fill({});
  }
}

void VisitCounter::flush() {
  if (is_shared()) {
    for (Reservation& reservation : reservations_) {
      release(reservation);
    }
  }
}

std::uint32_t VisitCounter::reserve(Reservation& reservation, const MctsNode& key,
                                    MctsNode& node) const {
  // A node's mean moves by less than its standard error in sqrt(visits) more. At a node with few
  // visits, though, those would be a large share, and waste simulations on bad moves.
  constexpr std::uint32_t kFewestVisitsPerThread = 8;
  const double total = node.total.load();
  const std::uint32_t seen = node.visits.load();
  const auto more =
      static_cast<std::uint32_t>(seen < kFewestVisitsPerThread * threads_ ? 0 : std::sqrt(seen));
  node.thread.store(thread_);
  const std::uint32_t visits = node.visits.atomic().fetch_add(1 + more, std::memory_order_acq_rel);
  if (visits == 0) {
    // No result can have come before the first visit, so this is PUCT's first-play value.
    add_to_total(node, -total);
  }
  if (more > 0 || reservation.key == &key) {
    release(reservation);
  }
  if (more > 0) {
    const double advance = more * total / seen;
    add_to_total(node, advance);
    reservation = {&key, &node, -advance, visits + 1, more};
  }
  return visits;
}

void VisitCounter::release(Reservation& reservation) {
  if (reservation.node == nullptr) {
    return;
  }
  add_to_total(*reservation.node, reservation.total);
  if (reservation.left > 0) {
    reservation.node->visits.atomic().fetch_sub(reservation.left, std::memory_order_relaxed);
  }
  reservation = {};
}

}  // namespace ludolab
