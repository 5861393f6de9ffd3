#include "ludolab/cluster/network.hpp"

#include <array>
#include <chrono>
#include <thread>

#include <mpi.h>

namespace ludolab::cluster {

struct Network::PendingSend {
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
  // After an exception the other ranks may be waiting for an answer, and MPI_Finalize would hang.
  if (std::uncaught_exceptions() > 0) {
    return;
  }
  for (; !pending_sends_.empty(); sleep_between_polls()) {
    complete_sends();
  }
  MPI_Finalize();
}

std::string Network::host() {
  std::array<char, MPI_MAX_PROCESSOR_NAME> name{};
  int length = 0;
  MPI_Get_processor_name(name.data(), &length);
  return name.data();
}

// NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): complete_sends completes the request
void Network::start_send(int to, std::shared_ptr<const std::string> bytes) {
  PendingSend& pending =
      pending_sends_.emplace_back(PendingSend{MPI_REQUEST_NULL, std::move(bytes)});
  MPI_Isend(pending.bytes->data(), static_cast<int>(pending.bytes->size()), MPI_BYTE, to, 0,
            MPI_COMM_WORLD, &pending.request);
}
// NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker)

void Network::send(int to, const Message& message) {
  start_send(to, std::make_shared<const std::string>(encode(message)));
}

void Network::send_to_workers(const Message& message) {
  const auto bytes = std::make_shared<const std::string>(encode(message));
  for (int worker = 1; worker < ranks_; ++worker) {
    start_send(worker, bytes);
  }
}

void Network::complete_sends() {
  for (PendingSend& pending : pending_sends_) {
    int is_sent = 0;
    MPI_Test(&pending.request, &is_sent, MPI_STATUS_IGNORE);
  }
  std::erase_if(pending_sends_,
                [](const PendingSend& one) { return one.request == MPI_REQUEST_NULL; });
}

std::optional<Network::ReceivedMessage> Network::poll() {
  int found = 0;
  MPI_Status status;
  // A probe that finds nothing still makes MPI progress, and only the next probe sees what arrived.
  for (int probe = 0; probe < 2 && found == 0; ++probe) {
    MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &found, &status);
  }
  if (found == 0) {
    complete_sends();
    return std::nullopt;
  }
  int size = 0;
  MPI_Get_count(&status, MPI_BYTE, &size);
  std::string bytes(size, '\0');
  MPI_Recv(bytes.data(), size, MPI_BYTE, status.MPI_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  return ReceivedMessage{status.MPI_SOURCE, decode(std::move(bytes))};
}

Network::ReceivedMessage Network::wait() {
  for (;; sleep_between_polls()) {
    if (auto received = poll()) {
      return *std::move(received);
    }
  }
}

void Network::sleep_between_polls() const {
  // A long message makes progress only while its sender polls.
  std::this_thread::sleep_for(std::chrono::microseconds(pending_sends_.empty() ? 1000 : 100));
}

}  // namespace ludolab::cluster
