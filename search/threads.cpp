#include "ludolab/search/threads.hpp"

#include <thread>

#include "ludolab/util/first_error.hpp"

namespace ludolab {

void work_as_a_team(int members, const std::stop_token& stop,
                    const std::function<bool(int, const std::stop_token&)>& work) {
  FirstError failure(stop);
  const auto take_part = [&](int member) {
    failure.guard([&] {
      if (work(member, failure.halt())) {
        failure.request_halt();
      }
    });
  };
  {
    std::vector<std::jthread> helpers;
    failure.guard([&] {
      for (int member = 1; member < members; ++member) {
        helpers.emplace_back(take_part, member);
      }
    });
    take_part(0);
  }
  failure.rethrow();
}

}  // namespace ludolab
