#include "ludolab/cluster/network.hpp"

#include <array>
#include <chrono>
#include <thread>

#include <mpi.h>

namespace ludolab::cluster {

struct Network::Sending {
  MPI_Request request;
  std::shared_ptr<const std::string> bytes;
};

Network::Network() {
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks_);
}

Network::~Network() {
  // The other ranks may be waiting for an answer.
  if (std::uncaught_exceptions() > 0) {
    return;
  }
  for (; !sending_.empty(); rest()) {
    forget_what_is_sent();
  }
  MPI_Finalize();
}

std::string Network::host() {
  std::array<char, MPI_MAX_PROCESSOR_NAME> name{};
  int length = 0;
  MPI_Get_processor_name(name.data(), &length);
  return name.data();
}

// NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): forget_what_is_sent completes the request
void Network::post(int to, std::shared_ptr<const std::string> bytes) {
  Sending& sending = sending_.emplace_back(Sending{MPI_REQUEST_NULL, std::move(bytes)});
  MPI_Isend(sending.bytes->data(), static_cast<int>(sending.bytes->size()), MPI_BYTE, to, 0,
            MPI_COMM_WORLD, &sending.request);
}
// NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker)

void Network::send(int to, const Message& message) {
  post(to, std::make_shared<const std::string>(encode(message)));
}

void Network::send_to_workers(const Message& message) {
  const auto bytes = std::make_shared<const std::string>(encode(message));
  for (int worker = 1; worker < ranks_; ++worker) {
    post(worker, bytes);
  }
}

void Network::forget_what_is_sent() {
  for (Sending& sending : sending_) {
    int is_sent = 0;
    MPI_Test(&sending.request, &is_sent, MPI_STATUS_IGNORE);
  }
  std::erase_if(sending_, [](const Sending& one) { return one.request == MPI_REQUEST_NULL; });
}

std::optional<Network::Letter> Network::poll() {
  int found = 0;
  MPI_Status status;
  // A probe that finds nothing lets new messages in, and only the next one sees them.
  for (int probe = 0; probe < 2 && found == 0; ++probe) {
    MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &found, &status);
  }
  if (found == 0) {
    forget_what_is_sent();
    return std::nullopt;
  }
  int size = 0;
  MPI_Get_count(&status, MPI_BYTE, &size);
  std::string bytes(size, '\0');
  MPI_Recv(bytes.data(), size, MPI_BYTE, status.MPI_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  return Letter{status.MPI_SOURCE, decode(std::move(bytes))};
}

Network::Letter Network::wait() {
  for (;; rest()) {
    if (auto letter = poll()) {
      return *std::move(letter);
    }
  }
}

void Network::rest() const {
  // A long message moves only while its sender polls.
  std::this_thread::sleep_for(std::chrono::microseconds(sending_.empty() ? 1000 : 100));
}

}  // namespace ludolab::cluster
